"""Names that the main font cannot draw alone."""

import pytest

from companion.text.words import catalogue
from companion.typeset import libpango
from tests.helpers import LONG_NAMES, start
from tests.kiosk.driver import window

FAMILY = "👨\u200d👩\u200d👧"


@pytest.fixture
def lettering():
    window()
    from companion.kiosk.render import lettering

    return lettering


@pytest.fixture
def font(lettering):
    return lettering.find_font(None)


def green_pixels(ui):
    """The colour of a frog, which no part of the theme has."""
    colours = ui.screenshot().getcolors(2**24)
    return sum(count for count, (red, green, blue) in colours if green > red > blue + 60)


@pytest.mark.parametrize(("one", "other"), ["민준", "张伟", "ứễ", "مع", "🦊🐸"])
def test_letters_are_not_all_the_same_box(lettering, font, one, other):
    assert lettering.mask(font, one, 20, True).ink != lettering.mask(font, other, 20, True).ink


@pytest.mark.parametrize("first", ["민", "प्रि", "ứ", "م"])
def test_latin_letters_stay_on_the_baseline_after_any_script(lettering, font, first):
    def foot(text):
        drawn = lettering.mask(font, text, 40, False)
        ends = (drawn.ink[(row + 1) * drawn.width - 12 :][:12] for row in range(drawn.height))
        return drawn.offset[1] + max(row for row, end in enumerate(ends) if max(end) > 128)

    assert foot(f"{first} H") == foot("H")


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
def test_a_long_name_is_cut_between_whole_characters(font, character):
    from companion.kiosk.render.fitting import Span, Type, fit_line

    for room in range(60, 120, 7):
        (span,) = fit_line(Type(font, 1), (Span(character * 16, gives_way=True),), 18, room, 14).spans
        assert span.text.replace(character, "") == "…"


def test_a_japanese_line_never_breaks_inside_such_a_name(lettering, font):
    for name in ("김민준", FAMILY * 2, "محمد", "Nguyễn"):
        lines = lettering.wrap(font, f"次は{name}が投資額を決めてください。", 18, False, 1)
        assert len(lines) > 1 and any(name in line for line in lines)


def test_japanese_still_wraps_in_a_main_font_that_lacks_it(lettering):
    from kivy import kivy_data_dir

    latin = lettering.find_font(f"{kivy_data_dir}/fonts/Roboto-Regular.ttf")
    assert lettering.wrap(latin, "カードを置いてください。", 18, False, 1) == ("カードを", "置いてください。")


def test_our_own_wording_and_usual_names_never_load_pango(lettering, font, monkeypatch):
    monkeypatch.setattr(libpango, "load", lambda: pytest.fail("Pango was loaded"))
    wording = [text for entry in catalogue().values() for text in entry.values()]
    for text in (*wording, *LONG_NAMES, "Zoë Renée", "髙橋", "●★■◆♥…"):
        assert not lettering.falls_back(font.regular, text)


def test_without_pango_the_rest_of_a_name_is_still_drawn(lettering, font, monkeypatch):
    monkeypatch.setattr(libpango, "load", lambda: None)
    assert lettering.mask(font, "Mio민🦊", 20, False).width > lettering.mask(font, "Mio", 20, False).width
    assert not lettering.has_emoji(font, "🦊")
