"""The C declarations of Cairo, and of the FreeType that it links to. They are installed with Pango.

Pycairo has no wheels for Linux, so it would need a compiler on the Pi.
"""

from ctypes import Structure, c_char_p, c_double, c_int, c_long, c_ulong, c_void_p
from functools import cache
from typing import Any

from companion.typeset.clibrary import load_library

LIBRARY = "libcairo.so.2"
ARGB32, WINDING, EVEN_ODD, ROUND_JOIN, HINT_NONE, HINT_METRICS_OFF = 0, 0, 1, 1, 1, 1
Matrix = TextExtents = c_double * 6
X_ADVANCE = 4  # in a TextExtents


class Glyph(Structure):
    _fields_ = [("index", c_ulong), ("x", c_double), ("y", c_double)]


def _on_context(*arguments: Any) -> tuple[Any, ...]:
    return (None, c_void_p, *arguments)


# Each function's result, and then its arguments.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "FT_Init_FreeType": (c_int, c_void_p),
    "FT_New_Face": (c_int, c_void_p, c_char_p, c_long, c_void_p),
    "cairo_append_path": _on_context(c_void_p),
    "cairo_arc": _on_context(*[c_double] * 5),
    "cairo_clip": _on_context(),
    "cairo_close_path": _on_context(),
    "cairo_copy_path": (c_void_p, c_void_p),
    "cairo_create": (c_void_p, c_void_p),
    "cairo_curve_to": _on_context(*[c_double] * 6),
    "cairo_destroy": _on_context(),
    "cairo_fill_preserve": _on_context(),
    "cairo_font_options_create": (c_void_p,),
    "cairo_font_options_destroy": (None, c_void_p),
    "cairo_font_options_set_hint_metrics": (None, c_void_p, c_int),
    "cairo_font_options_set_hint_style": (None, c_void_p, c_int),
    "cairo_ft_font_face_create_for_ft_face": (c_void_p, c_void_p, c_int),
    "cairo_glyph_free": (None, c_void_p),
    "cairo_image_surface_create": (c_void_p, c_int, c_int, c_int),
    "cairo_image_surface_create_for_data": (c_void_p, c_void_p, c_int, c_int, c_int, c_int),
    "cairo_line_to": _on_context(c_double, c_double),
    "cairo_move_to": _on_context(c_double, c_double),
    "cairo_new_path": _on_context(),
    "cairo_new_sub_path": _on_context(),
    "cairo_paint": _on_context(),
    "cairo_rectangle": _on_context(*[c_double] * 4),
    "cairo_restore": _on_context(),
    "cairo_rotate": _on_context(c_double),
    "cairo_save": _on_context(),
    "cairo_scale": _on_context(c_double, c_double),
    "cairo_scaled_font_create": (c_void_p, *[c_void_p] * 4),
    "cairo_scaled_font_text_extents": (None, c_void_p, c_char_p, c_void_p),
    "cairo_scaled_font_text_to_glyphs": (
        c_int,
        c_void_p,
        c_double,
        c_double,
        c_char_p,
        c_int,
        *[c_void_p] * 5,
    ),
    "cairo_set_fill_rule": _on_context(c_int),
    "cairo_set_line_join": _on_context(c_int),
    "cairo_set_line_width": _on_context(c_double),
    "cairo_set_scaled_font": _on_context(c_void_p),
    "cairo_set_source_rgb": _on_context(*[c_double] * 3),
    "cairo_set_source_surface": _on_context(c_void_p, c_double, c_double),
    "cairo_stroke_preserve": _on_context(),
    "cairo_surface_destroy": (None, c_void_p),
    "cairo_text_path": _on_context(c_char_p),
    "cairo_translate": _on_context(c_double, c_double),
}


@cache
def load() -> Any:
    """None if it is not installed."""
    return load_library(LIBRARY, SIGNATURES)
