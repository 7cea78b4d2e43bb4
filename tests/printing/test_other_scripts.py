"""Editions with names that the main font cannot draw alone."""

from io import BytesIO

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from companion.art.geometry import Box
from companion.art.lettering import BOLD, REGULAR
from companion.printing import fallback, lettering
from companion.printing.pen import PdfPen
from companion.storage import editions
from companion.text import Words
from tests.printing.kits import make, squeezed


def page_with(text):
    lettering.load_fonts()
    canvas = Canvas(file := BytesIO(), initialFontName=REGULAR)
    PdfPen(canvas, Words("en"), {}).text(Box(0, 0, 500, 100), text, 10)
    canvas.save()
    return PdfReader(file).pages[0]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("민준", "민준"),
        ("张伟", "张伟"),
        ("Đu\u031b\u0301c", "Đức"),
        ("Mio민준▲2", "Mio민준▲2"),
        ("محمد", "\ufee3\ufea4\ufee4\ufeaa"),  # the joined forms
    ],
)
def test_a_name_is_real_text_in_embedded_fonts(name, written):
    page = page_with(name)
    assert sorted(squeezed(page.extract_text())) == sorted(written)
    assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())
    assert not page.images


def test_a_colour_emoji_becomes_a_picture():
    page = page_with("Mio🦊")
    (fox,) = page.images
    red, _, blue, alpha = fox.image.resize((1, 1)).getpixel((0, 0))
    assert squeezed(page.extract_text()) == "Mio"
    assert red > blue + 50 and 0 < alpha < 255


def test_so_does_a_font_that_cannot_be_embedded(monkeypatch, tmp_path):
    (postscript := tmp_path / "font.otf").write_bytes(b"OTTO" + bytes(100))
    embedded = fallback._embedded
    monkeypatch.setattr(fallback, "_embedded", lambda file, index: embedded(str(postscript), index))
    assert len(page_with("민준").images) == 1


def test_a_word_too_long_for_its_line_breaks_between_whole_characters():
    lettering.load_fonts()
    family = "👨\u200d👩\u200d👧"
    assert lettering.LETTERING.wrap(family * 4, BOLD, 10, 15) == [family] * 4


def test_a_whole_kit_prints_with_ligatures_and_a_character_that_no_font_has(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        editions.source("eco").replace("Draft 11", "민준 प्रिया لا \U000f0000 🎲"), "utf-8"
    )
    assert "민준" in squeezed(make("eco", editions.read(path)[1]).pages[0].extract_text())


def test_a_rare_kanji_is_a_glyph_of_an_embedded_font():
    page = page_with("𠮷田")
    names = [font["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert any("VL" in name for name in names) and not page.images
    assert "田" in page.extract_text() and "\0" not in page.extract_text()
