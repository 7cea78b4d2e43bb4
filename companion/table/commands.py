"""What can be asked of the Table."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from companion.autoplay.bots import Strength
from companion.core import Action, Card, Message, Setup, TableOptions
from companion.play.events import Players


class BaseCommand(Struct, frozen=True, kw_only=True):
    source: str = "kiosk"
    id: str | None = None  # from a sender that may repeat itself: a repeat is ignored
    phone: str | None = None  # the token of the phone that sent it, which must hold the seat
    only_in: int | None = None  # the game that the sender saw


class Answer(BaseCommand, frozen=True):
    """Actions that stand or fall together, for the prompt with this id."""

    prompt: str
    actions: tuple[Action, ...]


class Chance(BaseCommand, frozen=True):
    """Roll for me, or deal for me."""

    prompt: str
    seat: int | None = None  # that asks for itself, and so only for its own roll


class Enter(BaseCommand, frozen=True):
    """A seat's phone says what the real die or the real cards show."""

    prompt: str
    seat: int
    values: tuple[Card, ...]


class AutoPass(BaseCommand, frozen=True):
    """Keep passing for this seat until there is something new for it; or stop."""

    prompt: str
    seat: int
    on: bool


class Undo(BaseCommand, frozen=True):
    revision: int | None = None  # the one that the sender saw, so that nothing unseen is taken back


class Redo(BaseCommand, frozen=True):
    pass


class Replace(Struct, frozen=True):
    at: int  # the action's number in the record
    action: Action


class Insert(Struct, frozen=True):
    """Before the pass that ended the seat's go."""

    at: int
    action: Action


class Strike(Struct, frozen=True):
    at: int


Edit = Replace | Insert | Strike | Players


class Amend(BaseCommand, frozen=True):
    """Change the past. If a question is left that no preview could show, it is only announced."""

    revision: int  # the one that the sender previewed
    edit: Edit
    answers: tuple[Action | None, ...] = ()  # to the first questions of `Rework`; None leaves a move out
    publish: bool = False  # the sender has been told that it ends the game, and so shows hidden holdings


class SetTableOptions(BaseCommand, frozen=True):
    table_options: TableOptions


class LessonsRead(BaseCommand, frozen=True):
    """The computer players need wait no longer for the lessons at this prompt."""

    prompt: str


class Announce(BaseCommand, frozen=True):
    """Say something once on every screen. It is not stored."""

    message: Message


class Uncover(BaseCommand, frozen=True):
    """The kiosk is about to show this seat's secrets. If the seat has a phone, everyone is told."""

    seat: int


class AskHint(BaseCommand, frozen=True):
    """The hint itself is made afterwards, by `coach.hints.hint`."""

    prompt: str
    seat: int


class Refuse(BaseCommand, frozen=True):
    """An order that cannot be obeyed now. It may be the repeat of one that was."""

    why: Message


class Rename(BaseCommand, frozen=True):
    seat: int
    name: str
    takeover: bool = False  # another person has the seat now


class Start(BaseCommand, frozen=True):
    setup: Setup
    table_options: TableOptions | None = None  # None: as this game was last played
    actions: Sequence[Action] = ()
    computers: dict[int, Strength] = {}
    random_start: bool = False  # the app picks the start player


class Rematch(BaseCommand, frozen=True):
    """The same again, with the next player starting."""


class Reopen(BaseCommand, frozen=True):
    game: int


class Delete(BaseCommand, frozen=True):
    """A stored game, but never the one on the table."""

    game: int


class Restore(BaseCommand, frozen=True):
    """Add the games and people of a backup file, which has been unpacked and checked."""

    folder: Path


class LeaveReview(BaseCommand, frozen=True):
    """A player's rating of a finished game, and their note on it."""

    game: int
    rating: int | None
    note: str
    seat: int | None = None  # in that game; only the kiosk says, since a phone speaks for its own


class Seat(BaseCommand, frozen=True):
    seat: int
    computer: Strength | None


class Claim(BaseCommand, frozen=True):
    seat: int
    token: str


class Admit(BaseCommand, frozen=True):
    """The answer to a phone that asked for a seat."""

    seat: int
    token: str
    allow: bool


class AskToShow(BaseCommand, frozen=True):
    """A big screen that shows this number asks for the key, or has stopped."""

    number: str
    asking: bool


class AdmitScreen(BaseCommand, frozen=True):
    number: str
    allow: bool


class CheckRequests(BaseCommand, frozen=True):
    """Look again at who can answer each request and proposal, since phones come and go."""


class Leave(BaseCommand, frozen=True):
    """A phone gives up its seat, or stops asking for one."""

    token: str


class Free(BaseCommand, frozen=True):
    seat: int


class RenewKey(BaseCommand, frozen=True):
    pass


class Invite(BaseCommand, frozen=True):
    """The kiosk's set-up has opened or closed, and with it the phones' form for joining."""

    on: bool


class Join(BaseCommand, frozen=True):
    """A phone's player wants a seat in the next game that is set up."""

    token: str
    name: str
    mark: int
    reading: str | None = None  # None: as the table remembers it


class Unjoin(BaseCommand, frozen=True):
    token: str


class SetReading(BaseCommand, frozen=True):
    """How a name is said, or "" to say it as it is written. A phone gives only its own player's."""

    name: str
    reading: str


class SetMark(BaseCommand, frozen=True):
    person: str
    mark: int


class RenamePerson(BaseCommand, frozen=True):
    person: str
    name: str


class Merge(BaseCommand, frozen=True):
    """Two names are one person's. The first becomes a spelling of the second."""

    person: str
    into: str


class Separate(BaseCommand, frozen=True):
    """Takes a merge back."""

    spelling: str


class Forget(BaseCommand, frozen=True):
    """Removes a person and their record. Their games stay."""

    person: str


class PauseTimer(BaseCommand, frozen=True):
    on: bool


class TakeBack(Struct, frozen=True):
    """The seat's last move, with all that has followed."""

    entry: bool = False  # its last entry of the real die or cards, though it may have moved since


class EndNow(Struct, frozen=True):
    pass


class HandOver(Struct, frozen=True):
    seat: int
    computer: Strength


Wish = TakeBack | EndNow | HandOver | Start | Rematch


class Propose(BaseCommand, frozen=True):
    """From a phone. It is done at once if it concerns nobody else, and otherwise waits for Allow."""

    wish: Wish
    prompt: str | None = None  # the one that the sender saw


class Vote(BaseCommand, frozen=True):
    """An answer to the proposal. Its own phone withdraws it by saying no."""

    proposal: str
    allow: bool


GameCommand = Answer | Chance | AutoPass | Undo | Redo | SetTableOptions | Start | Rematch | Reopen | Delete
SeatCommand = AskHint | Rename | Seat | Claim | Admit | CheckRequests | Leave | Free | RenewKey | LeaveReview
PhoneCommand = Invite | Join | Unjoin | Propose | Vote | AskToShow | AdmitScreen
PeopleCommand = SetReading | SetMark | RenamePerson | Merge | Separate | Forget
Command = (
    GameCommand
    | SeatCommand
    | PeopleCommand
    | PauseTimer
    | Announce
    | LessonsRead
    | Enter
    | Amend
    | Uncover
    | Refuse
    | Restore
    | PhoneCommand
)
