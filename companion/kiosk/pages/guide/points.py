"""A list of points, as large as its place allows. One that is too long for large text has pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect
from companion.kiosk.render.theme import Colour
from companion.kiosk.screen import Screen

LARGEST, LARGEST_ENLARGED = 21, 26
LEAST_ENLARGED = 24
LEAST_WITH_READINGS = 18
LEADING = 1.3
PICTURE = 42


class Bullet(NamedTuple):
    text: str
    picture: str | None = None
    number: int | None = None
    tag: str = ""  # it comes before the text, in a colour of its own
    colour: Colour = theme.TEXT


class Wrapped(NamedTuple):
    point: Bullet
    lines: Sequence[str]
    pitch: float

    @property
    def height(self) -> float:
        return max(len(self.lines) * self.pitch, PICTURE if self.point.picture else 0)


class Points:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._page = screen, 0

    def draw(self, p: Painter, rect: Rect, points: Sequence[Bullet]) -> None:
        indent = PICTURE if any(point.picture for point in points) else 26 if points[0].number else 12
        width = rect.w - indent - 8
        least = LEAST_ENLARGED if p.large else LEAST_WITH_READINGS if p.ruby else int(p.smallest)
        for size in range(LARGEST_ENLARGED if p.large or p.roomy else LARGEST, least - 1, -1):
            pitch = size + p.ruby + 2 if p.ruby else size * LEADING
            shown = [
                Wrapped(each, p.lines(Span(each.tag + each.text), size, width), pitch) for each in points
            ]
            if _spare(rect, shown) >= (len(points) - 1) * size * 0.45:
                break
        if _spare(rect, shown) < 0:
            rect, key = rect.rows(None, TOUCH)
            pages = [*_pages(shown, rect.h)]
            page = self._page % len(pages)
            shown, label = pages[page], f"{page + 1} / {len(pages)}  →"
            p.key(key.cols(None, 170)[1], "more", label, self._turn, size=20)
        y, between = rect.y, min(size * 0.8, _spare(rect, shown) / max(1, len(shown) - 1))
        for each in shown:
            mark, column = rect._replace(y=y, h=each.height).cols(indent, None, gap=8)
            self._draw_point(p, mark, column, each, size)
            y += each.height + between

    def _draw_point(self, p: Painter, mark: Rect, column: Rect, wrapped: Wrapped, size: float) -> None:
        point, lines, pitch = wrapped
        top = column.y + (column.h - len(lines) * pitch) / 2
        x, y = mark.centre[0], top + (pitch + p.ruby) / 2
        if point.picture:
            self._screen.picture(p, mark.middle(PICTURE, PICTURE), point.picture)
        elif point.number:
            p.disc(x, y, 12, theme.GOLD)
            p.text(mark._replace(y=y - 10, h=20), str(point.number), 16, theme.INK, "centre", bold=True)
        elif point.text:
            p.disc(x, y, 3.5, theme.BLUE if point.tag else theme.GOLD)
        for index, text in enumerate(lines):
            tag = point.tag.strip() if index == 0 and text.startswith(point.tag.strip()) else ""
            spans = [Span(tag, theme.BLUE), Span(text.removeprefix(tag))]
            p.text(column._replace(y=top + index * pitch, h=pitch), spans, size, point.colour, grows=False)

    def _turn(self) -> None:
        self._page += 1


def _spare(rect: Rect, points: Sequence[Wrapped]) -> float:
    return rect.h - sum(each.height for each in points)


def _pages(points: Sequence[Wrapped], height: float) -> Iterator[list[Wrapped]]:
    """Only a point that is longer than a page is split. Its later parts have no mark."""
    page: list[Wrapped] = []
    for point, lines, pitch in points:
        most = int(height // pitch)
        for start in range(0, len(lines), most):
            part = Wrapped(
                Bullet("", colour=point.colour) if start else point, lines[start : start + most], pitch
            )
            if page and sum(each.height + GAP for each in page) + part.height > height:
                yield page
                page = []
            page.append(part)
    yield page
