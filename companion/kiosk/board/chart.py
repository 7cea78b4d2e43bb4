"""Line charts."""

from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import NamedTuple

from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour

MARK = 16  # the room for a shape, and for a label on the axis
STEPS = (1, 2, 5, 10, 20, 50, 100, 500)  # between the numbered rounds or turns


class Series(NamedTuple):
    values: Sequence[int]
    colour: Colour
    shape: str


def draw_chart(
    p: Painter,
    rect: Rect,
    series: Sequence[Series],
    show: Callable[[int], str],
    crashes: Collection[int] = (),
) -> Rect:
    """Each line ends in its shape, so that colour is not the only signal. Point n is after round or turn n.

    On the way to each point in `crashes`, the lines fall to nothing, and begin anew from their first values.
    Returns where the lines are.
    """
    values = [value for line in series for value in line.values]
    low, high = 0 if crashes else min(values), max(values)
    last = len(series[0].values) - 1
    rect, periods = rect.rows(None, SMALLEST, gap=0)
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

    def x(point: float) -> float:
        return plot.x + plot.w * point / max(1, last)

    step = next(step for step in STEPS if last <= step * plot.w / (2 * MARK) or step == STEPS[-1])
    for point in range(0, last + 1, step):
        p.box(Rect(x(point), inner.y, 1, inner.h + 4), theme.KEY, 0)
        p.text(periods._replace(x=x(point) - MARK, w=2 * MARK), str(point), SMALLEST, theme.MUTED, "centre")
    for line, column in zip(series, columns, strict=True):
        for run in runs(line.values if last else [*line.values] * 2, crashes):
            p.line([(x(point), y(value)) for point, value in run], line.colour, 1.1)
        mark = Rect(marks.x + column * MARK, y(line.values[-1]) - MARK / 2, MARK, MARK)
        p.text(mark, line.shape, SMALLEST, line.colour)
    for point in set(crashes):
        cross = Rect(x(point - 0.5) - 8, y(0) - 9, 16, 16)
        p.disc(*cross.centre, 9, theme.TEXT)
        p.disc(*cross.centre, 8, theme.BLACK)
        p.text(cross, "×", SMALLEST, align="centre", bold=True)
    return plot


def draw_sparkline(p: Painter, rect: Rect, series: Sequence[Series], crashes: Collection[int] = ()) -> None:
    """The lines alone, with no axes."""
    values = [value for line in series for value in line.values]
    low, high = 0 if crashes else min(values), max(values)
    last = len(series[0].values) - 1

    def at(point: float, value: int) -> tuple[float, float]:
        depth = (high - value) / (high - low) if high > low else 0.5
        return rect.x + rect.w * point / max(1, last), rect.y + rect.h * depth

    for line in series:
        for run in runs(line.values if last else [*line.values] * 2, crashes):
            p.line([at(*point) for point in run], line.colour, 0.9)


def runs(values: Sequence[int], crashes: Collection[int]) -> list[list[tuple[float, int]]]:
    """The unbroken stretches of a line."""
    found: list[list[tuple[float, int]]] = [[]]
    for point, value in enumerate(values):
        if point in crashes:
            found[-1].append((point - 0.5, 0))
            found.append([(point - 0.5, values[0])])
        found[-1].append((point, value))
    return found


def _columns(heights: list[float]) -> list[int]:
    """Shapes that would touch stand side by side. One above the other would say that its value is higher."""
    columns: list[int] = []
    for height in heights:
        taken = {
            column for column, other in zip(columns, heights, strict=False) if abs(other - height) < SMALLEST
        }
        columns.append(next(column for column in count() if column not in taken))
    return columns
