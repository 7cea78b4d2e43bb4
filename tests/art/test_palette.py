"""Colours that carry a meaning stay apart, with normal sight and under each common deficiency."""

from itertools import combinations

import pytest
from coloraide import Color

from companion.art import palette
from companion.games.kabu.art import faces, stocks
from companion.kiosk.render import theme
from companion.phone.page import find

# Each set, and the least CIEDE2000 distance within it. At about 2, a difference can just be seen.
APART = {
    "seats on a screen": ([mark.colour for mark in theme.MARKS], 13),
    "seats on paper": ([colour for _, colour in palette.SEATS], 11),
    "sectors on a screen": ([theme.RED, theme.GREEN, theme.PURPLE], 20),
    "sectors on paper": (stocks.COLOURS.values(), 15),
    "events on paper": (faces.COLOURS.values(), 11),
    "up and down on a screen": ([theme.UP, theme.DOWN], 30),
    "up and down on paper": ([palette.UP, palette.DOWN], 30),
    "good and bad": ([theme.GOOD, theme.BAD], 20),
}


def seen(colour, deficiency=None):
    colour = Color("srgb", colour[:3])
    return colour.filter(deficiency).clip() if deficiency else colour


@pytest.mark.parametrize("deficiency", [None, "protan", "deutan", "tritan"])
@pytest.mark.parametrize("name", APART)
def test_colours_stay_apart(name, deficiency):
    colours, least = APART[name]
    for a, b in combinations(colours, 2):
        assert seen(a, deficiency).delta_e(seen(b, deficiency), method="2000") >= least, (a, b)


def test_each_colour_can_be_read_on_its_background():
    for name, code in palette.ON_SCREEN.items():
        assert seen(theme.rgb(code)).contrast(seen(theme.PANEL)) >= 4.5, name
    for mark in theme.MARKS:  # names stand on keys too
        assert seen(mark.colour).contrast(seen(theme.KEY)) >= 4.5, mark
    for colour in (*APART["seats on paper"][0], palette.UP):
        assert seen(colour).contrast("white") >= 4.4, colour


def test_the_phone_page_is_sent_the_same_colours():
    style = find(None, "style.css").plain.decode()
    for number, mark in enumerate(theme.MARKS):
        assert f"--seat{number}:{seen(mark.colour).to_string(hex=True)};" in style
        assert f".mark{number} {{ color: var(--seat{number}); }}" in style
