"""Pearson's chi-squared test of a die. It can show a bias, but never that there is none."""

from collections.abc import Iterable
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from companion.core import Message

FEWEST = 60  # five of each face, below which the test does not hold
ENOUGH = 300  # catches a badly biased real die five times in six; 60 rolls catch it once in six
SUSPECT, CERTAIN = 0.05, 0.001

D12 = dict.fromkeys(range(1, 13), 1)
MARKED = {0: 1, 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 1}  # how many faces of Kabu's die bear each mark


class Bar(NamedTuple):
    label: int
    seen: int
    expected: float


class Tally(NamedTuple):
    bars: tuple[Bar, ...]

    @classmethod
    def of(cls, counts: Iterable[tuple[int, int]], marked: bool = False) -> "Tally":
        """From faces 1 to 12, each with a count."""
        sides = MARKED if marked else D12
        seen = dict.fromkeys(sides, 0)
        for face, count in counts:
            seen[face if not marked or face <= 6 else face % 6] += count
        rolls = sum(seen.values())
        return cls(tuple(Bar(label, seen[label], rolls * share / 12) for label, share in sides.items()))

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
    def grounds(self) -> Message:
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
