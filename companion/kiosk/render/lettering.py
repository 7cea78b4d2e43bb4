"""Import this from companion.typeset.fonts."""

from companion.typeset.fonts import find_font as find_font
