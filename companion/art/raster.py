"""The pen's pixel backend, for the kiosk."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from companion.art.gallery import Gallery
from companion.art.geometry import Path
from companion.art.lettering import BOLD, screen_lettering
from companion.art.palette import Colour
from companion.art.part import Picture
from companion.art.pen import Pen, Runs
from companion.typeset import drawing, shaping
from companion.typeset.drawing import Bitmap
from companion.typeset.fonts import Font


def render(
    gallery: Gallery, picture: Picture, size: tuple[int, int], font: Font, degrees: float = 0
) -> Bitmap:
    (width, height), (across, down), (x, y) = size, picture.box.turned(degrees), picture.box.centre
    canvas = drawing.new_canvas(width, height)
    # Each axis has its own scale, so that the picture's edges fall on whole pixels.
    canvas.scale(width / across, height / down)
    pen = RasterPen(canvas, font, gallery)
    with pen.at(across / 2, down / 2, degrees), pen.at(-x, -y):
        picture.draw(pen)
    return drawing.bitmap_of(canvas)


class RasterPen(Pen):
    def __init__(self, canvas: Any, font: Font, gallery: Gallery) -> None:
        import cairocffi

        super().__init__(screen_lettering(font), gallery.w, gallery.icons)
        self._canvas, self._font = canvas, font
        self._steps = {"M": canvas.move_to, "L": canvas.line_to, "C": canvas.curve_to}
        self._steps |= {"Z": canvas.close_path, "O": self._circle, "R": self._rectangle}
        canvas.set_fill_rule(cairocffi.FILL_RULE_EVEN_ODD)
        canvas.set_line_join(cairocffi.LINE_JOIN_ROUND)

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        with self._canvas:
            self._canvas.translate(x, y)
            self._canvas.rotate(math.radians(degrees))
            self._canvas.scale(scale)
            yield

    @contextmanager
    def _clip(self, path: Path) -> Iterator[None]:
        with self._canvas:
            self._trace(path)
            self._canvas.clip()
            yield

    def _paint(self, path: Path, fill: Colour | None, edge: Colour | None, width: float) -> None:
        self._trace(path)
        if fill:
            self._canvas.set_source_rgb(*fill)
            self._canvas.fill_preserve()
        if edge:
            self._canvas.set_source_rgb(*edge)
            self._canvas.set_line_width(width)
            self._canvas.stroke()

    def _write(self, runs: Runs, x: float, baseline: float, font: str, size: float) -> None:
        if size <= 0:  # Cairo refuses to scale by nothing
            return
        for text, fill in runs:
            line = shaping.shape(self._font.face(font == BOLD), text)
            with self.at(x, baseline):
                drawing.write(self._canvas, line.runs, size, fill)
            x += line.width * size

    def _trace(self, path: Path) -> None:
        self._canvas.new_path()
        for letter, numbers in path:
            self._steps[letter](*numbers)

    def _circle(self, x: float, y: float, r: float) -> None:
        self._canvas.new_sub_path()
        self._canvas.arc(x, y, r, 0, math.tau)
        self._canvas.close_path()

    def _rectangle(self, x: float, y: float, w: float, h: float, r: float = 0) -> None:
        self._canvas.new_sub_path()
        corners = ((x + w - r, y + h - r), (x + r, y + h - r), (x + r, y + r), (x + w - r, y + r))
        for quarter, corner in enumerate(corners):
            self._canvas.arc(*corner, r, quarter * math.pi / 2, (quarter + 1) * math.pi / 2)
        self._canvas.close_path()
