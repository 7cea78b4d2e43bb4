"""Shapes and text on a PDF page, in millimetres from the top left corner."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from companion.printing import fallback, lettering
from companion.printing.icons import ICONS
from companion.printing.lettering import ARROW, BOLD, LEADING, PARAGRAPH, REGULAR
from companion.printing.palette import DOWN, INK, UP
from companion.text import Words

Point = tuple[float, float]
LEFT, CENTRE = 0, 0.5
ARROWS = {"▲": UP, "▼": DOWN, "+": UP, "−": DOWN}


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)


def around(x: float, y: float, side: float) -> Box:
    return Box(x - side / 2, y - side / 2, side, side)


def polar(x: float, y: float, radius: float, turns: float) -> Point:
    """Clockwise from twelve o'clock."""
    return x + radius * math.sin(turns * math.tau), y - radius * math.cos(turns * math.tau)


class Pen:
    def __init__(self, canvas: Canvas, w: Words, icons: Mapping[str, str]) -> None:
        self.canvas = canvas
        self.w = w
        self._icons = {**ICONS, **icons}

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(degrees)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    @contextmanager
    def inside(self, box: Box, radius: float = 0) -> Iterator[None]:
        path = self.canvas.beginPath()
        if radius:
            path.roundRect(*box, radius)
        else:
            path.rect(*box)
        with self.at(0, 0):
            self.canvas.clipPath(path, stroke=0)
            yield

    def box(
        self, box: Box, fill: Color | None, radius: float = 0, edge: Color | None = None, width: float = 0.4
    ) -> None:
        if radius:
            self.canvas.roundRect(*box, radius, *self._inks(fill, edge, width))
        else:
            self.canvas.rect(*box, *self._inks(fill, edge, width))

    def disc(
        self, x: float, y: float, r: float, fill: Color | None, edge: Color | None = None, width: float = 0.4
    ) -> None:
        self.canvas.circle(x, y, r, *self._inks(fill, edge, width))

    def shape(
        self, points: Sequence[Point], fill: Color | None, edge: Color | None = None, width: float = 0.4
    ) -> None:
        """A polygon, or with no fill, a line through the points."""
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if fill:
            path.close()
        self.canvas.drawPath(path, *self._inks(fill, edge, width))

    def rays(self, x: float, y: float, length: float, fill: Color, count: int = 14) -> None:
        for ray in range(count):
            self.shape([(x, y), *(polar(x, y, length, (ray + side) / count) for side in (-0.25, 0.25))], fill)

    def icon(self, name: str, x: float, y: float, side: float, fill: Color) -> None:
        with self.at(x - side / 2, y - side / 2, scale=side / 100):
            for layer in self._icons[name].split("|"):
                path = self.canvas.beginPath()
                steps: dict[str, Callable[..., None]] = {
                    "M": path.moveTo,
                    "L": path.lineTo,
                    "C": path.curveTo,
                }
                steps |= {"O": path.circle, "R": path.rect}
                for letter, numbers in re.findall("([A-Z])([^A-Z]+)", layer):
                    steps[letter](*map(float, numbers.split()))
                self.canvas.drawPath(path, *self._inks(fill, None, 0))

    def label(
        self, box: Box, text: str, size: float, fill: Color = INK, align: float = CENTRE, font: str = BOLD
    ) -> None:
        """One line, made smaller if it must be."""
        wide = lettering.measure(text, font)
        size = min(size, box.w / wide) if wide else size
        self._write([(text, fill)], box.x + (box.w - wide * size) * align, box.centre[1], font, size)

    def text(
        self,
        box: Box,
        text: str,
        size: float,
        fill: Color = INK,
        align: float = CENTRE,
        font: str = REGULAR,
    ) -> None:
        """Wrapped lines about the box's middle, made smaller if they must be. Arrows take their colour."""
        size = lettering.fit(text, font, size, box.w, box.h)
        y = box.centre[1] - lettering.height(text, font, size, box.w) / 2
        for paragraph in text.split("\n"):
            for line in lettering.wrap(paragraph, font, size, box.w):
                x = box.x + (box.w - lettering.measure(line, font) * size) * align
                inked = fill is INK
                runs = [
                    (run, ARROWS[run[0]] if inked and ARROW.fullmatch(run) else fill)
                    for run in ARROW.split(line)
                    if run
                ]
                self._write(runs, x, y + size * LEADING / 2, font, size)
                y += size * LEADING
            y += size * PARAGRAPH

    def _write(self, runs: list[tuple[str, Color]], x: float, middle: float, font: str, size: float) -> None:
        baseline = middle + 0.38 * size
        if any(fallback.is_needed(run, font) for run, _ in runs):
            for run, fill in runs:
                fallback.draw(self.canvas, run, font, size, x, baseline, fill)
                x += fallback.measure(run, font) * size
            return
        line = self.canvas.beginText()
        line.setFont(font, size)
        line.setTextTransform(1, 0, 0, -1, x, baseline)
        for run, fill in runs:
            line.setFillColor(fill)
            line.textOut(run)
        self.canvas.drawText(line)

    def _inks(self, fill: Color | None, edge: Color | None, width: float) -> tuple[int, int]:
        if fill:
            self.canvas.setFillColor(fill)
        if edge:
            self.canvas.setStrokeColor(edge)
            self.canvas.setLineWidth(width)
        return int(bool(edge)), int(bool(fill))
