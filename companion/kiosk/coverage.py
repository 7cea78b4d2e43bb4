"""Which texts a font can draw alone. Kivy's SDL_ttf knows, but Kivy does not pass the question on."""

import os
from ctypes import CDLL, c_uint32, c_void_p
from functools import cache

from kivy.core.text import _text_sdl2

from companion.text import shaping

SDL = CDLL(_text_sdl2.__file__)  # already loaded, with the libraries that it links to
SDL.TTF_OpenFont.restype = c_void_p


class Coverage:
    def __init__(self, font: str) -> None:
        SDL.TTF_Init()
        self._font = c_void_p(SDL.TTF_OpenFont(os.fsencode(font), 10))
        self._known = {"\n"}

    def has(self, text: str) -> bool:
        if not self._known.issuperset(text):
            self._known.update(filter(self._has_character, set(text) - self._known))
        return self._known.issuperset(text)

    def _has_character(self, character: str) -> bool:
        if not self._font or shaping.needs_shaping(character):
            return False
        return bool(SDL.TTF_GlyphIsProvided32(self._font, c_uint32(ord(character))))


_coverage = cache(Coverage)


def falls_back(font: str, text: str) -> bool:
    """Whether the text is left to `shaping`. Without Pango, Kivy draws what it can."""
    return not _coverage(font).has(text) and shaping.available()
