"""What the journal stores. These shapes are part of the database format."""

from datetime import datetime
from typing import Any

from msgspec import Struct, field

from companion.autoplay.bots import Strength
from companion.core import Card, TableOptions

APP = "app"  # the source of what follows from a move by itself
COMPUTER = "computer"
PHONE = "phone"
RECORD = "record"


class Played(Struct, frozen=True, tag="played", omit_defaults=True):
    """One move: what Undo takes back in one go."""

    actions: tuple[Any, ...]
    source: str
    by_app: bool = False  # the app rolled or dealt it
    automatic: bool = False  # no person made it, so Undo goes on past it
    device: str = ""  # a phone's token, or else the source; the earliest games of format 1 have none
    entered_by: int | None = None  # the seat whose phone said what the real die or cards showed
    proxy: bool = False  # the kiosk made it for a seat that has a phone
    seconds: int = 0  # of play since the last move
    date: datetime | None = None  # of the game, on its first move or the first with a trusted clock
    # The game's revision when it was first made. Only an amendment's moves store it, and none in format 1.
    made: int | None = None
    bot: Strength | None = None  # of the computer that chose it, which can say why


class Undone(Struct, frozen=True, tag="undone", omit_defaults=True):
    moves: int
    reveal: bool = False  # these are all the bids of a sealed auction
    amendment: bool = False  # the amendment that lies under these moves goes too
    by: int | None = None  # the seat whose phone took back its own move


class Redone(Struct, frozen=True, tag="redone"):
    pass


class Opened(Struct, frozen=True, tag="opened", omit_defaults=True):
    """The game was started, or came back onto the table."""

    recovered: int | None = None  # the cut that starts at this event is now a game of its own
    timed: bool = False  # it starts here, and its moves say how long they took
    date: datetime | None = None


class TableOptionsSet(Struct, frozen=True, tag="styled"):
    table_options: TableOptions = field(name="style")


class Renamed(Struct, frozen=True, tag="renamed", omit_defaults=True):
    seat: int
    name: str
    takeover: bool = False  # it is another person, so earlier moves keep the earlier name


class AutoPassSet(Struct, frozen=True, tag="rested", omit_defaults=True):
    """A seat's auto-pass begins or ends."""

    seat: int
    on: bool = field(name="resting")
    proxy: bool = False


class Uncovered(Struct, frozen=True, tag="uncovered"):
    """The kiosk showed the secrets of a seat that has a phone."""

    seat: int


class Hinted(Struct, frozen=True, tag="hinted"):
    """A player asked for a hint in a game among people."""

    seat: int


class Seated(Struct, frozen=True, tag="seated", omit_defaults=True):
    """A computer player takes the seat, or gives it back."""

    seat: int
    computer: Strength | None
    name: str | None = None  # of whoever has the seat now, if that changes


class Players(Struct, frozen=True):
    """A new line-up, clockwise from the start player."""

    seats: tuple[int | str, ...]  # each player's old seat, or a newcomer's name
    first_mark: int


class Amended(Struct, frozen=True, tag="amended", omit_defaults=True):
    """The last `moves` give way to those `played`. The result is stored, so no later release can alter it."""

    moves: int
    played: tuple[Played, ...]
    # The numbers of the actions that differ, in the old record and the new. The amended one is first.
    changes: tuple[tuple[int | None, int | None], ...]
    players: Players | None = None  # then the game is played again from its start


class Deal(Struct, frozen=True):
    deck: str
    shuffle: int
    cards: tuple[Card, ...]


class AmendmentBegun(Struct, frozen=True, tag="amending"):
    """An amendment has questions that rest on hidden holdings or new cards, so everyone is told first."""

    dealt: tuple[Deal, ...]


Event = (
    Played
    | Undone
    | Redone
    | Opened
    | TableOptionsSet
    | Renamed
    | AutoPassSet
    | Uncovered
    | Hinted
    | Seated
    | Amended
    | AmendmentBegun
)
