"""Line charts."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour

MARK = 16  # the room for a shape, and for a label on the axis


class Series(NamedTuple):
    values: Sequence[int]
    colour: Colour
    shape: str
    crosses: Sequence[int] = ()  # the points at which the line was cut and began anew


def draw_chart(p: Painter, rect: Rect, series: Sequence[Series], show: Callable[[int], str]) -> None:
    """Each line ends in its shape, so that colour is not the only signal."""
    values = [value for line in series for value in line.values]
    low, high = min(values), max(values)
    start = series[0].values[0]
    clear = rect.h > 150 and min(start - low, high - start) * rect.h > 1.25 * MARK * (high - low)
    ticks = {low, start, high} if clear else {low, high}
    axis = min(rect.w / 2, max(p.width(Span(show(tick)), SMALLEST) for tick in ticks) + 1)
    inner = rect.inset(0, 7)

    def y(value: int) -> float:
        return inner.y + inner.h * ((high - value) / (high - low) if high > low else 0.5)

    columns = _columns([y(line.values[-1]) for line in series])
    labels, plot, marks = inner.cols(axis, None, MARK * (max(columns) + 1))
    for tick in ticks:
        p.box(Rect(plot.x, y(tick), plot.w, 1), theme.KEY, 0)
        p.text(labels._replace(y=y(tick) - MARK / 2, h=MARK), show(tick), SMALLEST, theme.MUTED, "right")
    for line, column in zip(series, columns, strict=True):
        heights = [y(value) for value in line.values] * (2 if len(line.values) == 1 else 1)
        p.line(
            [(plot.x + plot.w * x / (len(heights) - 1), height) for x, height in enumerate(heights)],
            line.colour,
            1.1,
        )
        for point in line.crosses:
            cross = Rect(plot.x + plot.w * point / (len(heights) - 1) - 9, heights[point] - 9, 18, 18)
            p.disc(*cross.centre, 9, theme.ALARM)
            p.text(cross, "×", 15, align="centre", bold=True)
        mark = Rect(marks.x + column * MARK, heights[-1] - MARK / 2, MARK, MARK)
        p.text(mark, line.shape, SMALLEST, line.colour)


def _columns(heights: list[float]) -> list[int]:
    """Shapes that would touch stand side by side. One above the other would say that its value is higher."""
    columns: list[int] = []
    for height in heights:
        taken = {
            column for column, other in zip(columns, heights, strict=False) if abs(other - height) < SMALLEST
        }
        columns.append(next(column for column in count() if column not in taken))
    return columns
