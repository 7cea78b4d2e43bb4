"""One texture that holds the letters, discs and small pictures in use, and what is drawn from it."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from kivy.graphics.texture import Texture

from companion.kiosk.render.lettering import Mask

Edges = tuple[float, float, float, float]  # left, bottom, right, top

MARGIN = 1  # clear pixels around a sprite
CLEAR = b"\xff\xff\xff\0"  # one pixel
HEIGHT = 3072  # lasts some 150 taps, and a Pi allows 4096
BAND = 32  # rows that are cleared at once
GENERATION = 2000  # calls: a turn or two


class Sprite(NamedTuple):
    width: int
    height: int
    uv: Edges
    offset: tuple[int, int]


class Drawn(NamedTuple):
    """What one call drew."""

    shapes: list[bytes]  # shared with the calls inside it
    texts: list[str]
    sizes: list[tuple[str, float]]
    cut: list[str]
    rests_at: float
    result: Any


class DrawnCache:
    """Keeps those used lately. Forgetting all at once would make one tap slow."""

    def __init__(self) -> None:
        self._young: dict[Hashable, Drawn] = {}
        self._old: dict[Hashable, Drawn] = {}

    def find(self, key: Hashable) -> Drawn | None:
        drawn = self._young.get(key)
        if not drawn and (drawn := self._old.get(key)):
            self.keep(key, drawn)
        return drawn

    def keep(self, key: Hashable, drawn: Drawn) -> None:
        if len(self._young) > GENERATION:
            self._old, self._young = self._young, {}
        self._young[key] = drawn


@dataclass
class Shelf:
    bottom: int
    free: int = MARGIN  # from here to the right


class Full(Exception):
    """A sprite needs a new atlas."""


class Atlas:
    """Filled shelf by shelf, and emptied between two frames. New textures would fragment memory."""

    def __init__(self, width: int) -> None:
        self.texture = Texture.create(size=(width, HEIGHT), colorfmt="rgba")
        self.texture.min_filter = self.texture.mag_filter = "nearest"  # sprites are drawn at their size
        self.empty()

    def empty(self) -> None:
        self.drawn = DrawnCache()
        self._sprites: dict[Hashable, Sprite] = {}
        self._shelves: defaultdict[int, list[Shelf]] = defaultdict(list)  # by height
        self._top = 0
        # All at once, since the first write to each page of memory is too slow to leave to a tap.
        across, up = self.texture.size
        band = CLEAR * across * BAND
        for bottom in range(0, up, BAND):
            self.texture.blit_buffer(band, (across, BAND), "rgba", (0, bottom))

    @property
    def crowded(self) -> bool:
        return bool(self._top > 0.85 * self.texture.height)

    def sprite(self, draw: Callable[..., Mask], *args: Hashable) -> Sprite:
        sprite = self._sprites.get((draw, args))
        if not sprite:
            sprite = self._sprites[draw, args] = self._place(draw(*args))
        return sprite

    def _place(self, mask: Mask) -> Sprite:
        (across, up), width, height = self.texture.size, mask.width, mask.height
        tall, last = _shelf_height(height), across - width - MARGIN
        fitting = (each for each in self._shelves[tall] if each.free <= last)
        shelf = next(fitting, None) or self._new_shelf(tall)
        x, y = shelf.free, shelf.bottom
        shelf.free += width + MARGIN
        pixels = mask.ink if mask.coloured else _white(mask.ink)
        self.texture.blit_buffer(pixels, (width, height), "rgba", (x, y))
        uv = (x / across, (y + height) / up, (x + width) / across, y / up)
        return Sprite(width, height, uv, mask.offset)

    def _new_shelf(self, height: int) -> Shelf:
        bottom = self._top + MARGIN
        if bottom + height + MARGIN > self.texture.height:
            raise Full
        self._top = bottom + height
        self._shelves[height].append(shelf := Shelf(bottom))
        return shelf


def _shelf_height(height: int) -> int:
    """Up to a quarter more, so that sprites of nearly one height share a shelf."""
    step = 1 << max(0, height.bit_length() - 3)
    return ceil(height / step) * step


def _white(alpha: bytes) -> bytes:
    pixels = bytearray(CLEAR * len(alpha))
    pixels[3::4] = alpha
    return bytes(pixels)
