"""Fonts, the shapes of texts, and line breaks. Text is never markup here, so a name is only ever a name."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

from kivy import kivy_data_dir

from companion.core import Refusal
from companion.kiosk.render.typeface import typeface
from companion.typeset import breaks, shaping
from companion.typeset.fonts import japanese_fonts

Rgb = tuple[float, float, float]

LONGEST_WORD = 15  # characters; text shrinks to keep a shorter one whole
INSIDE_WORD = re.compile("(?<=[：、・/])(?=[^/ ])")  # where a long one may break
UNBROKEN = re.compile("[!-~−\u00a1-\u024f]{2}|\u00a0")  # BudouX would split a name or a figure


class Font(NamedTuple):
    regular: str
    bold: str
    japanese: bool = True

    def file(self, bold: bool) -> str:
        return self.bold if bold else self.regular


class Mask(NamedTuple):
    width: int
    height: int
    ink: bytes  # a byte for each pixel, from the top row down
    offset: tuple[int, int] = (0, 0)  # right and down from the top left of its line
    coloured: bool = False  # then `ink` has red, green, blue and alpha for each pixel


def find_font(asked: str | None) -> Font:
    if asked:
        if not _loads(font := Font(asked, asked)):
            raise Refusal("cli.bad_font", path=asked)
        return font
    for files in japanese_fonts():
        if _loads(font := Font(*files)):
            return font
    # Kivy's usual font lacks the seats' shapes; this one, which it also ships, has them.
    fallback = str(Path(kivy_data_dir, "fonts", "DejaVuSans.ttf"))
    return Font(fallback, fallback, japanese=False)


def _loads(font: Font) -> bool:
    try:
        for bold in (False, True):
            _plain_mask(font, "あ", 20, bold)
    except (OSError, ValueError):
        return False
    return True


def falls_back(file: str, text: str) -> bool:
    """Whether the text is left to `shaping`. Without Pango, the font draws what it can."""
    return not typeface(file).has(text) and shaping.available()


def mask(font: Font, text: str, pixels: int, bold: bool) -> Mask:
    if not falls_back(font.regular, text):
        return _plain_mask(font, text, pixels, bold)
    return _shaped_mask(font, text, pixels, bold, None)


def coloured_mask(font: Font, text: str, pixels: int, bold: bool, rgb: Rgb) -> Mask:
    """The letters in `rgb`, and emoji in their own colours."""
    return _shaped_mask(font, text, pixels, bold, rgb)


def _shaped_mask(font: Font, text: str, pixels: int, bold: bool, rgb: Rgb | None) -> Mask:
    drawn = shaping.Layout(font.file(bold), text, pixels).draw(*rgb or (1, 1, 1))
    offset = (drawn.left, _baseline(font, pixels, bold) - drawn.baseline)
    return Mask(drawn.width, drawn.height, drawn.rgba if rgb else drawn.alpha, offset, coloured=bool(rgb))


def has_emoji(font: Font, text: str) -> bool:
    return falls_back(font.regular, text) and _has_coloured_run(font, text)


@lru_cache(maxsize=250)
def _has_coloured_run(font: Font, text: str) -> bool:
    return any(run.coloured for run in shaping.Layout(font.regular, text, 16).runs())


def characters(font: Font, text: str) -> list[str]:
    """The pieces between which a text may be cut."""
    return shaping.graphemes(text) if falls_back(font.regular, text) else list(text)


@cache
def _baseline(font: Font, pixels: int, bold: bool) -> int:
    """How far down its line SDL_ttf puts the baseline, found by lining up the feet of two Hs."""
    plain = _plain_mask(font, "H", pixels, bold)
    shaped = shaping.Layout(font.file(bold), "H", pixels).draw(1, 1, 1)
    return ceil(len(plain.ink.rstrip(b"\0")) / plain.width) - (shaped.height - shaped.baseline)


def _plain_mask(font: Font, text: str, pixels: int, bold: bool) -> Mask:
    return Mask(*typeface(font.file(bold)).draw(text, pixels))


@lru_cache(maxsize=2500)
def measure(font: Font, text: str, pixels: int, bold: bool) -> int:
    if falls_back(font.regular, text):
        return shaping.Layout(font.file(bold), text, pixels).width
    return typeface(font.file(bold)).width(text, pixels)


@cache
def line_height(font: Font, pixels: int, bold: bool) -> int:
    """Without descenders, which make a mask taller and would lift its text if it were centred."""
    return _plain_mask(font, "0", pixels, bold).height


@lru_cache(maxsize=250)
def wrap(font: Font, text: str, pixels: int, bold: bool, width: float) -> tuple[str, ...]:
    def width_of(piece: str) -> int:
        return measure(font, piece, pixels, bold)

    def parts(piece: str) -> Sequence[str]:
        """Breaking a long name, a path or a run of letters loses less than cutting it."""
        if len(piece) <= LONGEST_WORD or width_of(piece) <= width:
            return [piece]
        words = INSIDE_WORD.split(piece)
        return [part for word in words for part in parts(word)] if words[1:] else characters(font, piece)

    lines = []
    for paragraph in text.split("\n"):
        too_wide = width_of(paragraph) > width
        phrases = breaks.phrases(paragraph, partial(_unbroken, font)) if too_wide else [paragraph]
        pieces = [part for phrase in phrases for part in parts(phrase)]
        lines += breaks.fill(pieces, width_of, width, slack=1)  # each width is rounded
    return tuple(lines)


def _unbroken(font: Font, before: str, after: str) -> bool:
    """BudouX knows only Japanese, so it would also split a Korean name or an emoji."""
    pair = before[-1] + after[0]
    # In a font with no Japanese, falling back is no sign of another script.
    foreign = " " not in pair and falls_back(font.regular, pair) and not falls_back(font.regular, "あ")
    return foreign or bool(UNBROKEN.search(pair))
