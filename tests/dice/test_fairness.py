import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from companion.core import D12
from companion.dice.fairness import Histogram
from companion.games.kabu.rules.turns import DIE

# Real dice, counted by Mark Fickett (markfickett/dicehistogram).
EVEN = [121, 125, 116, 125, 118, 123, 139, 126, 117, 137, 132, 146]
BIASED = [192, 188, 287, 187, 218, 190, 280, 264, 296, 222, 258, 102]


def thrown(weights, rolls, rng):
    return Histogram.of(Counter(rng.choices(range(1, 13), weights, k=rolls)).items())


def test_real_dice():
    even, biased = Histogram.of(enumerate(EVEN, 1)), Histogram.of(enumerate(BIASED, 1))
    assert (round(even.chi_squared, 2), round(even.p, 2), even.verdict.key) == (
        7.81,
        0.73,
        "dice.fair.no_sign",
    )
    assert (round(biased.chi_squared, 2), biased.verdict.key) == (155.65, "dice.fair.biased")


@pytest.mark.parametrize("die", [D12, DIE], ids=lambda die: die.name)
@given(counts=st.lists(st.integers(1, 300), min_size=12, max_size=12))
def test_it_agrees_with_scipy(die, counts):
    histogram = Histogram.of(enumerate(counts, 1), die)
    _, seen, expected = zip(*histogram.bars, strict=True)
    assert histogram.p == pytest.approx(chisquare(seen, expected).pvalue, rel=1e-9)


@pytest.mark.parametrize(
    ("weights", "rolls", "share"), [(BIASED, 60, 0.16), (BIASED, 300, 0.85), (None, 300, 0.05)]
)
def test_how_often_it_suspects_a_die(weights, rolls, share):
    rng = random.Random(2)
    assert sum(thrown(weights, rolls, rng).suspect for _ in range(2000)) / 2000 == pytest.approx(
        share, abs=0.025
    )


@pytest.mark.parametrize("counts", [[], [59], [5] * 12, [24] * 12])
def test_few_rolls_neither_clear_a_die_nor_condemn_it(counts):
    assert Histogram.of(enumerate(counts, 1)).verdict.key == "dice.fair.too_few"


def test_a_die_marked_0_to_6_is_judged_by_its_marks():
    histogram = Histogram.of({12: 50, 1: 100, 2: 100, 3: 100, 4: 100, 5: 60, 11: 40, 6: 50}.items(), DIE)
    assert [bar.seen for bar in histogram.bars] == [50, 100, 100, 100, 100, 100, 50]
    assert histogram.chi_squared == 0
