"""Compares two sets of games. Each game is one observation, since the moves within it are not independent."""

from collections.abc import Iterable, Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

from companion.autoplay.bots import Bot, Label, Measure, of
from companion.autoplay.simulator import Finished
from companion.autoplay.statistics import Interval, Spread, wilson
from companion.core import Entry, Message, Refusal, Setup
from companion.core.registry import GAMES, has_part

RISK = 0.05  # that an interval misses, and that a whole comparison finds a difference where there is none
FEWEST = 5  # games on each side, for any verdict
ENOUGH = 100  # games on each side, before finding no difference means anything
LARGEST = 10**100
OVERALL = Message("compare.group.overall")  # the only group whose rows have different units

Verdict = Literal["higher", "lower", "same", "unclear", "too_few", "one_sided"]


def measure(setup: Setup, state: Any, entries: Sequence[Entry]) -> list[Measure]:
    """What one finished game adds to a comparison."""
    game = GAMES[setup.game]
    winners, scores = game.winners(state), sorted(game.standing(state), reverse=True)
    if max(map(abs, scores)) > LARGEST:
        raise Refusal("compare.refuse.runaway")
    wins = Message("compare.group.wins")
    found = [
        Measure(
            wins, str(at), Message("compare.seat", {"seat": at + 1}), (at in winners) / len(winners), True
        )
        for at in range(len(scores))
    ]
    found += [
        overall("winner", scores[0]),
        overall("margin", scores[0] - scores[min(1, len(scores) - 1)]),
        overall("spread", scores[0] - scores[-1]),
    ]
    if has_part(setup.game, "bots"):
        length = Message(f"{setup.game}.simulate.length")
        found.append(Measure(OVERALL, "length", length, game.prompt(state).period))
        found += of(setup.game).report(setup).measures(entries)
    return found


def overall(name: str, value: float) -> Measure:
    return Measure(OVERALL, name, Message(f"compare.row.{name}"), value)


class Estimate(NamedTuple):
    value: float
    games: int
    interval: Interval | None  # None if too few games have varied to give one


class Tally:
    """One measure, over the games so far."""

    def __init__(self, first: Measure) -> None:
        self.first, self.values = first, Spread()

    @property
    def games(self) -> int:
        return self.values.count

    @property
    def mean(self) -> float:
        return float(self.values.mean)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return sqrt(self.values.variance / max(1, self.games - 1))

    def estimate(self) -> Estimate:
        if self.first.share:
            return Estimate(self.mean, self.games, self.wilson(RISK))
        return Estimate(self.mean, self.games, _around(self.mean, self.error, self.games, RISK))

    def wilson(self, risk: float) -> Interval:
        """A share varies no more than a win or a loss would, so this errs on the wide side."""
        return wilson(self.mean * self.games, self.games, NormalDist().inv_cdf(1 - risk / 2))


class Sample:
    """The games of one edition."""

    def __init__(self, games: Iterable[Sequence[Measure]] = ()) -> None:
        self.games = 0
        self.tallies: dict[tuple[str, str], Tally] = {}
        for measures in games:
            self.add(measures)

    def add(self, measures: Sequence[Measure]) -> None:
        self.games += 1
        for each in measures:
            self.tallies.setdefault((each.group.key, each.id), Tally(each)).values.add(each.value)

    def merge(self, other: "Sample") -> None:
        self.games += other.games
        for key, tally in other.tallies.items():
            self.tallies.setdefault(key, Tally(tally.first)).values.merge(tally.values)


def sample_of(setup: Setup, bots: Sequence[Bot], games: Iterable[Finished]) -> Sample:
    return Sample(measure(setup, played.state, played.entries) for played in games)


class Row(NamedTuple):
    group: Message
    id: str
    label: Label
    share: bool
    a: Estimate | None
    b: Estimate | None
    difference: Estimate | None  # B less A
    verdict: Verdict


def compare(a: Sample, b: Sample) -> list[Row]:
    """Each row takes an equal part of the risk, or one in twenty would differ by luck alone."""
    tallies = a.tallies | b.tallies
    groups = list(dict.fromkeys(group for group, _ in tallies))
    rows = []
    for key in sorted(tallies, key=lambda key: groups.index(key[0])):
        group, id, label, _, share = tallies[key].first
        one, other = a.tallies.get(key), b.tallies.get(key)
        if one and other:
            difference = _difference(one, other, RISK / len(tallies))
            verdict = _verdict(difference)
        else:
            difference, verdict = None, "one_sided" if min(a.games, b.games) >= FEWEST else "too_few"
        estimates = (one.estimate() if one else None, other.estimate() if other else None)
        rows.append(Row(group, id, label, share, *estimates, difference, verdict))
    return rows


def _difference(a: Tally, b: Tally, risk: float) -> Estimate:
    """Newcombe's interval for shares. Welch's for means, with the smaller side's degrees of freedom."""
    value, games = b.mean - a.mean, min(a.games, b.games)
    if not a.first.share:
        return Estimate(value, games, _around(value, hypot(a.error, b.error), games, risk))
    one, other = a.wilson(risk), b.wilson(risk)
    below, above = hypot(b.mean - other.low, one.high - a.mean), hypot(other.high - b.mean, a.mean - one.low)
    return Estimate(value, games, Interval(value - below, value + above))


def _verdict(difference: Estimate) -> Verdict:
    value, games, interval = difference
    if games < FEWEST:
        return "too_few"
    low, high = interval or (value, value)
    if low > 0 or high < 0:
        return "higher" if low > 0 else "lower"
    if not interval:
        return "same"
    return "unclear" if games >= ENOUGH else "too_few"


def _around(value: float, error: float, games: int, risk: float) -> Interval | None:
    if games < FEWEST or not error:
        return None
    half = student_t(1 - risk / 2, games - 1) * error
    return Interval(value - half, value + half)


def student_t(probability: float, freedom: int) -> float:
    """The quantile, by the Cornish-Fisher series. SciPy would be a large install for this one number."""
    z = NormalDist().inv_cdf(probability)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / pow(freedom, power) for power, term in enumerate(terms))
