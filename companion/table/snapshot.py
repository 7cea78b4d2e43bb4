"""All that the screens and the readers may know of the Table, as of one commit."""

from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from companion.core import Message, Prompt, TableOptions
from companion.core.registry import GAMES, has_part
from companion.play.moves import Move, Undo
from companion.play.play import Play
from companion.table.clock import Clock
from companion.table.gate import plan_undo
from companion.table.people.person import People, Person
from companion.table.proposals.proposal import Proposal
from companion.table.seats.seating import Seating
from companion.table.stored.summary import GameSummary
from companion.table.timer import Timer


class News(NamedTuple):
    """Something that happened beside the game, such as a change of seats. Each screen shows it once."""

    number: int
    game: int
    message: Message


class Snapshot(Struct, frozen=True):
    play: Play | None
    seating: Seating
    stored: tuple[GameSummary, ...] = ()  # every game, the latest first
    headless: bool = False  # there is no kiosk to say which cards came up
    rolled_at: float = float("-inf")  # on the monotonic clock
    moved_at: int = 0  # the clock's `tick` at the last move, or when the game came onto the table
    notice: Message | None = None  # the latest recovery of the stored games; it stays, so show it once
    recovered: int | None = None  # the game that the notice offers back
    news: tuple[News, ...] = ()  # the latest few, the oldest first
    read: Move | None = None  # the last move whose lessons were put away at the kiosk
    attended: frozenset[int] = frozenset()  # the seats that are asked for while their phones are connected
    inviting: bool = False  # the kiosk shows set-up
    screens: dict[str, bool | None] = {}  # the numbers of big screens that ask to come in, and any answer
    proposal: Proposal | None = None
    proposals: int = 0  # counts them
    granted: int = 0  # counts the wishes that were carried out, with Allow or without
    phone_entry: bool | None = None  # from the command line, for each game that comes onto the table
    people: People = People()
    timer: Timer | None = None  # while the table has one, and a person has something to decide
    clock: Clock = field(default_factory=Clock)  # to tell how long ago the games were

    @property
    def roll_due(self) -> bool:
        return self.play is not None and self.play.head.prompt.kind == "roll"

    @property
    def played(self) -> list[GameSummary]:
        """The games that people have played, which leaves out demonstrations and practice."""
        return [each for each in self.stored if not (each.is_demonstration or each.table_options.practice)]

    @property
    def undo(self) -> Undo | None:
        return plan_undo(self.play, self.is_automatic) if self.play else None

    def noting(self, notice: Message) -> "Snapshot":
        """Until a game is on the table, nobody has seen the last notice, so it stays."""
        if self.notice and not self.play:
            return replace(self, notice=Message("list.both", {"first": self.notice, "second": notice}))
        return replace(self, notice=notice, recovered=None)

    def name_of(self, token: str) -> str:
        """Of a phone that has a seat, or has joined."""
        seat = self.seating.seat_of(token)
        return (
            self.play.setup.players[seat]
            if self.play and seat is not None
            else self.seating.joined[token].name
        )

    @property
    def phone_names(self) -> dict[str, str]:
        """Each seated phone's player."""
        return {token: self.name_of(token) for token in self.seating.phones.values()} if self.play else {}

    @property
    def regulars(self) -> list[Person]:
        """Everyone who is remembered, those of the latest games first."""
        seen = (self.people.get(id) for game in self.stored for id in game.people.values())
        return [person for person in dict.fromkeys([*seen, *self.people]) if person]

    def reading(self, name: str) -> str | None:
        """How the name is said, if anyone has given that."""
        person = self.people.named(name)
        return (person and person.reading) or None

    def is_sealer(self, seat: int, token: str) -> bool:
        """Whether this phone sealed the seat's answer."""
        device = self.play.sealed_on(seat) if self.play else None
        # A bid that was stored with no device belongs to the phone that has held the seat ever since.
        return token not in self.seating.last_seats if device == "" else device == token

    def may_admit(self, judge: str, asker: str) -> bool:
        """With no kiosk, the seat's own phone answers a request, or the others if that is not connected."""
        own, asked = self.seating.seat_of(judge), self.seating.asked_by(asker)
        may = own == asked if asked in self.attended else own is not None
        return self.headless and judge != asker and may

    def request(self, seat: int) -> Message:
        """The question that a request for this seat puts to the table."""
        last = self.seating.last_seat(self.seating.asking[seat])
        kind = "moves" if last not in (None, seat) else "taken" if seat in self.seating.phones else "secret"
        return Message(f"seat.request.{kind}", {"seat": seat, "last": last})

    def last(self, game: str) -> GameSummary | None:
        return next((stored for stored in self.played if stored.game == game), None)

    def last_table_options(self, game: str) -> TableOptions:
        """Only the first game is guided. One that is set up again before any move is still the first."""
        last, play = self.last(game), self.play
        if not last:
            return replace(GAMES[game].table_options, guided=has_part(game, "guide"))
        again = play is not None and play.id == last.id and not play.begun
        return replace(
            last.table_options,
            first_mark=0,
            chosen_marks=(),
            sides=(),
            guided=again and last.table_options.guided,
        )

    def is_automatic(self, prompt: Prompt) -> bool:
        """Whether the app answers by itself: it deals, or only these cards are left."""
        if not prompt.draw or not self.play:
            return False
        options, has_people = self.play.table_options, len(self.play.computers) < len(self.play.setup.players)
        nobody_can_say = self.headless and not (options.phone_entry and has_people)
        return nobody_can_say or options.cards == "app" or len(prompt.draw.left) == prompt.draw.count
