"""Turning pages both ways, for lists that can be long."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import TOUCH, Rect

T = TypeVar("T")
WIDTH = 2 * TOUCH + 72  # of the keys


class Pages:
    def __init__(self) -> None:
        self._page = 0

    def turned(self, p: Painter, keys: Rect, pages: Sequence[T]) -> T:
        """The page that is open. If there are others, the keys for them are drawn."""
        page = self._page = min(self._page, len(pages) - 1)
        if len(pages) > 1:
            previous, number, following = keys.cols(TOUCH, None, TOUCH)
            turn = partial(setattr, self, "_page")
            p.key(previous, "previous", "◀", partial(turn, page - 1) if page else None, size=26, repeats=True)
            p.text(number, f"{page + 1}/{len(pages)}", 16, theme.MUTED, "centre")
            p.key(
                following,
                "next",
                "▶",
                partial(turn, page + 1) if pages[page + 1 :] else None,
                size=26,
                repeats=True,
            )
        return pages[page]

    def part(self, p: Painter, keys: Rect, items: Sequence[T], each: int) -> Sequence[T]:
        """The items on the open page, with `each` on a page."""
        start = self.turned(p, keys, range(max(1, ceil(len(items) / each)))) * each
        return items[start : start + each]


def packed(blocks: Iterable[T], height: Callable[[T], float], room: float) -> list[list[T]]:
    """Into pages, with no block split."""
    pages: list[list[T]] = []
    left = 0.0
    for block in blocks:
        if not pages or height(block) > left:
            pages.append([])
            left = room
        pages[-1].append(block)
        left -= height(block)
    return pages
