"""The ledger: every fact of a game, and every change to a number with its reason."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.core.actions import Card
from companion.core.messages import Message, Name

S = TypeVar("S", bound=Struct)
F = TypeVar("F", bound="Fact")

# A ledger can hold no cycle, so `gc=False` spares the collector from walking through it.


class Fact(Struct, frozen=True, gc=False):
    """Something that happened. Code asks for its type; its tag only finds its wording."""

    @property
    def key(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def values(self) -> dict[str, Any]:
        return asdict(self)


class GameOver(Fact, frozen=True, tag="game.over"):
    pass


class EndedEarly(Fact, frozen=True, tag="end.early"):
    pass


class NumberCorrected(Fact, frozen=True, tag="correct.seat"):
    seat: int
    what: Message | Name
    value: int


class ByCorrection(Fact, frozen=True, tag="why.correction"):
    pass


class Figure(NamedTuple):
    """Names one number on the table: a seat's money, a stock's price, a seat's shares in a stock."""

    name: str
    seat: int | None = None
    of: Card | None = None


figure_named = cache(Figure)  # several times quicker than making it again


class Entry(Struct, frozen=True, gc=False):
    """A line of the ledger. With a figure, the fact is the reason that the figure changed."""

    fact: Fact
    figure: Figure | None = None
    before: int = 0
    after: int = 0
    change: Message | None = None  # how to word it: it gets `seat`, `of`, `delta` and `after` too
    owner: int | None = None  # the only seat to see it at a table that hides holdings
    opens: int | None = None  # the round or turn that begins with this entry

    @property
    def delta(self) -> int:
        return self.after - self.before


def facts_of(entries: Iterable[Entry], kind: type[F]) -> list[F]:
    return [entry.fact for entry in entries if isinstance(entry.fact, kind)]


class Draft(Generic[S]):
    """The state and the ledger while one action is worked out. A refusal throws it away."""

    def __init__(self, state: S) -> None:
        self.state = state
        self.entries: list[Entry] = []

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def note(self, fact: Fact, owner: int | None = None, opens: int | None = None) -> None:
        self.entries.append(Entry(fact, owner=owner, opens=opens))

    def book(
        self, figure: Figure, before: int, after: int, why: Fact, change: Message, owner: int | None = None
    ) -> None:
        if before != after:
            self.entries.append(Entry(why, figure, before, after, change, owner))
