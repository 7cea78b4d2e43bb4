"""A line of text as a sprite."""

from functools import lru_cache

from companion.typeset import drawing, shaping
from companion.typeset.drawing import Bitmap, Rgb
from companion.typeset.fonts import Face
from companion.typeset.fonts import find_font as find_font


def letters(face: Face, text: str, pixels: int, rgb: Rgb | None = None) -> Bitmap:
    """With no colour, one sprite serves for all."""
    return drawing.bitmap(shaping.shape(face, text).runs, pixels, rgb)


@lru_cache(maxsize=1000)
def has_emoji(face: Face, text: str) -> bool:
    return any(run.source.coloured for run in shaping.shape(face, text).runs)
