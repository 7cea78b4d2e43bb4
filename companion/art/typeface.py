"""A font file as Cairo sees it. Unlike Pango, this needs no search of the system's fonts."""

import os
import unicodedata
from ctypes import POINTER, byref, c_int, c_void_p
from functools import cache

from companion.art import libcairo
from companion.typeset import shaping

EM = 128  # the size at which glyphs are loaded


class Typeface:
    """Any thread may use it, since Cairo locks the font. With no Cairo or no file, it has no glyphs."""

    def __init__(self, file: str) -> None:
        self._scaled = _open(file) if libcairo.load() else None
        self._advance = cache(self._look_up)
        self.outline = cache(self._trace)

    def has(self, text: str) -> bool:
        return all(self._advance(character) is not None for character in text)

    def width(self, text: str) -> float:
        """At size 1. The widths of characters that it lacks are estimates."""
        return sum(self._advance(character) or _estimate(character) for character in text)

    def _trace(self, character: str) -> int | None:
        """Its Cairo path at size `EM`, which serves every size and angle."""
        if not self._scaled:
            return None
        c = libcairo.load()
        surface = c.cairo_image_surface_create(libcairo.ARGB32, 1, 1)
        cairo = c.cairo_create(surface)
        c.cairo_set_scaled_font(cairo, self._scaled)
        c.cairo_text_path(cairo, character.encode(errors="replace"))
        path: int = c.cairo_copy_path(cairo)
        c.cairo_destroy(cairo)
        c.cairo_surface_destroy(surface)
        return path

    def _look_up(self, character: str) -> float | None:
        if not self._scaled or shaping.needs_shaping(character):
            return None
        c, data = libcairo.load(), character.encode(errors="replace")
        glyphs, count = POINTER(libcairo.Glyph)(), c_int()
        c.cairo_scaled_font_text_to_glyphs(
            self._scaled, 0, 0, data, len(data), byref(glyphs), byref(count), None, None, None
        )
        found = count.value and glyphs[0].index
        c.cairo_glyph_free(glyphs)
        if not found:
            return None
        c.cairo_scaled_font_text_extents(self._scaled, data, extents := libcairo.TextExtents())
        return float(extents[libcairo.X_ADVANCE]) / EM


typeface = cache(Typeface)


def _open(file: str) -> int | None:
    c, library, face = libcairo.load(), c_void_p(), c_void_p()
    if c.FT_Init_FreeType(byref(library)) or c.FT_New_Face(library, os.fsencode(file), 0, byref(face)):
        return None
    # Unhinted, so that text keeps its printed proportions at any size.
    options = c.cairo_font_options_create()
    c.cairo_font_options_set_hint_style(options, libcairo.HINT_NONE)
    c.cairo_font_options_set_hint_metrics(options, libcairo.HINT_METRICS_OFF)
    size, identity = libcairo.Matrix(EM, 0, 0, EM, 0, 0), libcairo.Matrix(1, 0, 0, 1, 0, 0)
    scaled: int = c.cairo_scaled_font_create(
        c.cairo_ft_font_face_create_for_ft_face(face, 0), size, identity, options
    )
    c.cairo_font_options_destroy(options)
    return scaled


def _estimate(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 1 if unicodedata.east_asian_width(character) in "WFA" else 0.62
