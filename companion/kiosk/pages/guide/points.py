"""A list of points, as large as its place allows."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour
from companion.kiosk.screen import Screen

LARGEST = 21
LEADING = 1.3
PICTURE = 42


class Bullet(NamedTuple):
    text: str
    picture: str | None = None
    number: int | None = None
    tag: str = ""  # it comes before the text, in a colour of its own
    colour: Colour = theme.TEXT


def draw_points(screen: Screen, p: Painter, rect: Rect, points: Sequence[Bullet]) -> None:
    indent = PICTURE if any(point.picture for point in points) else 26 if points[0].number else 12
    marks, column = rect.cols(indent, None, gap=8)
    for size in range(LARGEST, SMALLEST - 1, -1):
        wrapped = [p.lines(Span(point.tag + point.text), size, column.w) for point in points]
        heights = [
            max(len(lines) * size * LEADING, PICTURE if point.picture else 0)
            for point, lines in zip(points, wrapped, strict=True)
        ]
        if (spare := rect.h - sum(heights)) >= (len(points) - 1) * size * 0.45:
            break
    if spare < 0:
        p.cut.append(points[-1].text)
    y, line = rect.y, size * LEADING
    for point, lines, height in zip(points, wrapped, heights, strict=True):
        top = y + (height - len(lines) * line) / 2
        if point.picture:
            screen.picture(p, marks._replace(y=y + (height - PICTURE) / 2, h=PICTURE), point.picture)
        elif point.number:
            p.disc(marks.centre[0], top + line / 2, 12, theme.GOLD)
            p.text(marks._replace(y=top, h=line), str(point.number), 16, theme.INK, "centre", bold=True)
        else:
            p.disc(marks.centre[0], top + line / 2, 3.5, theme.BLUE if point.tag else theme.GOLD)
        for index, text in enumerate(lines):
            tag = point.tag.strip() if index == 0 and text.startswith(point.tag.strip()) else ""
            spans = [Span(tag, theme.BLUE), Span(text.removeprefix(tag))]
            p.text(column._replace(y=top + index * line, h=line), spans, size, point.colour)
        y += height + min(size * 0.8, max(0, spare) / max(1, len(points) - 1))
