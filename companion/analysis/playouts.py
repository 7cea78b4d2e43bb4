"""Bots play on from a position, as far as the next one from which the result can be forecast."""

from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from companion.analysis.part import analyst_of
from companion.autoplay.bots import Bot
from companion.autoplay.simulator import moves
from companion.core import Setup
from companion.core.registry import GAMES

# Nobody knows how well the others will play, so each seat gets a bot by lot for each round or turn.
FIELD: tuple[Bot, ...] = ("easy", "quick")


class Estimate(NamedTuple):
    mean: float
    error: float  # its standard error

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        count = len(samples)
        mean = sum(samples) / count
        return cls(mean, sqrt(sum((each - mean) ** 2 for each in samples) / (count * (count - 1))))

    def at_least(self, errors: float) -> float:
        return self.mean - errors * self.error

    def at_most(self, errors: float) -> float:
        return self.mean + errors * self.error


def means(rows: Iterable[Sequence[float]]) -> tuple[float, ...]:
    return tuple(sum(column) / len(column) for column in zip(*rows, strict=True))


def line_up(setup: Setup, rng: Random, field: Sequence[Bot] = FIELD) -> list[Bot]:
    return rng.choices(field, k=len(setup.players))


def is_horizon(setup: Setup, state: Any) -> bool:
    features = analyst_of(setup.game).features
    return bool((features and features.apply(state)) or GAMES[setup.game].winners(state))


def to_horizon(setup: Setup, state: Any, bots: Sequence[Bot], seed: str, hidden: bool = False) -> Any:
    """The next horizon after this position."""
    for _, outcome in moves(setup, state, bots, seed, hidden):
        if is_horizon(setup, state := outcome.state):
            break
    return state
