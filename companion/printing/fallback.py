"""Draws text that the main font cannot draw alone. Sizes are in millimetres."""

from functools import cache
from itertools import count
from typing import Any, Final, cast

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from companion.art.palette import Colour
from companion.typeset import shaping

EM = 128  # pixels, at which text is laid out. Colour emoji have no more detail.
THICKENING = 0.035  # ems, for a font that has no bold
FILL_AND_STROKE: Final = 2
PRIVATE_USE = 0xE000


def is_needed(text: str, font: str) -> bool:
    glyphs = _face(font).charToGlyph
    alone = all(ord(each) in glyphs and not shaping.needs_shaping(each) for each in set(text) - {"\n"})
    return not alone and shaping.available()


def measure(text: str, font: str) -> float:
    """The width at size 1."""
    return _layout(text, font).width / EM


def draw(canvas: Canvas, text: str, font: str, size: float, x: float, baseline: float, fill: Colour) -> None:
    """In embedded fonts. What ReportLab cannot embed, such as colour emoji, becomes a picture."""
    for run in _layout(text, font).runs():
        canvas.saveState()
        canvas.transform(1, 0, 0, -1, x, baseline)
        embedded = None if run.coloured else _embedded(run.file, run.face)
        if embedded:
            _write(canvas, run, embedded, size, fill)
        else:
            _paste(canvas, _layout(run.text, font).draw(*fill), run.x, size / EM)
        canvas.restoreState()


def _write(canvas: Canvas, run: shaping.Run, font: str, size: float, fill: Colour) -> None:
    line = canvas.beginText()
    line.setFont(font, size)
    line.setFillColor(fill)
    if run.emboldened:
        canvas.setStrokeColor(fill)
        canvas.setLineWidth(THICKENING * size)
        line.setTextRenderMode(FILL_AND_STROKE)
    for glyph in run.glyphs:
        line.setTextOrigin(glyph.x * size / EM, -glyph.y * size / EM)
        line.textOut(_character(font, glyph.id))
    canvas.drawText(line)


def _paste(canvas: Canvas, bitmap: shaping.Bitmap, x: float, scale: float) -> None:
    image = ImageReader(Image.frombytes("RGBA", (bitmap.width, bitmap.height), bitmap.rgba))
    canvas.scale(scale, scale)
    canvas.drawImage(image, x + bitmap.left, bitmap.baseline - bitmap.height, mask="auto")


def _layout(text: str, font: str) -> shaping.Layout:
    return shaping.Layout(_face(font).filename, text, EM)


def _face(font: str) -> Any:
    return cast(TTFont, pdfmetrics.getFont(font)).face


@cache
def _embedded(file: str, index: int) -> str | None:
    """The name under which ReportLab knows the font, if it can embed it."""
    name = f"{file}#{index}"
    try:
        pdfmetrics.registerFont(TTFont(name, file, subfontIndex=index))
    except TTFError:
        return None
    return name


def _character(font: str, glyph: int) -> str:
    """ReportLab writes characters, so a glyph that has none, such as a ligature, is given a private one."""
    face = _face(font)
    codes = face.glyphToChar.setdefault(glyph, [])
    # Its table for copying text out of the PDF has room for 16 bits.
    if not any(code <= 0xFFFF for code in codes):
        private = next(code for code in count(PRIVATE_USE) if code not in face.charToGlyph)
        face.charToGlyph[private] = glyph
        face.charWidths[private] = face.hmetrics[glyph][0] * 1000 / face.unitsPerEm
        codes.append(private)
    # A font may draw a radical, which comes earlier in Unicode, with the glyph of a common character.
    return chr(min((code for code in codes if code <= 0xFFFF), key=lambda code: not chr(code).isalpha()))
