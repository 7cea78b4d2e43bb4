"""What a game's `amending` part provides. A game with none can be amended too, with more questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.core.actions import Action
from companion.core.ledger import Entry, Fact, Figure
from companion.core.messages import Message, Name
from companion.core.registry import has_part, load_part

S = TypeVar("S", bound=Struct)


class Line(NamedTuple):
    """One figure, as people would read it."""

    label: Message | Name
    value: Message | int
    worth: int = 0  # the greater, the better for its player


def reseated(thing: S, seats: Sequence[int], name: str = "seat") -> S:
    """An action or a fact after the players have moved. `seats` has the new number of each old seat."""
    seat = getattr(thing, name, None)
    return thing if seat is None else replace(thing, **{name: seats[seat]})


@dataclass(frozen=True, kw_only=True)
class Amending:
    """Every function here is pure."""

    # The figures that a preview compares, given a state. Without it, the game's own `figures`.
    sheet: Callable[[Any], dict[Figure, Line]] | None = None
    # What to propose for an action that no longer fits, given the state that it was made in and the new one.
    nearest: Callable[[Any, Any, Any], Action | None] = lambda was, state, action: None
    # What takes the place of a struck-out action that the rules cannot do without.
    struck: Callable[[Any], Action | None] = lambda action: None
    # Whether an action takes back its seat's last one, and so must go if that goes.
    takes_back: Callable[[Any], bool] = lambda action: False
    # The figures, such as whose turn it is, whose correction has a seat for its `value`.
    seat_figures: tuple[str, ...] = ()
    # Short wording for an action's key in the Log, by the fact of its first entry.
    captions: Mapping[type[Fact], str] = field(default_factory=dict)
    # And for the number of its round or turn.
    period: Callable[[int], Message | int] = lambda number: number

    def reseat(self, action: Action, seats: Sequence[int]) -> Action:
        sets_seat = getattr(action, "figure", None) in self.seat_figures
        return reseated(action, seats, "value" if sets_seat else "seat")

    def caption(self, headline: Entry) -> Message | Entry:
        key = self.captions.get(type(headline.fact))
        return Message(key, headline.fact.values) if key else headline


@cache
def amending_of(game: str) -> Amending:
    return load_part(game, "amending", Amending) if has_part(game, "amending") else Amending()
