"""One texture that holds the letters, discs and small pictures in use, and what is drawn from it."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import ceil, log2, prod
from typing import Any, NamedTuple

from kivy.graphics.texture import Texture

from companion.typeset.drawing import Bitmap

Edges = tuple[float, float, float, float]  # left, bottom, right, top

MARGIN = 1  # clear pixels around a sprite
NARROWEST, WIDEST = 1024, 4096  # a Pi allows no more
HEIGHT = 3072  # lasts some 150 taps
TALLEST = 160  # a taller sprite would crowd the atlas
BAND = 32  # rows that are cleared at once
MOST_DRAWN = 4000  # calls: a few turns


class Sprite(NamedTuple):
    width: int
    height: int
    offset: tuple[int, int]
    texture: Any
    uv: Edges


class Drawn(NamedTuple):
    """What one call drew."""

    shapes: list[bytes]  # shared with the calls inside it
    texts: list[str]
    sizes: list[tuple[str, float]]
    cut: list[str]
    rests_at: float
    result: Any


@dataclass
class Shelf:
    bottom: int
    free: int = MARGIN  # from here to the right


class Full(Exception):
    """A sprite needs a new atlas."""


class Atlas:
    """Filled shelf by shelf, and emptied between two frames. New textures would fragment memory.

    A sprite that is too tall or too wide for a shelf gets a texture of its own.
    """

    def __init__(self, screen: tuple[int, int]) -> None:
        self.screen = screen
        width = 2 ** ceil(log2(screen[0] + 2 * MARGIN))
        self.texture = _new_texture(min(WIDEST, max(NARROWEST, width)), HEIGHT)
        self._large: OrderedDict[Hashable, Sprite] = OrderedDict()
        self.empty()

    def empty(self) -> None:
        self.drawn: dict[Hashable, Drawn] = {}
        self._sprites: dict[Hashable, Sprite] = {}
        self._shelves: defaultdict[int, list[Shelf]] = defaultdict(list)  # by height
        self._top = 0
        across, up = self.texture.size
        band = bytes(4 * across * BAND)
        for bottom in range(0, up, BAND):
            self.texture.blit_buffer(band, (across, BAND), "rgba", (0, bottom))

    def make_room(self) -> None:
        """Only between two frames."""
        if self._top > 0.85 * HEIGHT:
            self.empty()
        if len(self.drawn) > MOST_DRAWN:
            self.drawn.clear()

    def sprite(self, draw: Callable[..., Bitmap], *args: Hashable) -> Sprite:
        key = (draw, args)
        if key in self._large:
            self._large.move_to_end(key)
        if sprite := self._sprites.get(key) or self._large.get(key):
            return sprite
        bitmap = draw(*args)
        if bitmap.height <= TALLEST and bitmap.width <= self.texture.width - 2 * MARGIN:
            sprite = self._sprites[key] = _paste(bitmap, self.texture, *self._find_place(bitmap))
        else:
            sprite = self._large[key] = _paste(bitmap, _new_texture(bitmap.width, bitmap.height), 0, 0)
            # Those used last are kept, up to more than one frame can show.
            while sum(kept.width * kept.height for kept in self._large.values()) > 2 * prod(self.screen):
                self._large.popitem(last=False)
        return sprite

    def _find_place(self, bitmap: Bitmap) -> tuple[int, int]:
        tall, last = _shelf_height(bitmap.height), self.texture.width - bitmap.width - MARGIN
        fitting = (each for each in self._shelves[tall] if each.free <= last)
        shelf = next(fitting, None) or self._new_shelf(tall)
        x, shelf.free = shelf.free, shelf.free + bitmap.width + MARGIN
        return x, shelf.bottom

    def _new_shelf(self, height: int) -> Shelf:
        bottom = self._top + MARGIN
        if bottom + height + MARGIN > HEIGHT:
            raise Full
        self._top = bottom + height
        self._shelves[height].append(shelf := Shelf(bottom))
        return shelf


def _new_texture(width: int, height: int) -> Any:
    texture = Texture.create(size=(width, height), colorfmt="rgba")
    texture.min_filter = texture.mag_filter = "nearest"  # sprites are drawn at their size
    return texture


def _paste(bitmap: Bitmap, texture: Any, x: int, y: int) -> Sprite:
    (across, up), width, height = texture.size, bitmap.width, bitmap.height
    texture.blit_buffer(bitmap.rgba, (width, height), "rgba", (x, y))
    uv = (x / across, (y + height) / up, (x + width) / across, y / up)
    return Sprite(width, height, bitmap.offset, texture, uv)


def _shelf_height(height: int) -> int:
    """Up to a quarter more, so that sprites of nearly one height share a shelf."""
    step = 1 << max(0, height.bit_length() - 3)
    return ceil(height / step) * step
