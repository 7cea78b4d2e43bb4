"""Lays out text that the main font cannot draw alone, for the kiosk and the print kit.

Pango finds an installed font for each character, joins Arabic, orders right-to-left text and composes emoji.
It is loaded only when such text first appears.
"""

import os
import re
import unicodedata
import weakref
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_int, c_uint32, create_string_buffer
from functools import cache, lru_cache
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from companion.typeset import libpango
from companion.typeset.libpango import SCALE

HIGHEST, LOWEST = 1.4, 0.7  # ems from the baseline. A tall pile of accents is cut off there.
RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RTL_WORDS = re.compile(f"[{RTL}](?:[ \u200c\u200d-]*[{RTL}])*…?")
DECOMPOSED = re.compile(".[\u0300-\u036f\u1160-\u11ff\u3099\u309a]+")


class Glyph(NamedTuple):
    id: int  # in its font; 0 if no font has the character
    x: float
    y: float  # down from the baseline


class Run(NamedTuple):
    """A stretch of a line in one font."""

    text: str
    x: float
    file: str
    face: int  # which of the fonts in that file
    coloured: bool
    emboldened: bool  # the font has no bold, so its outlines are to be thickened
    glyphs: list[Glyph]


class Bitmap(NamedTuple):
    width: int
    height: int
    left: int  # where it starts, from the line's start
    baseline: int  # from its top
    argb: bytes  # little-endian, from the top row down

    @property
    def alpha(self) -> bytes:
        return self.argb[3::4]

    @property
    def rgba(self) -> bytes:
        return b"".join(map(_rgba, memoryview(self.argb).cast("I")))

    def trimmed(self) -> "Bitmap":
        """Without the blank rows above and below."""
        row = 4 * self.width
        bottom = max(1, ceil(len(self.argb.rstrip(b"\0")) / row))
        top = min(bottom - 1, (len(self.argb) - len(self.argb.lstrip(b"\0"))) // row)
        argb = self.argb[top * row : bottom * row]
        return self._replace(height=bottom - top, baseline=self.baseline - top, argb=argb)


def available() -> bool:
    return libpango.load() is not None


def needs_shaping(character: str) -> bool:
    """Whether it depends on its neighbours, so that having its glyph is not enough."""
    joins = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    return joins or unicodedata.bidirectional(character) in ("R", "AL")


def graphemes(text: str) -> list[str]:
    """What a reader takes for single characters: a letter with its accents, or a whole emoji."""
    data, attributes = text.encode(errors="replace"), (c_uint32 * (len(text) + 1))()
    libpango.load().pango_get_log_attrs(data, len(data), -1, None, attributes, len(attributes))
    edges = [index for index, flags in enumerate(attributes) if flags & libpango.CURSOR_POSITION]
    return [text[start:end] for start, end in pairwise(edges)]


class Layout:
    """One line, in the font file `font` where that has the glyphs. Lengths are in pixels."""

    def __init__(self, font: str, text: str, pixels: int) -> None:
        c, description = libpango.load(), _description(font)
        self._c, self._pixels = c, pixels
        self._text = _prepared(text).encode(errors="replace")
        self._layout = c.pango_layout_new(_context())
        weakref.finalize(self, c.g_object_unref, self._layout)
        c.pango_font_description_set_absolute_size(description, pixels * SCALE)
        c.pango_layout_set_font_description(self._layout, description)
        c.pango_layout_set_auto_dir(self._layout, False)  # a sentence may start with an Arabic name
        c.pango_layout_set_single_paragraph_mode(self._layout, True)
        c.pango_layout_set_text(self._layout, self._text, len(self._text))
        self._ink, logical = libpango.Rectangle(), libpango.Rectangle()
        c.pango_layout_get_pixel_extents(self._layout, byref(self._ink), byref(logical))
        self.width: int = logical.width

    @property
    def complete(self) -> bool:
        """Whether each character is in some font."""
        return not self._c.pango_layout_get_unknown_glyphs_count(self._layout)

    def runs(self) -> Iterator[Run]:
        """From left to right."""
        for start, item, string in self._items():
            x, glyphs = start, []
            for info in string.glyphs[: string.count]:
                if info.glyph != libpango.EMPTY_GLYPH:
                    number = 0 if info.glyph & libpango.UNKNOWN_GLYPH else info.glyph
                    glyphs.append(Glyph(number, (x + info.x) / SCALE, info.y / SCALE))
                x += info.width
            if glyphs:
                text = self._text[item.offset : item.offset + item.length].decode()
                yield Run(text, start / SCALE, *_face(self._c.pango_fc_font_get_pattern(item.font)), glyphs)

    def draw(self, red: float, green: float, blue: float) -> Bitmap:
        """Emoji keep their own colours."""
        c, left, width = self._c, self._ink.x - 1, self._ink.width + 2
        above, height = round(HIGHEST * self._pixels), round((HIGHEST + LOWEST) * self._pixels)
        argb = create_string_buffer(4 * width * height)
        surface = c.cairo_image_surface_create_for_data(argb, libpango.ARGB32, width, height, 4 * width)
        cairo = c.cairo_create(surface)
        c.cairo_set_source_rgb(cairo, red, green, blue)
        # Run by run: in a whole line, Pango would move them off the baseline to suit the first one's script.
        for x, item, string in self._items():
            c.cairo_move_to(cairo, x / SCALE - left, above)
            c.pango_cairo_show_glyph_string(cairo, item.font, byref(string))
        c.cairo_destroy(cairo)
        c.cairo_surface_destroy(surface)
        return Bitmap(width, height, left, above, argb.raw).trimmed()

    def _items(self) -> list[tuple[int, libpango.Item, libpango.GlyphString]]:
        """Each run after its start, in Pango's units."""
        c, x, found = self._c, 0, []
        cursor = c.pango_layout_get_iter(self._layout)
        while run := c.pango_layout_iter_get_run_readonly(cursor):
            item, string = run.contents.item.contents, run.contents.glyphs.contents
            if item.font:
                found.append((x, item, string))
            x += c.pango_glyph_string_get_width(byref(string))
            c.pango_layout_iter_next_run(cursor)
        c.pango_layout_iter_free(cursor)
        return found


def _prepared(text: str) -> str:
    """Accents join their letters, so that both come from one font.

    Right-to-left words are isolated, or a figure or another name after them would move to their left.
    """
    text = DECOMPOSED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return RTL_WORDS.sub("\u2067\\g<0>\u2069", text)


@lru_cache(maxsize=4096)
def _rgba(argb: int) -> bytes:
    """Cairo's colours are multiplied by their alpha."""
    alpha, *colour = argb.to_bytes(4)
    return bytes([*(min(255, 255 * part // (alpha or 1)) for part in colour), alpha])


@cache
def _context() -> Any:
    c = libpango.load()
    context = c.pango_font_map_create_context(c.pango_cairo_font_map_get_default())
    c.pango_context_set_language(context, c.pango_language_from_string(b"ja"))
    options = c.cairo_font_options_create()
    c.cairo_font_options_set_antialias(options, libpango.ANTIALIAS_GREY)
    c.cairo_font_options_set_hint_style(options, libpango.HINT_SLIGHT)
    c.pango_cairo_context_set_font_options(context, options)
    c.cairo_font_options_destroy(options)
    return context


@cache
def _description(font: str) -> Any:
    """Pango asks for a font by its family and weight. The file need not be an installed one."""
    c, path = libpango.load(), os.fsencode(font)
    description = c.pango_font_description_new()
    if pattern := c.FcFreeTypeQuery(path, 0, None, byref(c_int())):
        weight = c.FcWeightToOpenType(_number(c.FcPatternGetInteger, pattern, b"weight"))
        c.pango_font_description_set_family(description, _string(pattern, b"family") + b",sans-serif")
        c.pango_font_description_set_weight(description, weight)
        c.FcPatternDestroy(pattern)
        c.FcConfigAppFontAddFile(None, path)
        c.pango_fc_font_map_config_changed(c.pango_cairo_font_map_get_default())
    return description


def _face(pattern: int) -> tuple[str, int, bool, bool]:
    c = libpango.load()
    return (
        os.fsdecode(_string(pattern, b"file")),
        _number(c.FcPatternGetInteger, pattern, b"index"),
        bool(_number(c.FcPatternGetBool, pattern, b"color")),
        bool(_number(c.FcPatternGetBool, pattern, b"embolden")),
    )


def _string(pattern: int, key: bytes) -> bytes:
    libpango.load().FcPatternGetString(pattern, key, 0, byref(value := c_char_p()))
    return value.value or b""


def _number(get: Any, pattern: int, key: bytes) -> int:
    get(pattern, key, 0, byref(value := c_int()))
    return value.value
