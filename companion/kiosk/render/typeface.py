"""One font file, through the SDL_ttf that comes with Kivy.

Kivy's own text provider ends in a texture for each text, and cannot say which characters a font has.
"""

import mmap
import weakref
from ctypes import CDLL, POINTER, Array, Structure, byref, c_char, c_int, c_uint32, c_void_p, string_at
from functools import cache, lru_cache
from pathlib import Path

from kivy.core.text import _text_sdl2

from companion.typeset import shaping

EM = 2048  # pixels; at this size, rounding does not add up along a line
UNHINTED = 18  # pixels
LIGHT_HINTING, NO_HINTING = 1, 3
MOST_SIZES = 64  # that stay open
WHITE, BLACK = c_uint32(0xFFFFFFFF), c_uint32(0xFF000000)


class Surface(Structure):
    """The start of an SDL_Surface."""

    _fields_ = (
        ("flags", c_uint32),
        ("format", c_void_p),
        ("w", c_int),
        ("h", c_int),
        ("pitch", c_int),
        ("pixels", c_void_p),
    )


SDL = CDLL(_text_sdl2.__file__)  # already loaded, with the libraries that it links to
SDL.SDL_RWFromConstMem.restype = SDL.TTF_OpenFontRW.restype = c_void_p
SDL.TTF_RenderUTF8_Shaded.restype = POINTER(Surface)


@cache
def _mapped(file: str) -> "Array[c_char]":
    """SDL would read the file again for each new letter, which takes as long as drawing it."""
    with Path(file).open("rb") as opened:
        memory = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_COPY)
    return (c_char * len(memory)).from_buffer(memory)


class _Sized:
    def __init__(self, file: str, pixels: int) -> None:
        SDL.TTF_Init()
        source = c_void_p(SDL.SDL_RWFromConstMem(_mapped(file), len(_mapped(file))))
        self.handle = c_void_p(SDL.TTF_OpenFontRW(source, True, pixels))
        if not self.handle:
            raise ValueError(f"{file} is not a font")
        weakref.finalize(self, SDL.TTF_CloseFont, self.handle).atexit = False
        # Full hinting wipes out the minus sign at some sizes. Large text needs none, and opens faster.
        SDL.TTF_SetFontHinting(self.handle, LIGHT_HINTING if pixels < UNHINTED else NO_HINTING)
        SDL.TTF_SetFontKerning(self.handle, 0)  # so that a line is as wide as its characters


_sized = lru_cache(maxsize=MOST_SIZES)(_Sized)


class _Advances(dict[str, int]):
    """How far each character moves the pen, in parts of an em."""

    def __init__(self, font: _Sized) -> None:
        self._font = font

    def __missing__(self, character: str) -> int:
        advance = c_int()
        SDL.TTF_GlyphMetrics32(self._font.handle, ord(character), None, None, None, None, byref(advance))
        self[character] = advance.value
        return advance.value


class Typeface:
    def __init__(self, file: str) -> None:
        self._file, self._font = file, _Sized(file, EM)
        self._advances = _Advances(self._font)
        self._known = {"\n"}

    def has(self, text: str) -> bool:
        """Whether it can draw the text alone."""
        if not self._known.issuperset(text):
            self._known.update(filter(self._has_character, set(text) - self._known))
        return self._known.issuperset(text)

    def _has_character(self, character: str) -> bool:
        provided = SDL.TTF_GlyphIsProvided32(self._font.handle, ord(character))
        return bool(provided) and not shaping.needs_shaping(character)

    def width(self, text: str, pixels: int) -> int:
        """Fitting a text tries many sizes, so this opens none of them."""
        return sum(map(self._advances.__getitem__, text)) * pixels // EM

    def draw(self, text: str, pixels: int) -> tuple[int, int, bytes]:
        """The width and height, and how much ink each pixel has, from the top row down."""
        font = _sized(self._file, pixels)
        drawn = SDL.TTF_RenderUTF8_Shaded(font.handle, text.encode(errors="replace"), WHITE, BLACK)
        if not drawn:  # it has no width
            return 1, 1, b"\0"
        width, height, pitch = drawn.contents.w, drawn.contents.h, drawn.contents.pitch
        padded = string_at(drawn.contents.pixels, pitch * height)
        SDL.SDL_FreeSurface(drawn)
        return width, height, b"".join([padded[row : row + width] for row in range(0, len(padded), pitch)])


typeface = cache(Typeface)
