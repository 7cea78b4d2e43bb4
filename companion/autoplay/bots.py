"""What a game's `bots` part provides, and how its computer players are asked to move."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, Literal, NamedTuple, get_args

from companion.autoplay.observation import Observation
from companion.core import Action, Decision, Entry, Message, Name, Setup
from companion.core.registry import GAMES, load_part
from companion.text import Words

Strength = Literal["easy", "hard"]
# Random play is a yardstick, and a hint advises a person. Neither takes a seat at a table.
Bot = Literal["random", "hint", Strength]
BOTS: tuple[Bot, ...] = ("random", *get_args(Strength))


Label = Message | Name | int


class Measure(NamedTuple):
    """One figure of one finished game, for comparing editions."""

    group: Message
    id: str  # within its group, and the same in every edition
    label: Label
    value: float
    share: bool = False  # it runs from 0 to 1


class Section(NamedTuple):
    """One table of the simulator's report. Its first heading is its title."""

    headings: Sequence[str]
    rows: Iterable[Sequence[str]]


class Report:
    """What the simulator says of one game, besides wins, length and scores. This one adds nothing."""

    period = "rounds"  # what its length is counted in, as a key of the JSON
    decimals = 1  # of a mean score

    def __init__(self, setup: Setup) -> None:
        self.counts = Counter[Hashable]()  # of all the games so far

    def count(self, entries: Sequence[Entry]) -> Iterator[Hashable]:
        """A key of `counts` for each thing that it counts in one finished game's ledger."""
        return iter(())

    def data(self, games: int) -> dict[str, Any]:
        return {}

    def sections(self, say: Words, games: int) -> Iterator[Section]:
        return iter(())

    def measures(self, entries: Sequence[Entry]) -> Iterator[Measure]:
        """Of one finished game's ledger, whether people or computers played it."""
        return iter(())


class Reason(NamedTuple):
    """A move and what was weighed in it. It says neither "I" nor "you", since it also serves as a hint."""

    move: Message
    why: Sequence[Message]


@dataclass(frozen=True)
class Bots:
    strategies: Mapping[Bot, Callable[[Observation, Random], Action]]
    # The state as a seat knows it, given whether the table hides holdings. Like a view it is built by adding,
    # but it costs almost nothing, and the rules' own functions work on it.
    known: Callable[[Any, int, bool], Any] | None = None
    listed: tuple[str, ...] = ()  # without `known`, the prompts whose choices are listed for them
    pauses: Mapping[str, float] = field(default_factory=dict)  # seconds to wait after each kind of action
    explain: Callable[[Bot, Observation, Action], Reason] | None = None  # without it there are no hints
    report: type[Report] = Report


@cache
def of(game: str) -> Bots:
    return load_part(game, "bots", Bots)


def observe(setup: Setup, state: Any, seat: int, hidden: bool = False) -> Observation:
    if known := of(setup.game).known:
        return Observation(setup, seat, known(state, seat, hidden), (), hidden)
    game = GAMES[setup.game]
    choices = game.choices(state) if game.prompt(state).kind in of(setup.game).listed else ()
    legal = tuple(action for action in choices if isinstance(action, Decision) and action.seat == seat)
    return Observation(setup, seat, game.view(state, hidden), legal, hidden)


def decide(strength: Bot, seen: Observation, rng: Random) -> Action:
    """The seat's next action, when a decision of its own is due: never a roll or a draw."""
    strategies = of(seen.setup.game).strategies
    return (strategies.get(strength) or strategies["hard"])(seen, rng)  # which gives the hints of most games


def explain(strength: Bot, seen: Observation, action: Action) -> Reason:
    """Why a player of that strength decided on the action."""
    reason = of(seen.setup.game).explain
    assert reason, "only bots that give reasons are asked for them"
    return reason(strength, seen, action)


def count_cells(count: int, games: int) -> tuple[str, str]:
    """For a report's row: in all, and for each game."""
    return f"{count:,}", f"{count / games:.2f}"
