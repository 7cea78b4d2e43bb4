"""The main font: the one that scripts/run.packages installs, or the file that the settings name."""

import os
from pathlib import Path
from typing import NamedTuple

from companion.core import Refusal
from companion.typeset import libpango

FONT_PACKAGE = "fonts-morisawa-bizud-gothic"
FONT_FILES = ("BIZUDPGothic-Regular.ttf", "BIZUDPGothic-Bold.ttf")
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
# The fonts for other characters that scripts/run.packages brings, each with a sample of what it adds.
FALLBACK_PACKAGES = {
    "fonts-vlgothic": "𠮷",
    "fonts-dejavu-core": "ứمש",
    "fonts-wqy-microhei": "민张",
    "fonts-noto-color-emoji": "🦊",
    "fonts-lohit-deva": "क",
    "fonts-tlwg-loma-ttf": "ก",
}


class Face(NamedTuple):
    """One weight of a font, as Pango is asked for it."""

    family: bytes
    weight: int


class Font(NamedTuple):
    regular: Face
    bold: Face

    def face(self, bold: bool) -> Face:
        return self.bold if bold else self.regular


STANDARD = Font(Face(b"BIZ UDPGothic", 400), Face(b"BIZ UDPGothic", 700))


def standard_files() -> list[str]:
    """The regular one, and the bold one."""
    for folder in FONT_FOLDERS:
        if path := next(Path(folder).expanduser().rglob(FONT_FILES[0]), None):
            return [str(path.with_name(name)) for name in FONT_FILES]
    raise Refusal("typeset.no_font", package=FONT_PACKAGE)


def find_font(asked: str | None) -> Font:
    """Checks that text can be drawn in it. The file `asked` for need not be an installed one."""
    if asked:
        if not (face := _register(asked)):
            raise Refusal("typeset.bad_font", path=asked)
        return Font(face, face)
    for file in standard_files():
        if not _register(file):
            raise Refusal("typeset.damaged_font", path=file, package=FONT_PACKAGE)
    return STANDARD


def _register(file: str) -> Face | None:
    (ffi, c), path = libpango.load(), os.fsencode(file)
    pattern = os.path.isfile(file) and c.FcFreeTypeQuery(path, 0, ffi.NULL, ffi.new("int *"))  # noqa: PTH113
    if not pattern:
        return None
    c.FcConfigAppFontAddFile(ffi.NULL, path)
    weight = c.FcWeightToOpenType(libpango.number_of(pattern, b"weight"))
    return Face(libpango.string_of(pattern, b"family"), weight)
