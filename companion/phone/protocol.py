"""What a phone may send. docs/developing/phone-protocol.md describes the protocol."""

import hashlib
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from companion.autoplay.bots import Strength
from companion.core import Card, TableOptions
from companion.text import Language

VERSION = 1
LONGEST_PLAIN_TOKEN = 64  # the page's is longer, so it is accepted only on an encrypted link
Id = Annotated[str, Meta(min_length=1, max_length=40)]


def etag(state: bytes) -> str:
    return f'"{hashlib.sha256(state).hexdigest()[:24]}"'


class Request(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Encrypt(Request, frozen=True):
    """Starts an encrypted link. The table answers with the same message, and a key of its own."""

    key: Annotated[bytes, Meta(min_length=32, max_length=32)]


class Hello(Request, frozen=True):
    """Says which phone this is. The token stands for whichever seat it claims."""

    token: Annotated[str, Meta(min_length=22, max_length=128)]
    lang: Language = "en"
    seen: Id | None = None  # the `etag` of a state that it has fetched
    now: int = 0  # its clock, in milliseconds since 1970, for a table that has none
    zone: int = 0  # minutes ahead of UTC
    view: Literal["table"] | None = None  # the big screen, which only watches, whatever its token


class Ping(Request, frozen=True):
    pass


class Ledger(Request, frozen=True):
    page: Annotated[int, Meta(ge=0, lt=10_000)] = 0  # counted back from the latest


class Story(Request, frozen=True):
    page: Annotated[int, Meta(ge=0, lt=10_000)] = 0


class Guide(Request, frozen=True):
    pass


class Lessons(Request, frozen=True):
    read: frozenset[Id] = frozenset()  # the lessons that this phone has put away


class Charts(Request, frozen=True):
    pass


class Panels(Request, frozen=True):
    pass


class Setup(Request, frozen=True):
    pass


class Past(Request, frozen=True):
    pages: Annotated[int, Meta(ge=0, lt=10_000)] = 1


class People(Request, frozen=True):
    person: Id | None = None  # whose record is wanted


class Timer(Request, frozen=True):
    pass


class Hint(Request, frozen=True):
    prompt: Id


class Why(Request, frozen=True):
    page: Annotated[int, Meta(ge=0, lt=10_000)] = 0


class Upload(Struct, frozen=True):
    name: str
    sha512: bytes


class Editions(Request, frozen=True):
    upload: Upload | None = None  # the file that this phone is about to post, with no token


class Order(Request, frozen=True, kw_only=True):
    """A request that changes something, and gets a reply with the same id."""

    id: Id
    game: int | None = None  # the `table.id` that it is meant for


class Claim(Order, frozen=True):
    seat: int


class Admit(Order, frozen=True):
    request: Id
    allow: bool


class Leave(Order, frozen=True):
    pass


class Rename(Order, frozen=True):
    name: str


class Act(Order, frozen=True):
    prompt: Id
    action: msgspec.Raw  # its shape depends on the game


class Roll(Order, frozen=True):
    prompt: Id


class AutoPass(Order, frozen=True, tag="rest"):
    prompt: Id
    on: bool = msgspec.field(name="resting")


class Enter(Order, frozen=True):
    prompt: Id
    values: tuple[Card, ...]  # the real cards that came up, or the real die's one face


class Retract(Order, frozen=True):
    prompt: Id


class Review(Order, frozen=True):
    of: int  # the finished game, which may have left the table
    rating: int | None = None
    note: str = ""


class Reading(Order, frozen=True):
    reading: str


class Merge(Order, frozen=True):
    person: Id
    into: Id


class Separate(Order, frozen=True):
    spelling: Id


class Forget(Order, frozen=True):
    person: Id


class Pause(Order, frozen=True):
    on: bool


class Join(Order, frozen=True):
    name: str
    mark: int
    reading: str | None = None  # None: as the table remembers it


class Unjoin(Order, frozen=True):
    pass


class TakeBack(Order, frozen=True, tag="take_back"):
    prompt: Id


class End(Order, frozen=True):
    pass


class HandOver(Order, frozen=True, tag="hand_over"):
    seat: int
    computer: Strength


class Rematch(Order, frozen=True):
    pass


class Player(Struct, frozen=True):
    name: str
    mark: int
    computer: Strength | None = None


class Start(Order, frozen=True):
    name: str  # the game's
    players: tuple[Player, ...]  # clockwise from the start player
    random_start: bool = False
    edition: Id | None = None  # one that `setup` offered, or else the shipped one
    rules: dict[str, bool] = {}
    options: TableOptions | None = None  # None: as this game was last played


class Practise(Order, frozen=True):
    name: str  # the game's
    player: str = ""  # a name, for a phone that has neither a seat nor joined


class Die(Order, frozen=True):
    name: str


class Remove(Order, frozen=True):
    file: str  # an edition's, as `editions` lists it


class Restore(Order, frozen=True):
    file: str


SeatOrder = Claim | Admit | Leave | Rename | Join | Unjoin | Review | Reading
MoveOrder = Act | Roll | AutoPass | Enter | Retract | TakeBack
TableOrder = (
    Practise | End | HandOver | Rematch | Start | Die | Remove | Restore | Pause | Merge | Separate | Forget
)
Question = (
    Hint | Why | Ledger | Story | Guide | Lessons | Charts | Panels | Setup | Past | Editions | People | Timer
)
DECODER = msgspec.json.Decoder(Encrypt | Hello | Ping | Question | SeatOrder | MoveOrder | TableOrder)
