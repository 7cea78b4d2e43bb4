"""The few declarations that we need of Pango, and of the fontconfig that it links to.

PyGObject has no wheels, so it would need a compiler on the Pi.
"""

from functools import cache
from typing import Any

from companion.core import Refusal

LIBRARY, PACKAGE = "libpangocairo-1.0.so.0", "libpangocairo-1.0-0"
SCALE = 1024  # Pango's units in a pixel
EMPTY_GLYPH, UNKNOWN_GLYPH = 0x0FFFFFFF, 0x10000000
CURSOR_POSITION = 1 << 4  # in a PangoLogAttr

# A struct that is only read through a pointer ends at the last field that we use.
DECLARATIONS = """
typedef struct { unsigned glyph; int width, x, y; unsigned attributes; } GlyphInfo;
typedef struct { int count; GlyphInfo *glyphs; } GlyphString;
typedef struct { int offset, length, characters; void *engines[2], *font; } Item;
typedef struct { Item *item; GlyphString *glyphs; } GlyphItem;
typedef struct Runs { GlyphItem *data; struct Runs *next; } Runs;
typedef struct { void *layout; int start, length; Runs *runs; } LayoutLine;

int FcConfigAppFontAddFile(void *config, char *file);
void *FcFreeTypeQuery(char *file, unsigned index, void *blanks, int *count);
int FcPatternGetBool(void *pattern, char *key, int index, int *value);
int FcPatternGetInteger(void *pattern, char *key, int index, int *value);
int FcPatternGetString(void *pattern, char *key, int index, char **value);
int FcWeightToOpenType(int weight);
void *g_object_ref(void *object);
void *pango_attr_list_from_string(char *text);
void *pango_cairo_font_get_scaled_font(void *font);
void *pango_cairo_font_map_new(void);
void pango_context_set_language(void *context, void *language);
void *pango_fc_font_get_pattern(void *font);
void *pango_font_description_new(void);
void pango_font_description_set_absolute_size(void *description, double size);
void pango_font_description_set_family(void *description, char *family);
void pango_font_description_set_weight(void *description, int weight);
void *pango_font_map_create_context(void *map);
void pango_get_log_attrs(char *text, int bytes, int level, void *language, unsigned *attributes, int count);
void *pango_language_from_string(char *language);
LayoutLine *pango_layout_get_line_readonly(void *layout, int line);
void *pango_layout_new(void *context);
void pango_layout_set_attributes(void *layout, void *attributes);
void pango_layout_set_auto_dir(void *layout, int on);
void pango_layout_set_font_description(void *layout, void *description);
void pango_layout_set_single_paragraph_mode(void *layout, int on);
void pango_layout_set_text(void *layout, char *text, int bytes);
"""


@cache
def load() -> tuple[Any, Any]:
    """cffi's interface, and the library. Debian installs Cairo with it."""
    from cffi import FFI

    ffi = FFI()
    ffi.cdef(DECLARATIONS)
    try:
        return ffi, ffi.dlopen(LIBRARY)
    except OSError:
        raise Refusal("typeset.no_pango", package=PACKAGE) from None


def string_of(pattern: Any, key: bytes) -> bytes:
    """One of the things that fontconfig knows of a font."""
    ffi, c = load()
    c.FcPatternGetString(pattern, key, 0, value := ffi.new("char **"))
    return bytes(ffi.string(value[0])) if value[0] else b""


def number_of(pattern: Any, key: bytes) -> int:
    """A flag is 0 or 1."""
    ffi, c = load()
    if c.FcPatternGetInteger(pattern, key, 0, value := ffi.new("int *")):
        c.FcPatternGetBool(pattern, key, 0, value)
    return int(value[0])
