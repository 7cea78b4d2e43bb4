"""The statistics of a match. Only running totals are kept, so memory does not grow with the games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor, inf, isqrt, sqrt
from typing import Any, NamedTuple

from companion.autoplay.bots import Bot, of
from companion.autoplay.simulator import Finished
from companion.core import Setup
from companion.core.registry import GAMES

Z = 1.96  # for 95% confidence
DIGITS = 4
LARGEST_FLOAT = 10**300


class Spread:
    """The running mean and variance of some numbers. The totals are exact, so they cannot overflow."""

    def __init__(self) -> None:
        self.count = 0
        self._total: Fraction | int = 0
        self._squares: Fraction | int = 0
        self.least, self.most = inf, -inf

    def add(self, value: float) -> None:
        self.count += 1
        exact = value if isinstance(value, int) else Fraction(value)
        self._total += exact
        self._squares += exact**2
        self.least, self.most = min(self.least, value), max(self.most, value)

    def merge(self, other: "Spread") -> None:
        self.count += other.count
        self._total += other._total
        self._squares += other._squares
        self.least, self.most = min(self.least, other.least), max(self.most, other.most)

    @property
    def mean(self) -> Fraction:
        return Fraction(self._total, self.count)

    @property
    def variance(self) -> Fraction:
        return Fraction(self._squares, self.count) - self.mean**2

    def report(self) -> dict[str, float]:
        # The root is taken in whole millionths: a runaway edition's variance would overflow a float.
        sd = Fraction(isqrt(floor(10**12 * self.variance)), 10**6)
        return {"mean": _rounded(self.mean), "sd": _rounded(sd), "min": self.least, "max": self.most}


def _rounded(value: Fraction) -> float:
    """To two places, or as a whole number if no float is large enough."""
    return round(float(value), 2) if abs(value) < LARGEST_FLOAT else floor(value)


class Interval(NamedTuple):
    low: float
    high: float


def wilson(wins: float, games: int, z: float = Z) -> Interval:
    """Wilson's score interval, which stays sound near 0% and 100%, and for few games."""
    centre = (wins + z**2 / 2) / (games + z**2)
    half = z * sqrt(max(0, wins * (games - wins)) / games + z**2 / 4) / (games + z**2)
    return Interval(max(0, centre - half), min(1, centre + half))


class Statistics:
    def __init__(self, setup: Setup, bots: Sequence[Bot], games: Iterable[Finished] = ()) -> None:
        self.games = 0
        self.players = Counter(bots)
        self.seat_wins = dict.fromkeys(range(len(bots)), Fraction())
        self.bot_wins = dict.fromkeys(bots, Fraction())
        self.length: dict[str, Spread] = defaultdict(Spread)
        self.scores: dict[str, Spread] = defaultdict(Spread)
        self.game = setup.game
        self.own = of(setup.game).report(setup)
        for played in games:
            self.add(played)

    def add(self, played: Finished) -> None:
        self.games += 1
        game = GAMES[self.game]
        winners = game.winners(played.state)
        for seat in winners:
            self.seat_wins[seat] += Fraction(1, len(winners))
            self.bot_wins[played.bots[seat]] += Fraction(1, len(winners))
        self.length[self.own.period].add(game.prompt(played.state).period)
        self.length["actions"].add(len(played.actions))
        scores = game.standing(played.state)
        for score in scores:
            self.scores["all"].add(score)
        self.scores["winner"].add(max(scores))
        self.scores["spread"].add(max(scores) - min(scores))
        self.own.counts.update(self.own.count(played.entries))

    def merge(self, other: "Statistics") -> None:
        self.games += other.games
        for seat, wins in other.seat_wins.items():
            self.seat_wins[seat] += wins
        for bot, wins in other.bot_wins.items():
            self.bot_wins[bot] += wins
        for ours, theirs in ((self.length, other.length), (self.scores, other.scores)):
            for name, spread in theirs.items():
                ours[name].merge(spread)
        self.own.counts.update(other.own.counts)

    def report(self) -> dict[str, Any]:
        """As docs/designing/simulator.md describes it. It needs at least one game."""
        return {
            "wins_by_seat": [self._wins(float(wins)) for wins in self.seat_wins.values()],
            "wins_by_strength": {
                bot: {"players": count, **self._wins(float(self.bot_wins[bot]), count)}
                for bot, count in self.players.items()
            },
            "length": {name: spread.report() for name, spread in self.length.items()},
            "scores": {name: spread.report() for name, spread in self.scores.items()},
            **self.own.data(self.games),
        }

    def _wins(self, wins: float, players: int = 1) -> dict[str, float]:
        """The rate is for one of the players. They share a game, so the games are the sample."""
        certain = players == len(self.seat_wins)
        interval = Interval(1, 1) if certain else wilson(wins, self.games)
        rates = {"rate": wins / self.games, **interval._asdict()}
        return {"wins": round(wins, 2)} | {key: round(rate / players, DIGITS) for key, rate in rates.items()}
