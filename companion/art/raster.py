"""The pen's pixel backend, for the kiosk."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char
from functools import cache
from typing import Any

from companion.art import libcairo
from companion.art.gallery import Gallery
from companion.art.geometry import Path
from companion.art.lettering import BOLD, REGULAR, Lettering
from companion.art.palette import Colour
from companion.art.part import Picture
from companion.art.pen import Pen, Runs
from companion.art.typeface import EM, typeface
from companion.typeset import shaping

TRANSLUCENT = bytes(0 < alpha < 255 for alpha in range(256))


def available() -> bool:
    return libcairo.load() is not None


def render(
    gallery: Gallery, picture: Picture, size: tuple[int, int], fonts: tuple[str, str], degrees: float = 0
) -> bytes:
    """Red, green, blue and alpha, from the top row down. `fonts` are the regular and the bold file."""
    c, (width, height) = libcairo.load(), size
    argb, (across, down) = bytearray(4 * width * height), picture.box.turned(degrees)
    with _surface(argb, width, height) as surface:
        cairo = c.cairo_create(surface)
        try:
            pen = RasterPen(cairo, _lettering(*fonts), gallery)
            # Each axis has its own scale, so that the picture's edges fall on whole pixels.
            c.cairo_scale(cairo, width / across, height / down)
            x, y = picture.box.centre
            with pen.at(across / 2, down / 2, degrees), pen.at(-x, -y):
                picture.draw(pen)
        finally:
            c.cairo_destroy(cairo)
    return _rgba(argb)


class RasterLettering(Lettering):
    def __init__(self, regular: str, bold: str) -> None:
        super().__init__()
        self.files = {REGULAR: regular, BOLD: bold}

    def _measure(self, text: str, font: str) -> float:
        if self.falls_back(text, font):
            return shaping.Layout(self.files[font], text, EM).width / EM
        return typeface(self.files[font]).width(text)

    def falls_back(self, text: str, font: str) -> bool:
        return not typeface(self.files[font]).has(text) and shaping.available()


_lettering = cache(RasterLettering)


class RasterPen(Pen):
    def __init__(self, cairo: int, lettering: RasterLettering, gallery: Gallery) -> None:
        super().__init__(lettering, gallery.w, gallery.icons)
        c = libcairo.load()
        self._c, self._cairo, self._files = c, cairo, lettering.files
        self._steps = {"M": c.cairo_move_to, "L": c.cairo_line_to, "C": c.cairo_curve_to}
        self._steps |= {"Z": c.cairo_close_path, "O": _circle, "R": _rectangle}
        c.cairo_set_fill_rule(cairo, libcairo.EVEN_ODD)
        c.cairo_set_line_join(cairo, libcairo.ROUND_JOIN)

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        c, cairo = self._c, self._cairo
        c.cairo_save(cairo)
        c.cairo_translate(cairo, x, y)
        c.cairo_rotate(cairo, math.radians(degrees))
        c.cairo_scale(cairo, scale, scale)
        yield
        c.cairo_restore(cairo)

    @contextmanager
    def _clip(self, path: Path) -> Iterator[None]:
        with self.at(0, 0):
            self._trace(path)
            self._c.cairo_clip(self._cairo)
            yield

    def _paint(self, path: Path, fill: Colour | None, edge: Colour | None, width: float) -> None:
        c, cairo = self._c, self._cairo
        self._trace(path)
        if fill:
            c.cairo_set_source_rgb(cairo, *fill)
            c.cairo_fill_preserve(cairo)
        if edge:
            c.cairo_set_source_rgb(cairo, *edge)
            c.cairo_set_line_width(cairo, width)
            c.cairo_stroke_preserve(cairo)

    def _write(self, runs: Runs, x: float, baseline: float, font: str, size: float) -> None:
        for text, fill in runs:
            with self.at(x, baseline, scale=size / EM):
                write = self._paste if self.lettering.falls_back(text, font) else self._outline
                write(text, self._files[font], fill)
            x += self.lettering.measure(text, font) * size

    def _outline(self, text: str, file: str, fill: Colour) -> None:
        """As shapes: Cairo would snap each letter's image to a whole pixel, which spaces small text badly."""
        c, cairo, face = self._c, self._cairo, typeface(file)
        c.cairo_new_path(cairo)
        for character in text:
            if outline := face.outline(character):
                c.cairo_append_path(cairo, outline)
            c.cairo_translate(cairo, face.width(character) * EM, 0)
        c.cairo_set_fill_rule(cairo, libcairo.WINDING)
        c.cairo_set_source_rgb(cairo, *fill)
        c.cairo_fill_preserve(cairo)

    def _paste(self, text: str, file: str, fill: Colour) -> None:
        drawn = shaping.Layout(file, text, EM).draw(*fill)
        with _surface(bytearray(drawn.argb), drawn.width, drawn.height) as surface:
            self._c.cairo_set_source_surface(self._cairo, surface, drawn.left, -drawn.baseline)
            self._c.cairo_paint(self._cairo)

    def _trace(self, path: Path) -> None:
        self._c.cairo_new_path(self._cairo)
        for letter, numbers in path:
            self._steps[letter](self._cairo, *numbers)


def _circle(cairo: int, x: float, y: float, r: float) -> None:
    c = libcairo.load()
    c.cairo_new_sub_path(cairo)
    c.cairo_arc(cairo, x, y, r, 0, math.tau)
    c.cairo_close_path(cairo)


def _rectangle(cairo: int, x: float, y: float, w: float, h: float, r: float = 0) -> None:
    c = libcairo.load()
    if not r:
        c.cairo_rectangle(cairo, x, y, w, h)
        return
    c.cairo_new_sub_path(cairo)
    corners = ((x + w - r, y + h - r), (x + r, y + h - r), (x + r, y + r), (x + w - r, y + r))
    for quarter, corner in enumerate(corners):
        c.cairo_arc(cairo, *corner, r, quarter * math.pi / 2, (quarter + 1) * math.pi / 2)
    c.cairo_close_path(cairo)


@contextmanager
def _surface(argb: bytearray, width: int, height: int) -> Iterator[Any]:
    c, data = libcairo.load(), c_char.from_buffer(argb)
    surface = c.cairo_image_surface_create_for_data(byref(data), libcairo.ARGB32, width, height, 4 * width)
    try:
        yield surface
    finally:
        c.cairo_surface_destroy(surface)


def _rgba(pixels: bytearray) -> bytes:
    """Cairo puts blue first, and multiplies colours by their alpha. Only the outline needs that undone."""
    pixels[0::4], pixels[2::4] = pixels[2::4], pixels[0::4]
    translucent, index = pixels[3::4].translate(TRANSLUCENT), -1
    while (index := translucent.find(1, index + 1)) >= 0:
        at, alpha = 4 * index, pixels[4 * index + 3]
        pixels[at : at + 3] = pixels[at : at + 3].translate(_divided_by(alpha))
    return bytes(pixels)


@cache
def _divided_by(alpha: int) -> bytes:
    return bytes(min(255, 255 * part // alpha) for part in range(256))
