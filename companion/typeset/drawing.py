"""Draws shaped text as pixels, with Cairo. Importing cairocffi is slow, so that waits until the first use."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from companion.typeset.shaping import EM, Run

Rgb = tuple[float, float, float]

HIGHEST, LOWEST = 1.4, 0.7  # ems from the baseline. A tall pile of accents is cut off there.


class Bitmap(NamedTuple):
    width: int
    height: int
    rgba: bytes  # from the top row down. As in Cairo, colours are multiplied by their alpha.
    offset: tuple[int, int] = (0, 0)  # of a text's top left: right and down from the start of its baseline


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


def text_bitmap(runs: Sequence[Run], pixels: int, rgb: Rgb = (1, 1, 1)) -> Bitmap:
    """Just large enough for the ink."""
    left, top, right, bottom = _ink_edges(runs, pixels)
    canvas = new_canvas(right - left, bottom - top)
    canvas.translate(-left, -top)
    write(canvas, runs, pixels, rgb, hinted=True)
    return bitmap_of(canvas)._replace(offset=(left, top))


def bitmap_of(canvas: Any) -> Bitmap:
    (surface := canvas.get_target()).flush()
    pixels = bytearray(surface.get_data())
    pixels[0::4], pixels[2::4] = pixels[2::4], pixels[0::4]  # Cairo puts blue first
    return Bitmap(surface.get_width(), surface.get_height(), bytes(pixels))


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
