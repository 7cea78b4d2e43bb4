"""The C declarations of Pango, and of the Cairo and fontconfig that it links to.

PyGObject has no wheels, so it would need a compiler on the Pi.
"""

from ctypes import POINTER, Structure, c_char_p, c_double, c_int, c_uint32, c_void_p
from functools import cache
from typing import Any

from companion.typeset.clibrary import load_library

LIBRARY = "libpangocairo-1.0.so.0"
SCALE = 1024  # Pango's units in a pixel
EMPTY_GLYPH, UNKNOWN_GLYPH = 0x0FFFFFFF, 0x10000000
CURSOR_POSITION = 1 << 4  # in a PangoLogAttr
ARGB32, ANTIALIAS_GREY, HINT_SLIGHT = 0, 2, 2


class Rectangle(Structure):
    _fields_ = [("x", c_int), ("y", c_int), ("width", c_int), ("height", c_int)]


class GlyphInfo(Structure):
    _fields_ = [("glyph", c_uint32), ("width", c_int), ("x", c_int), ("y", c_int), ("attributes", c_uint32)]


# Only ever read through a pointer, so the fields after the last one used are left out.
class GlyphString(Structure):
    _fields_ = [("count", c_int), ("glyphs", POINTER(GlyphInfo))]


class Item(Structure):
    _fields_ = [
        ("offset", c_int),
        ("length", c_int),
        ("characters", c_int),
        ("engines", c_void_p * 2),
        ("font", c_void_p),
    ]


class GlyphItem(Structure):
    _fields_ = [("item", POINTER(Item)), ("glyphs", POINTER(GlyphString))]


# Each function's result, and then its arguments.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "FcConfigAppFontAddFile": (c_int, c_void_p, c_char_p),
    "FcFreeTypeQuery": (c_void_p, c_char_p, c_int, c_void_p, c_void_p),
    "FcPatternDestroy": (None, c_void_p),
    "FcPatternGetBool": (c_int, c_void_p, c_char_p, c_int, c_void_p),
    "FcPatternGetInteger": (c_int, c_void_p, c_char_p, c_int, c_void_p),
    "FcPatternGetString": (c_int, c_void_p, c_char_p, c_int, c_void_p),
    "FcWeightToOpenType": (c_int, c_int),
    "cairo_create": (c_void_p, c_void_p),
    "cairo_destroy": (None, c_void_p),
    "cairo_font_options_create": (c_void_p,),
    "cairo_font_options_destroy": (None, c_void_p),
    "cairo_font_options_set_antialias": (None, c_void_p, c_int),
    "cairo_font_options_set_hint_style": (None, c_void_p, c_int),
    "cairo_image_surface_create_for_data": (c_void_p, c_void_p, c_int, c_int, c_int, c_int),
    "cairo_move_to": (None, c_void_p, c_double, c_double),
    "cairo_set_source_rgb": (None, c_void_p, c_double, c_double, c_double),
    "cairo_surface_destroy": (None, c_void_p),
    "g_object_unref": (None, c_void_p),
    "pango_cairo_context_set_font_options": (None, c_void_p, c_void_p),
    "pango_cairo_font_map_get_default": (c_void_p,),
    "pango_cairo_show_glyph_string": (None, c_void_p, c_void_p, c_void_p),
    "pango_context_set_language": (None, c_void_p, c_void_p),
    "pango_fc_font_get_pattern": (c_void_p, c_void_p),
    "pango_fc_font_map_config_changed": (None, c_void_p),
    "pango_font_description_new": (c_void_p,),
    "pango_font_description_set_absolute_size": (None, c_void_p, c_double),
    "pango_font_description_set_family": (None, c_void_p, c_char_p),
    "pango_font_description_set_weight": (None, c_void_p, c_int),
    "pango_font_map_create_context": (c_void_p, c_void_p),
    "pango_get_log_attrs": (None, c_char_p, c_int, c_int, c_void_p, c_void_p, c_int),
    "pango_glyph_string_get_width": (c_int, c_void_p),
    "pango_language_from_string": (c_void_p, c_char_p),
    "pango_layout_get_iter": (c_void_p, c_void_p),
    "pango_layout_get_pixel_extents": (None, c_void_p, c_void_p, c_void_p),
    "pango_layout_get_unknown_glyphs_count": (c_int, c_void_p),
    "pango_layout_iter_free": (None, c_void_p),
    "pango_layout_iter_get_run_readonly": (POINTER(GlyphItem), c_void_p),
    "pango_layout_iter_next_run": (c_int, c_void_p),
    "pango_layout_new": (c_void_p, c_void_p),
    "pango_layout_set_auto_dir": (None, c_void_p, c_int),
    "pango_layout_set_font_description": (None, c_void_p, c_void_p),
    "pango_layout_set_single_paragraph_mode": (None, c_void_p, c_int),
    "pango_layout_set_text": (None, c_void_p, c_char_p, c_int),
}


@cache
def load() -> Any:
    """None if it is not installed, or is older than 1.48."""
    return load_library(LIBRARY, SIGNATURES)
