"""Layout, in units that are pixels at 800×480, measured from the top left."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

GAP = 4.0
TOUCH = 48.0  # the smallest target: 9 mm on a 7-inch screen


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x + self.w / 2, self.y + self.h / 2)

    def inset(self, dx: float, dy: float | None = None) -> "Rect":
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def middle(self, w: float, h: float) -> "Rect":
        return self.inset((self.w - min(w, self.w)) / 2, (self.h - min(h, self.h)) / 2)

    def rows(self, *sizes: float | None, gap: float = GAP) -> list["Rect"]:
        """Parts of these heights. Those given as None share what is left."""
        return [*_split(self, sizes, gap, across=False)]

    def cols(self, *sizes: float | None, gap: float = GAP) -> list["Rect"]:
        return [*_split(self, sizes, gap, across=True)]

    def grid(self, count: int, across: int | None = None, gap: float = GAP) -> list["Rect"]:
        """Equal cells, row by row."""
        across = across or count
        rows = self.rows(*[None] * ceil(count / across), gap=gap) if count else []
        return [cell for row in rows for cell in row.cols(*[None] * across, gap=gap)][:count]


def stack(count: int, height: float = TOUCH) -> float:
    """The height of that many rows."""
    return count * (height + GAP) - GAP


@lru_cache(maxsize=1000)
def _split(rect: Rect, sizes: tuple[float | None, ...], gap: float, across: bool) -> tuple[Rect, ...]:
    x, y, w, h = rect
    start, length = (x, w) if across else (y, h)
    spare = length - gap * (len(sizes) - 1) - sum(size or 0 for size in sizes)
    parts = []
    for size in sizes:
        size = spare / sizes.count(None) if size is None else size
        parts.append(Rect(start, y, size, h) if across else Rect(x, start, w, size))
        start += size + gap
    return tuple(parts)
