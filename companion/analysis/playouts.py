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


def line_up(setup: Setup, rng: Random, wild: float = 0) -> list[Bot]:
    """`wild` is the chance that a seat plays at random."""
    field = analyst_of(setup.game).field
    return ["random" if rng.random() < wild else rng.choice(field) for _ in setup.players]


def is_horizon(setup: Setup, state: Any) -> bool:
    features = analyst_of(setup.game).features
    return bool((features and features.apply(state)) or GAMES[setup.game].winners(state))


def to_horizon(setup: Setup, state: Any, bots: Sequence[Bot], seed: str, hidden: bool = False) -> Any:
    """The next horizon after this position."""
    game, slow = GAMES[setup.game], analyst_of(setup.game).slow_prompts
    quick: list[Bot] = ["easy" if bot == "hard" else bot for bot in bots]
    playing = list(bots)  # `moves` looks at it afresh for each move
    ahead = moves(setup, state, playing, seed, hidden)
    while not game.winners(state):
        if slow:
            playing[:] = quick if game.prompt(state).kind in slow else bots
        if is_horizon(setup, state := next(ahead)[1].state):
            break
    return state
