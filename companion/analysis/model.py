"""Forecasts who will win. It is learnt from games between bots, so it fits any edition and house rules.

Least squares give what each of a game's `Features` adds to the final score. The chances are the softmax of
those scores, with some room for upsets, as fits the bots' wins best.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import exp, log, sqrt
from operator import mul
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import msgpack

from companion.analysis.part import Features, analyst_of
from companion.analysis.playouts import line_up, means, to_horizon
from companion.analysis.results import Shares
from companion.core import Setup, put
from companion.core.registry import GAMES

BATCHES = 12
BATCH_POSITIONS = 450  # so that an edition with long games takes no longer to learn
WILD = 0.04  # a few wild moves show what poor positions are worth
RIDGE = 1e-3  # keeps a weight finite when an edition makes two features the same
SEARCH_STEPS = (2, 2, 2, 1.4, 1.2, 1.1)  # factors

Vector = Sequence[float]


class Position(NamedTuple):
    """As the model sees it. Only differences between seats matter, so each number is less its mean."""

    left: float
    scores: Vector
    terms: list[Vector]  # by seat

    @classmethod
    def of(cls, features: Features, state: Any, seats: int) -> "Position":
        left = features.left(state)
        rows = [(features.score(state, seat), *features.assets(state, seat)) for seat in range(seats)]
        middle, root = means(rows), sqrt(left)
        centred = [[value - mean for value, mean in zip(row, middle, strict=True)] for row in rows]
        # Two terms for each feature let its worth change as the game goes on, and be nothing at the end.
        terms: list[Vector] = [[value * time for value in row for time in (root, left)] for row in centred]
        return cls(left, [row[0] for row in centred], terms)

    def forecast(self, weights: Vector) -> list[float]:
        """Each seat's final score, over the spread that chance has yet to add."""
        pairs = zip(self.scores, self.terms, strict=True)
        return [(score + _dot(weights, terms)) / sqrt(self.left) for score, terms in pairs]


class Example(NamedTuple):
    position: Position
    final_scores: Vector
    wins: Shares


class Odds(NamedTuple):
    """How forecast scores turn into chances."""

    early: float = 0  # the softmax's sharpness at the start of a game
    late: float = 0  # and at its end
    upset: float = 0  # the odds at the start that something, such as a crash, makes the scores worthless

    def chances(self, scores: Vector, left: float) -> Shares:
        sharpness, top = self.early * left + self.late * (1 - left), max(scores)
        powers = [exp(sharpness * (score - top)) for score in scores]
        upset, total = left * self.upset / (1 + self.upset), sum(powers)
        return tuple([(1 - upset) * power / total + upset / len(powers) for power in powers])


class Model(NamedTuple):
    weights: Vector = ()
    odds: Odds = Odds()

    def chances(self, setup: Setup, state: Any, favoured: int | None = None) -> Shares:
        """At a horizon. A `favoured` seat gets the benefit of the doubt."""
        features, seats = analyst_of(setup.game).features, len(setup.players)
        if (winners := GAMES[setup.game].winners(state)) or not features:
            return _shared(winners, seats)
        position = Position.of(features, state, seats)
        scores = [features.trust * score for score in position.forecast(self.weights)]
        if favoured is not None:
            scores[favoured] += features.trust * features.doubt
        return self.odds.chances(scores, position.left)


def self_play(setup: Setup, batch: int) -> bytes:
    """Packed, since they pass through the app's own process, which has no time to unpack them."""
    game, features, seats = GAMES[setup.game], analyst_of(setup.game).features, len(setup.players)
    rng, examples, games = Random(batch), list[Example](), 0
    while features and max(len(examples), games) < BATCH_POSITIONS:
        state, positions = game.start(setup).state, []
        while not (winners := game.winners(state)):
            if features.apply(state):
                positions.append(Position.of(features, state, seats))
            state = to_horizon(setup, state, line_up(setup, rng, WILD), str(rng.random()))
        scores = [features.score(state, seat) for seat in range(seats)]
        final = [score - sum(scores) / seats for score in scores]
        examples += [Example(position, final, _shared(winners, seats)) for position in positions]
        games += 1
    return msgpack.encode(examples)


def fit(batches: Iterable[bytes]) -> Model:
    examples = [each for batch in batches for each in msgpack.decode(batch, type=list[Example])]
    if not examples:
        return Model()
    weights = _fit_weights(examples)
    return Model(weights, _fit_odds(examples, weights))


def _fit_weights(examples: Iterable[Example]) -> Vector:
    rows = [
        [value / sqrt(position.left) for value in (*terms, final - score)]  # late rows have less noise
        for position, finals, _ in examples
        for terms, score, final in zip(position.terms, position.scores, finals, strict=True)
    ]
    *columns, target = zip(*rows, strict=True)
    products = [[_dot(one, other) for other in columns] for one in columns]
    return _solve(products, [_dot(column, target) for column in columns])


def _fit_odds(examples: Sequence[Example], weights: Vector) -> Odds:
    """The most likely, by trying each number larger and smaller in turn."""
    cases = [(at.forecast(weights), at.left, wins) for at, _, wins in examples]

    @cache
    def likelihood(odds: Odds) -> float:
        return sum(log(_dot(odds.chances(scores, left), wins)) for scores, left, wins in cases)

    spread = fmean(abs(score) for _, finals, _ in examples for score in finals) or 1
    best = Odds(1 / spread, 1 / spread, 0.1)
    for step in SEARCH_STEPS:
        for index in range(len(best)):
            tries = [Odds(*put(best, index, best[index] * factor)) for factor in (1, step, 1 / step)]
            best = max(tries, key=likelihood)
    return best


def _solve(matrix: Sequence[Vector], target: Vector) -> Vector:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot is sought."""
    rows = [[*row, value] for row, value in zip(matrix, target, strict=True)]
    for index, row in enumerate(rows):
        row[index] = row[index] * (1 + RIDGE) + 1e-9
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[value - row[index] * each for value, each in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


def _dot(one: Vector, other: Vector) -> float:
    total: float = sum(map(mul, one, other))
    return total


def _shared(winners: Sequence[int], seats: int) -> Shares:
    return tuple((seat in winners) / len(winners) for seat in range(seats))
