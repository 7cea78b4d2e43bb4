"""Fonts and line breaks. Sizes are in millimetres, and text is never markup."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from companion.core import Refusal
from companion.printing import fallback
from companion.text import breaks, fonts, shaping

REGULAR, BOLD = "regular", "bold"
LEADING = 1.3
PARAGRAPH = 0.5
ARROW = re.compile(r"([▲▼][\d,]*\d|[+−]\d+段)")


def load_fonts() -> None:
    for regular, bold in fonts.japanese_fonts():
        try:
            faces = TTFont(REGULAR, regular), TTFont(BOLD, bold)
        except TTFError:  # ReportLab embeds only TrueType outlines, which Noto Sans CJK lacks
            continue
        for face in faces:
            pdfmetrics.registerFont(face)
        return
    raise Refusal("print.no_font", package=fonts.FONT_PACKAGE)


@lru_cache(maxsize=20_000)
def measure(text: str, font: str) -> float:
    """The width at size 1."""
    if fallback.is_needed(text, font):
        return fallback.measure(text, font)
    return float(pdfmetrics.stringWidth(text, font, 1))


def wrap(text: str, font: str, size: float, width: float) -> list[str]:
    room = width / size
    lines = []
    for paragraph in text.split("\n"):
        lines += breaks.fill(_pieces(paragraph, font, room), partial(measure, font=font), room)
    return lines


def height(text: str, font: str, size: float, width: float) -> float:
    return (len(wrap(text, font, size, width)) * LEADING + text.count("\n") * PARAGRAPH) * size


def fit(text: str, font: str, size: float, width: float, tall: float) -> float:
    """The largest size, up to `size`, at which the text fits. It shrinks a little to keep a phrase whole."""
    phrases = [phrase for paragraph in text.split("\n") for phrase in _phrases(paragraph)]
    longest = max((measure(phrase.rstrip(), font) for phrase in phrases), default=0)
    if 0.7 * size * longest < width < size * longest:
        size = 0.99 * width / longest
    while height(text, font, size, width) > tall:
        size *= 0.98
    return size


def _pieces(paragraph: str, font: str, room: float) -> Iterator[str]:
    """Phrases. One that is too long for a line comes as words, and such a word as letters."""
    for phrase in _phrases(paragraph):
        for word in [phrase] if measure(phrase.rstrip(), font) <= room else _words(phrase):
            yield from [word] if measure(word.rstrip(), font) <= room else _letters(word, font)


def _letters(word: str, font: str) -> list[str]:
    return shaping.graphemes(word) if fallback.is_needed(word, font) else list(word)


def _phrases(paragraph: str) -> Iterator[str]:
    for clause in re.split("(?<=[,:] )|(?<=[、。：])", paragraph):
        # A stock stays with its arrow, or the arrow would seem to be the next stock's.
        yield from [clause] if ARROW.search(clause) else _words(clause)


@lru_cache(maxsize=20_000)
def _words(clause: str) -> list[str]:
    """Words, or Japanese phrases. A closing mark never starts a line, and other scripts' words stay whole."""

    def belong_together(before: str, after: str) -> bool:
        pair = before[-1] + after[0]
        return after[0] in "、。：）」" or (" " not in pair and fallback.is_needed(pair, REGULAR))

    return breaks.phrases(clause, belong_together)
