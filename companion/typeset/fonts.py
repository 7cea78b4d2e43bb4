"""Finds the system's Japanese fonts, for the kiosk and the print kit."""

from collections.abc import Iterator
from pathlib import Path

FONT_PACKAGE = "fonts-morisawa-bizud-gothic"
PANGO_PACKAGE = "libpangocairo-1.0-0"
# The fonts for other scripts that scripts/run.packages brings, each with a sample of what it adds.
FALLBACK_PACKAGES = {
    "fonts-dejavu-core": "ứمש",
    "fonts-wqy-microhei": "민张",
    "fonts-noto-color-emoji": "🦊",
    "fonts-lohit-deva": "क",
    "fonts-tlwg-loma-ttf": "ก",
}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
JAPANESE_FONTS = (
    ("BIZUDPGothic-Regular.ttf", "BIZUDPGothic-Bold.ttf"),
    ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"),
    ("ipagp.ttf", "ipagp.ttf"),
)


def japanese_fonts() -> Iterator[tuple[str, str]]:
    """The regular and the bold file of each one installed, best first."""
    for regular, bold in JAPANESE_FONTS:
        for folder in FONT_FOLDERS:
            if path := next(Path(folder).expanduser().rglob(regular), None):
                yield str(path), str(path.with_name(bold) if path.with_name(bold).exists() else path)
