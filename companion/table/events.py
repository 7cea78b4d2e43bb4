"""What the journal stores. These shapes are part of the database format."""

from typing import Any, Literal

from msgspec import Struct

from companion.autoplay.bots import Strength
from companion.games.base import clockwise


class Style(Struct, frozen=True):
    """How this table plays. It changes no rule, so it can change in play and is in no record."""

    cards: Literal["real", "app"] = "real"
    bids: Literal["open", "secret"] = "open"  # Eco
    die: Literal["d12", "0-6"] = "d12"  # Kabu
    hidden: bool = False  # Kabu's holdings, cash and worth
    first_mark: int = 0  # the start player's shape and colour, so that each keeps theirs in a rematch

    def marks(self, seats: int) -> tuple[int, ...]:
        return clockwise(self.first_mark % seats, seats)


FIRST_STYLES = {"eco": Style(cards="real"), "kabu": Style(cards="app")}


class Played(Struct, frozen=True, tag="played", omit_defaults=True):
    """One move: what Undo takes back in one go."""

    actions: tuple[Any, ...]
    source: str
    by_app: bool = False  # the app rolled or dealt it
    automatic: bool = False  # no person made it, so Undo goes on past it
    device: str = ""  # a phone's token, or else the source; the first release stored none


class Undone(Struct, frozen=True, tag="undone", omit_defaults=True):
    moves: int
    reveal: bool = False  # these are all the bids of a sealed auction


class Redone(Struct, frozen=True, tag="redone"):
    pass


class Opened(Struct, frozen=True, tag="opened", omit_defaults=True):
    """The game was started, or came back onto the table."""

    recovered: int | None = None  # the cut that starts at this event is now a game of its own


class Styled(Struct, frozen=True, tag="styled"):
    style: Style


class Renamed(Struct, frozen=True, tag="renamed"):
    seat: int
    name: str


class Rested(Struct, frozen=True, tag="rested"):
    """A seat's standing pass begins or ends."""

    seat: int
    resting: bool


class Seated(Struct, frozen=True, tag="seated"):
    """A computer player takes the seat, or gives it back."""

    seat: int
    computer: Strength | None


Event = Played | Undone | Redone | Opened | Styled | Renamed | Rested | Seated
