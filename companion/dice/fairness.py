"""Pearson's chi-squared test of a die. It can show a bias, but never that there is none."""

from collections import Counter
from collections.abc import Iterable
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from companion.core import D12, FACES, Die, Message

FEWEST = 60  # five of each face, below which the test does not hold
ENOUGH = 300  # this many rolls catch a badly biased real die five times in six; 60, once in six
SUSPECT, CERTAIN = 0.05, 0.001


class Bar(NamedTuple):
    label: int
    seen: int
    expected: float


class Histogram(NamedTuple):
    bars: tuple[Bar, ...]

    @classmethod
    def of(cls, counts: Iterable[tuple[int, int]], die: Die = D12) -> "Histogram":
        """Takes each face with its count, and gives a bar for each mark on the die."""
        seen = Counter[int]()
        for face, count in counts:
            seen[die.mark(face)] += count
        sides = sorted(Counter(die.marks).items())
        return cls(tuple(Bar(mark, seen[mark], seen.total() * n / len(FACES)) for mark, n in sides))

    @property
    def rolls(self) -> int:
        return sum(bar.seen for bar in self.bars)

    @property
    def chi_squared(self) -> float:
        return sum((bar.seen - bar.expected) ** 2 / bar.expected for bar in self.bars if bar.expected)

    @property
    def p(self) -> float:
        """The chance that a fair die is at least this uneven."""
        return _upper_tail(self.chi_squared, len(self.bars) - 1)

    @property
    def suspect(self) -> bool:
        return self.rolls >= FEWEST and self.p < SUSPECT

    @property
    def verdict(self) -> Message:
        if self.suspect:
            return Message("dice.fair.biased" if self.p < CERTAIN else "dice.fair.suspect")
        return Message("dice.fair.too_few" if self.rolls < ENOUGH else "dice.fair.no_sign")

    @property
    def explanation(self) -> Message:
        if self.rolls < ENOUGH and not self.suspect:
            return Message("dice.fair.wanted", {"rolls": self.rolls, "enough": ENOUGH})
        key = "dice.fair.rare" if self.p < CERTAIN else "dice.fair.chance"
        return Message(key, {"rolls": self.rolls, "percent": f"{100 * self.p:.1f}"})


def _upper_tail(x: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom. SciPy would be 100 MB on a Pi for this alone."""
    odd = freedom % 2
    tail = erfc(sqrt(x / 2)) if odd else 0.0
    term = exp(-x / 2) * (sqrt(2 * x / pi) if odd else 1)
    for k in range(2 + odd, freedom + 1, 2):
        tail += term
        term *= x / k
    return tail
