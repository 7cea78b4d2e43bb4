"""The pen's PDF backend."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from companion.art.geometry import Path
from companion.art.palette import Colour
from companion.art.pen import Pen, Runs
from companion.printing import fallback
from companion.printing.lettering import LETTERING
from companion.text import Words


class PdfPen(Pen):
    def __init__(self, canvas: Canvas, w: Words, icons: Mapping[str, str]) -> None:
        super().__init__(LETTERING, w, icons)
        self.canvas = canvas

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(degrees)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    @contextmanager
    def _clip(self, path: Path) -> Iterator[None]:
        with self.at(0, 0):
            self.canvas.clipPath(self._trace(path), stroke=0)
            yield

    def _paint(self, path: Path, fill: Colour | None, edge: Colour | None, width: float) -> None:
        if fill:
            self.canvas.setFillColor(fill)
        if edge:
            self.canvas.setStrokeColor(edge)
            self.canvas.setLineWidth(width)
        self.canvas.drawPath(self._trace(path), int(bool(edge)), int(bool(fill)))

    def _write(self, runs: Runs, x: float, baseline: float, font: str, size: float) -> None:
        if any(fallback.is_needed(run, font) for run, _ in runs):
            for run, fill in runs:
                fallback.draw(self.canvas, run, font, size, x, baseline, fill)
                x += LETTERING.measure(run, font) * size
            return
        line = self.canvas.beginText()
        line.setFont(font, size)
        line.setTextTransform(1, 0, 0, -1, x, baseline)
        for run, fill in runs:
            line.setFillColor(fill)
            line.textOut(run)
        self.canvas.drawText(line)

    def _trace(self, path: Path) -> PDFPathObject:
        traced = self.canvas.beginPath()
        steps: dict[str, Callable[..., None]] = {"M": traced.moveTo, "L": traced.lineTo, "C": traced.curveTo}
        steps |= {"Z": traced.close, "O": traced.circle, "R": traced.rect}
        for letter, numbers in path:
            (traced.roundRect if len(numbers) == 5 else steps[letter])(*numbers)
        return traced
