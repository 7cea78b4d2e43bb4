"""Names that the main font cannot draw alone."""

import pytest

from companion.kiosk.render.fitting import Span, Type, fit_line
from companion.typeset.fonts import STANDARD
from tests.helpers import start

FAMILY = "👨\u200d👩\u200d👧"


def green_pixels(ui):
    """The colour of a frog, which no part of the theme has."""
    colours = ui.screenshot().getcolors(2**24)
    return sum(count for count, (red, green, blue) in colours if green > red > blue + 60)


def test_emoji_keep_their_colours_on_the_board(ui, table):
    start(table, "eco", 3)
    plain, before = ui.screenshot(), green_pixels(ui)
    start(table, "eco", 3, names=("🐸🐸", "민준", "محمد"))
    assert green_pixels(ui) > before + 100
    assert not ui.kiosk.painter.cut
    start(table, "eco", 3)
    names = (0, 80, 800, 115)
    assert ui.screenshot().crop(names) == plain.crop(names)


@pytest.mark.parametrize("character", [FAMILY, "🇯🇵", "e\u0302\u0303"])
def test_a_long_name_is_cut_between_whole_characters(character):
    for room in range(60, 120, 7):
        (span,) = fit_line(Type(STANDARD, 1), (Span(character * 16, gives_way=True),), 18, room, 14).spans
        assert span.text.replace(character, "") == "…"


def test_a_rare_kanji_is_not_a_box_on_the_board(ui, table):
    def board(name):
        start(table, "eco", 3, names=(name, "Ben", "Mio"))
        return ui.screenshot()

    assert board("𠮷田") != board("\U000f0000田") == board("\U000f0001田")
