"""Groups of keys that several screens use."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Press
from companion.kiosk.render.rect import GAP, TOUCH, Rect

T = TypeVar("T")


class Digits:
    """A number being typed."""

    def __init__(self, longest: int) -> None:
        self.value: int | None = None
        self._longest = longest
        self._preset = False

    def preset(self, value: int | None) -> None:
        """Show a value that the next digit replaces."""
        self.value, self._preset = value, True

    def draw(self, p: Painter, rect: Rect, across: int, changed: Callable[[], object] = lambda: None) -> None:
        def press(digit: int | None) -> None:
            typed = 0 if self._preset and digit is not None else self.value or 0
            if digit is None:
                self.value = typed // 10 or None
            elif len(str(typed * 10 + digit)) <= self._longest:
                self.value = typed * 10 + digit
            self._preset = False
            changed()

        *cells, erase = rect.grid(11, across)
        for cell, digit in zip(cells, (1, 2, 3, 4, 5, 6, 7, 8, 9, 0), strict=True):
            p.key(cell, f"digit.{digit}", str(digit), partial(press, digit), size=22, repeats=True)
        erase = erase._replace(w=rect.x + rect.w - erase.x)
        p.key(erase, "erase", "←", partial(press, None), size=20, repeats=True)


class Pager:
    """Lays out more keys than fit, a page at a time. Each keeps its place."""

    def __init__(self) -> None:
        self._page = 0

    def cells(
        self,
        p: Painter,
        rect: Rect,
        items: Sequence[T],
        across: int,
        tallest: float = 64,
        shortest: float = TOUCH,
    ) -> list[tuple[Rect, T]]:
        rows = min(ceil(len(items) / across), int((rect.h + GAP + 0.01) // (shortest + GAP)))
        cells = rect._replace(h=min(rect.h, rows * (tallest + GAP) - GAP)).grid(rows * across, across)
        if len(items) > len(cells):
            more = cells.pop()
            pages = ceil(len(items) / len(cells))
            page = self._page % pages
            p.key(more, "more", "→", self._turn, f"{page + 1} / {pages}")
            items = items[page * len(cells) :]
        return list(zip(cells, items, strict=False))

    def _turn(self) -> None:
        self._page += 1


def draw_switch(p: Painter, rect: Rect, name: str, on: bool, press: Press) -> Rect:
    """A row that switches something. Returns the room for its words."""
    p.box(rect, theme.KEY if on else theme.PANEL)
    words, switch = rect.inset(12, 2).cols(None, 44, gap=10)
    track = switch.middle(44, 24)
    p.box(track, theme.GOLD if on else theme.LINE, 12)
    p.disc(track.x + (32 if on else 12), track.centre[1], 9, theme.INK if on else theme.MUTED)
    p.touch(rect, name, press)
    return words.middle(words.w, 44)
