"""Forecasts who will win. It is learnt from games between bots, so it fits any edition and house rules.

Least squares give what each of a game's `Features` adds to the final score. The chances are the softmax of
those scores, as sharp as fits the bots' wins best.
"""

from collections.abc import Iterable, Sequence
from math import exp, sqrt
from operator import mul
from random import Random
from typing import Any, NamedTuple

from msgspec import msgpack

from companion.analysis.part import Features, analyst_of
from companion.analysis.playouts import FIELD, line_up, means, to_horizon
from companion.analysis.results import Shares
from companion.core import Setup
from companion.core.registry import GAMES

BATCHES = 12
BATCH_POSITIONS = 500  # so that an edition with long games takes no longer to learn
LEARNING_FIELD = (*FIELD * 10, "random")  # a few wild moves show what poor positions are worth
RIDGE = 1e-3  # keeps a weight finite when an edition makes two features the same
NEWTON_STEPS = 8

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


class Model(NamedTuple):
    weights: Vector = ()
    sharpness: Vector = (0.0, 0.0)  # at the start of a game and at its end

    def chances(self, setup: Setup, state: Any) -> Shares:
        """At a horizon."""
        features, seats = analyst_of(setup.game).features, len(setup.players)
        if (winners := GAMES[setup.game].winners(state)) or not features:
            return _shared(winners, seats)
        position = Position.of(features, state, seats)
        sharpness = _dot(self.sharpness, (position.left, 1 - position.left))
        return _softmax([sharpness * score for score in position.forecast(self.weights)])


def self_play(setup: Setup, batch: int) -> bytes:
    """Packed, since they pass through the app's own process, which has no time to unpack them."""
    game, features, seats = GAMES[setup.game], analyst_of(setup.game).features, len(setup.players)
    rng, examples, games = Random(batch), list[Example](), 0
    while features and max(len(examples), games) < BATCH_POSITIONS:
        state, positions = game.start(setup).state, []
        while not (winners := game.winners(state)):
            if features.apply(state):
                positions.append(Position.of(features, state, seats))
            state = to_horizon(setup, state, line_up(setup, rng, LEARNING_FIELD), str(rng.random()))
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
    return Model(weights, _fit_sharpness(examples, weights))


def _fit_weights(examples: Iterable[Example]) -> Vector:
    rows = [
        [value / sqrt(position.left) for value in (*terms, final - score)]  # late rows have less noise
        for position, finals, _ in examples
        for terms, score, final in zip(position.terms, position.scores, finals, strict=True)
    ]
    *columns, target = zip(*rows, strict=True)
    products = [[_dot(one, other) for other in columns] for one in columns]
    return _solve(products, [_dot(column, target) for column in columns])


def _fit_sharpness(examples: Iterable[Example], weights: Vector) -> Vector:
    """The most likely, by Newton's method."""
    cases = [((at.left, 1 - at.left), at.forecast(weights), wins) for at, _, wins in examples]
    sharpness = [0.0, 0.0]
    for _ in range(NEWTON_STEPS):
        slope, curve = [0.0, 0.0], [[0.0, 0.0], [0.0, 0.0]]
        for times, scores, wins in cases:
            now = _dot(sharpness, times)
            chances = _softmax([now * score for score in scores])
            expected = _dot(chances, scores)
            surprise = _dot(wins, scores) - expected
            variance = _dot(chances, [(score - expected) ** 2 for score in scores])
            for row, time in enumerate(times):
                slope[row] += time * surprise
                curve[row][0] += time * times[0] * variance
                curve[row][1] += time * times[1] * variance
        sharpness = [now + step for now, step in zip(sharpness, _solve(curve, slope), strict=True)]
    return [max(0.0, each) for each in sharpness]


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


def _softmax(scores: Vector) -> Shares:
    top = max(scores)
    powers = [exp(score - top) for score in scores]
    total = sum(powers)
    return tuple(power / total for power in powers)


def _shared(winners: Sequence[int], seats: int) -> Shares:
    return tuple((seat in winners) / len(winners) for seat in range(seats))
