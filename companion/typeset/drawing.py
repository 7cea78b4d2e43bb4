"""Draws shaped text as pixels, with Cairo. Importing cairocffi is slow, so that waits until the first use."""

from collections.abc import Sequence
from functools import cache
from math import ceil, floor
from typing import Any, NamedTuple

from companion.typeset.shaping import EM, Run

Rgb = tuple[float, float, float]

HIGHEST, LOWEST = 1.4, 0.7  # ems from the baseline. A tall pile of accents is cut off there.
TRANSLUCENT = bytes(0 < alpha < 255 for alpha in range(256))


class Bitmap(NamedTuple):
    width: int
    height: int
    ink: bytes  # a byte for each pixel, from the top row down
    offset: tuple[int, int] = (0, 0)  # of a text's top left: right and down from the start of its baseline
    coloured: bool = False  # then `ink` has red, green, blue and alpha for each pixel


def new_canvas(width: int, height: int) -> Any:
    """A Cairo context, on clear pixels."""
    import cairocffi

    return cairocffi.Context(cairocffi.ImageSurface(cairocffi.FORMAT_ARGB32, width, height))


def write(canvas: Any, runs: Sequence[Run], size: float, rgb: Rgb, hinted: bool = False) -> None:
    """With the baseline starting at the origin. Emoji keep their own colours.

    Hinting makes small upright text crisp. Without it, text keeps its printed proportions at any angle.
    """
    with canvas:
        canvas.scale(size / EM)
        canvas.set_source_rgb(*rgb)
        for run in runs:
            placed = _select(canvas, run, hinted)
            if run.source.coloured:
                canvas.show_glyphs(placed)
            else:  # as shapes: Cairo 1.16 snaps a letter's image to a whole pixel, which spaces text badly
                canvas.new_path()
                canvas.glyph_path(placed)
                canvas.fill()


def bitmap(runs: Sequence[Run], pixels: int, rgb: Rgb | None = None) -> Bitmap:
    """Just large enough for the ink. With no colour, it holds only how much ink each pixel has."""
    left, top, right, bottom = _ink_edges(runs, pixels)
    canvas = new_canvas(width := right - left, height := bottom - top)
    canvas.translate(-left, -top)
    write(canvas, runs, pixels, rgb or (1, 1, 1), hinted=True)
    ink = rgba(canvas) if rgb else _argb(canvas)[3::4]
    return Bitmap(width, height, ink, (left, top), coloured=bool(rgb))


def rgba(canvas: Any) -> bytes:
    """Cairo puts blue first, and multiplies colours by their alpha. Only the outline needs that undone."""
    pixels = bytearray(_argb(canvas))
    pixels[0::4], pixels[2::4] = pixels[2::4], pixels[0::4]
    translucent, index = pixels[3::4].translate(TRANSLUCENT), -1
    while (index := translucent.find(1, index + 1)) >= 0:
        at, alpha = 4 * index, pixels[4 * index + 3]
        pixels[at : at + 3] = pixels[at : at + 3].translate(_divided_by(alpha))
    return bytes(pixels)


def _argb(canvas: Any) -> bytes:
    (surface := canvas.get_target()).flush()
    return bytes(surface.get_data())


@cache
def _divided_by(alpha: int) -> bytes:
    return bytes(min(255, 255 * part // alpha) for part in range(256))


def _ink_edges(runs: Sequence[Run], pixels: int) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, with some to spare for a thickened outline."""
    (canvas := new_canvas(1, 1)).scale(pixels / EM)
    xs, ys = [0.0], [0.0]
    for run in runs:
        placed = _select(canvas, run, hinted=True)
        x, y, w, h, *_ = canvas.glyph_extents(placed)
        x, y = x + placed[0][1], y + placed[0][2]  # Cairo measures from the first glyph
        xs += [x / EM, (x + w) / EM]
        ys += [max(-HIGHEST, y / EM), min(LOWEST, (y + h) / EM)]
    left, top, right, bottom = (pixels * edge for edge in (min(xs), min(ys), max(xs), max(ys)))
    spare = 1 + pixels // 32
    return floor(left) - spare, floor(top) - spare, ceil(right) + spare, ceil(bottom) + spare


def _select(canvas: Any, run: Run, hinted: bool) -> list[tuple[int, float, float]]:
    """Sets the run's font, and returns its glyphs as Cairo takes them."""
    import cairocffi

    # cairocffi has no public way to take a font from another library.
    cairocffi.cairo.cairo_set_scaled_font(canvas._pointer, run.source.scaled_font)
    options = cairocffi.FontOptions()
    options.set_hint_style(cairocffi.HINT_STYLE_SLIGHT if hinted else cairocffi.HINT_STYLE_NONE)
    canvas.set_font_options(options)
    canvas.set_fill_rule(cairocffi.FILL_RULE_WINDING)
    return [(id, x * EM, y * EM) for id, x, y in run.glyphs]
