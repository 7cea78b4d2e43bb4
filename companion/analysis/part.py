"""What a game's `analysis` part provides. A game with bots and no such part gets these defaults."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from companion.autoplay.bots import Bot
from companion.core import Action, Decision, Entry, Message, Setup
from companion.core.game import StateT
from companion.core.registry import GAMES, has_part, load_part

Plan = tuple[Action, ...]  # all that one seat does in one go, such as its trades and then Done


class Situation(Struct, Generic[StateT], frozen=True):
    """A seat's go. Nobody's sealed answer is in the state."""

    setup: Setup
    state: StateT
    seat: int
    played: Plan
    hidden: bool  # the others' holdings

    def after(self, plan: Plan) -> StateT:
        state: StateT = self.state
        for action in plan:
            state = GAMES[self.setup.game].follow(state, action).state
        return state


class Contest(NamedTuple):
    """An award for the seat with the most of something."""

    title: str  # its wording's key
    reason: str  # likewise; it is given the `value`, without a sign
    values: Mapping[int, int]  # by seat, for those who qualify


class Features(NamedTuple, Generic[StateT]):
    """What a forecast of the result is made from. The weights are learnt for each edition, by self-play."""

    apply: Callable[[StateT], bool]  # whether to forecast from here: once in a round or turn
    left: Callable[[StateT], float]  # the share of the game that is still to come, above 0
    score: Callable[[StateT, int], float]  # the highest wins at the end
    assets: Callable[[StateT, int], Sequence[float]]  # whatever else may turn into score
    doubt: float  # how far, in score, a forecast may misjudge one plan against another
    trust: float = 1  # below 1 if real games hold more surprises than those that it learns from


def _listed_choices(situation: Situation) -> Iterable[Plan]:
    choices = GAMES[situation.setup.game].choices(situation.state)
    return ((each,) for each in choices if isinstance(each, Decision) and each.seat == situation.seat)


def _as_recorded(situation: Situation, plan: Plan) -> Message:
    def named(action: Action) -> Message:
        kind = Message(f"{situation.setup.game}.action.{action.kind}")
        values = [value for field, value in asdict(action).items() if field != "seat"]
        return Message("analysis.action", {"kind": kind, "values": values}) if values else kind

    return Message("analysis.plan", {"actions": [*map(named, plan)]})


@dataclass(frozen=True, kw_only=True)
class Analyst(Generic[StateT]):
    features: Features[StateT] | None = None  # with none, every playout runs to the end
    # Nobody knows how well the others will play, so each seat gets one of these for each round or turn.
    field: tuple[Bot, ...] = ("easy", "easy", "hard")
    # The prompts at which the hard bot thinks too long for playouts, so that the easy one stands in.
    slow_prompts: tuple[str, ...] = ()
    alternatives: Callable[[Situation[StateT]], Iterable[Plan]] = _listed_choices  # besides the bots' own
    # Hidden holdings as the seat might picture them. A game that can hide them needs it.
    imagine: Callable[[StateT, int, Random], StateT] | None = None
    # Untracked cards put on the table, as far as the rest of the round's actions show them.
    uncover: Callable[[StateT, Sequence[Action]], StateT] = lambda state, later: state

    describe: Callable[[Situation[StateT], Plan], Message] = _as_recorded  # "bidding 7"
    explain: Callable[[Situation[StateT], Plan], Message | None] = lambda situation, better: None
    when: Callable[[int], Message] = lambda period: Message("analysis.turn", {"period": period})
    amount: Callable[[float], Message] = lambda score: Message("analysis.points", {"count": round(score)})
    contests: Callable[[Sequence[Entry], StateT], Iterable[Contest]] = lambda ledger, end: ()


@cache
def analyst_of(game: str) -> Analyst[Any]:
    return load_part(game, "analysis", Analyst) if has_part(game, "analysis") else Analyst()
