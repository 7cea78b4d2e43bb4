"""One texture that holds the letters and discs in use, and the parts of frames that were drawn from it."""

from array import array
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from kivy.graphics.texture import Texture

from companion.kiosk.lettering import Mask

Edges = tuple[float, float, float, float]  # left, bottom, right, top

HEIGHT = 1024
GENERATION = 400_000  # floats: a few frames, each part counted again in the parts around it


class Sprite(NamedTuple):
    width: int
    height: int
    uv: Edges


class Part(NamedTuple):
    """What one call drew."""

    vertices: "array[float]"
    texts: list[str]
    cut: list[str]
    has_entrance: bool
    result: Any


class Parts:
    """Keeps those used lately. Forgetting all at once would make one tap slow."""

    def __init__(self) -> None:
        self._young: dict[Hashable, Part] = {}
        self._old: dict[Hashable, Part] = {}
        self._size = 0

    def find(self, key: Hashable) -> Part | None:
        part = self._young.get(key)
        if not part and (part := self._old.get(key)):
            self.keep(key, part)
        return part

    def keep(self, key: Hashable, part: Part) -> None:
        if self._size > GENERATION:
            self._old, self._young, self._size = self._young, {}, 0
        self._young[key] = part
        self._size += len(part.vertices) + 100  # about what its key weighs


class Full(Exception):
    pass


class Atlas:
    """Filled shelf by shelf, and replaced when it is full."""

    def __init__(self, width: int) -> None:
        self.texture = Texture.create(size=(width, HEIGHT), colorfmt="luminance_alpha")
        self.texture.blit_buffer(b"\xff\0" * width * HEIGHT, colorfmt="luminance_alpha")
        self.parts = Parts()
        self._sprites: dict[Hashable, Sprite] = {}
        self._x = self._y = self._shelf = 2

    def sprite(self, draw: Callable[..., Mask], *args: Hashable) -> Sprite:
        sprite = self._sprites.get((draw, args))
        if not sprite:
            sprite = self._sprites[draw, args] = self._place(*draw(*args))
        return sprite

    def _place(self, width: int, height: int, ink: bytes) -> Sprite:
        across, up = self.texture.size
        if self._x + width >= across:
            self._x, self._y, self._shelf = 2, self._y + self._shelf + 2, 0
        x, y = self._x, self._y
        if x + width >= across or y + height >= up:
            raise Full
        self._x, self._shelf = x + width + 2, max(self._shelf, height)
        pixels = bytearray(b"\xff" * 2 * len(ink))
        pixels[1::2] = ink
        self.texture.blit_buffer(bytes(pixels), (width, height), "luminance_alpha", (x, y))
        return Sprite(width, height, (x / across, (y + height) / up, (x + width) / across, y / up))
