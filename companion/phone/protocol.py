"""What a phone may send. docs/developing/phone-protocol.md describes the protocol."""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.core import Card
from companion.text import Language

VERSION = 1
Id = Annotated[str, Meta(min_length=1, max_length=40)]


def etag(state: bytes) -> str:
    return f'"{hashlib.sha256(state).hexdigest()[:24]}"'


class Request(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Hello(Request, frozen=True):
    """Says which phone this is. The token stands for whichever seat it claims."""

    token: Annotated[str, Meta(min_length=22, max_length=64)]
    lang: Language = "en"
    seen: Id | None = None  # the `etag` of a state that it has fetched
    now: int = 0  # its clock, in milliseconds since 1970, for a table that has none
    zone: int = 0  # minutes ahead of UTC


class Ping(Request, frozen=True):
    pass


class Ledger(Request, frozen=True):
    pass


class Story(Request, frozen=True):
    pass


class Guide(Request, frozen=True):
    pass


class Charts(Request, frozen=True):
    pass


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


AnyOrder = Claim | Admit | Leave | Rename | Act | Roll | AutoPass | Enter | Retract | Review
DECODER = msgspec.json.Decoder(Hello | Ping | Ledger | Story | Guide | Charts | AnyOrder)
