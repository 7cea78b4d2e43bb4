"""Turns a line of text into glyphs, with Pango. Any thread may call it, and text is never markup.

Pango finds an installed font for each character, joins Arabic, orders right-to-left text and composes emoji.
Lengths are in ems, so a line has the same proportions at every size, on every screen and on paper.
"""

import os
import re
import threading
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from companion.typeset import libpango
from companion.typeset.fonts import Face

EM = 2048  # pixels. Pango rounds to whole ones, which at this size loses nothing.
UNITS = EM * libpango.SCALE  # Pango's, in an em
# So that a line is as wide as its words, and as wide as ReportLab makes it.
FEATURES = b'0 4294967295 font-features "kern=0,liga=0"'
RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RTL_WORDS = re.compile(f"[{RTL}](?:[ \u200c\u200d-]*[{RTL}])*…?")
DECOMPOSED = re.compile(".[\u0300-\u036f\u1160-\u11ff\u3099\u309a]+")

_pango = threading.Lock()  # it is not safe for two threads at once


class Glyph(NamedTuple):
    id: int  # in its font; 0 if no font has the character
    x: float  # from the line's start
    y: float  # down from the baseline


class Source(NamedTuple):
    """The installed font that Pango chose."""

    file: str
    face: int  # which of the fonts in that file
    coloured: bool
    emboldened: bool  # it has no bold, so its outlines are to be thickened
    scaled_font: Any  # Cairo's, at the size `EM`


class Run(NamedTuple):
    """A stretch of a line in one font."""

    source: Source
    glyphs: list[Glyph]


class Line(NamedTuple):
    runs: list[Run]  # from left to right
    width: float

    @property
    def complete(self) -> bool:
        """Whether each character is in some font."""
        return all(glyph.id for run in self.runs for glyph in run.glyphs)


@lru_cache(maxsize=250)  # a line is measured, and then drawn
def shape(face: Face, text: str) -> Line:
    """In `face`, where that has the glyphs."""
    (_, c), data, x, runs = libpango.load(), _prepared(text).encode(errors="replace"), 0, []
    with _pango:
        c.pango_layout_set_text(layout := _layout(face), data, len(data))
        link = c.pango_layout_get_line_readonly(layout, 0).runs
        while link:
            font, string, glyphs = link.data.item.font, link.data.glyphs, []
            for info in string.glyphs[0 : string.count]:
                if info.glyph != libpango.EMPTY_GLYPH:
                    id = 0 if info.glyph & libpango.UNKNOWN_GLYPH else info.glyph
                    glyphs.append(Glyph(id, (x + info.x) / UNITS, info.y / UNITS))
                x += info.width
            if font and glyphs:
                runs.append(Run(_source(font), glyphs))
            link = link.next
    return Line(runs, x / UNITS)


@lru_cache(maxsize=4000)
def width(face: Face, text: str) -> float:
    return shape(face, text).width


def graphemes(text: str) -> list[str]:
    """What a reader takes for single characters: a letter with its accents, or a whole emoji."""
    (ffi, c), data = libpango.load(), text.encode(errors="replace")
    attributes = ffi.new("unsigned[]", len(text) + 1)
    c.pango_get_log_attrs(data, len(data), -1, ffi.NULL, attributes, len(attributes))
    edges = [index for index, flags in enumerate(attributes) if flags & libpango.CURSOR_POSITION]
    return [text[start:end] for start, end in pairwise(edges)]


def _prepared(text: str) -> str:
    """Accents join their letters, so that both come from one font.

    Right-to-left words are isolated, or a figure or another name after them would move to their left.
    """
    text = DECOMPOSED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return RTL_WORDS.sub("\u2067\\g<0>\u2069", text)


@cache
def _layout(face: Face) -> Any:
    """With a font map of its own, which knows the file that `find_font` registered for this face."""
    _, c = libpango.load()
    context = c.pango_font_map_create_context(c.pango_cairo_font_map_new())
    c.pango_context_set_language(context, c.pango_language_from_string(b"ja"))
    layout, description = c.pango_layout_new(context), c.pango_font_description_new()
    c.pango_font_description_set_family(description, face.family + b",sans-serif")
    c.pango_font_description_set_weight(description, face.weight)
    c.pango_font_description_set_absolute_size(description, UNITS)
    c.pango_layout_set_font_description(layout, description)
    c.pango_layout_set_attributes(layout, c.pango_attr_list_from_string(FEATURES))
    c.pango_layout_set_auto_dir(layout, False)  # a sentence may start with an Arabic name
    c.pango_layout_set_single_paragraph_mode(layout, True)
    return layout


@cache
def _source(font: Any) -> Source:
    _, c = libpango.load()
    pattern = c.pango_fc_font_get_pattern(c.g_object_ref(font))  # kept, so that no other gets its address
    index, coloured, bold = (libpango.number_of(pattern, key) for key in (b"index", b"color", b"embolden"))
    file = os.fsdecode(libpango.string_of(pattern, b"file"))
    return Source(file, index, bool(coloured), bool(bold), c.pango_cairo_font_get_scaled_font(font))
