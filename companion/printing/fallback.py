"""Draws text that the main font cannot draw alone. Sizes are in millimetres."""

import unicodedata
from functools import cache
from itertools import count
from typing import Any, Final, cast

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from companion.art.lettering import BOLD
from companion.art.palette import Colour
from companion.typeset import drawing, shaping
from companion.typeset.fonts import STANDARD

PIXELS = 128  # in an em of a picture. Colour emoji have no more detail.
THICKENING = 0.035  # ems, for a font that has no bold
FILL_AND_STROKE: Final = 2
PRIVATE_USE = 0xE000


def is_needed(text: str, font: str) -> bool:
    glyphs = _face(font).charToGlyph
    return any(ord(character) not in glyphs or _depends_on_neighbours(character) for character in text)


def _depends_on_neighbours(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")


def shape(text: str, font: str) -> shaping.Line:
    return shaping.shape(STANDARD.face(font == BOLD), text)


def draw(canvas: Canvas, text: str, font: str, size: float, x: float, baseline: float, fill: Colour) -> None:
    """In embedded fonts. What ReportLab cannot embed, such as colour emoji, becomes a picture."""
    for run in shape(text, font).runs:
        canvas.saveState()
        canvas.transform(1, 0, 0, -1, x, baseline)
        embedded = None if run.source.coloured else _embedded(run.source.file, run.source.face)
        if embedded:
            _write(canvas, run, embedded, size, fill)
        else:
            _paste(canvas, drawing.text_bitmap([run], PIXELS, fill), size / PIXELS)
        canvas.restoreState()


def _write(canvas: Canvas, run: shaping.Run, font: str, size: float, fill: Colour) -> None:
    line = canvas.beginText()
    line.setFont(font, size)
    line.setFillColor(fill)
    if run.source.emboldened:
        canvas.setStrokeColor(fill)
        canvas.setLineWidth(THICKENING * size)
        line.setTextRenderMode(FILL_AND_STROKE)
    for glyph in run.glyphs:
        line.setTextOrigin(glyph.x * size, -glyph.y * size)
        line.textOut(_character(font, glyph.id))
    canvas.drawText(line)


def _paste(canvas: Canvas, bitmap: drawing.Bitmap, scale: float) -> None:
    image = ImageReader(Image.frombytes("RGBA", (bitmap.width, bitmap.height), bitmap.rgba, "raw", "RGBa"))
    left, top = bitmap.offset
    canvas.scale(scale, scale)
    canvas.drawImage(image, left, -top - bitmap.height, mask="auto")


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
