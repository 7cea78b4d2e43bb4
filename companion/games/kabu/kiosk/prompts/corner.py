"""The part of the prompt that is kept for the keys that end a turn: its right end, or upright its last row.

No key that rolls, deals or trades is ever put there, so a double tap cannot do both.
"""

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect

WIDTH = 122


def split(p: Painter, keys: Rect) -> list[Rect]:
    """The room for other keys, and the corner."""
    return keys.rows(None, TOUCH) if p.portrait else keys.cols(None, WIDTH)


def halves(p: Painter, corner: Rect) -> list[Rect]:
    return corner.grid(2, 2 if p.portrait else 1)


def draw_caption(p: Painter, corner: Rect, caption: str) -> Rect:
    """While no turn can end. Returns the room for a picture."""
    size = max(15, p.smallest)
    if p.portrait:
        width = max(p.width(span, size) for span in map(Span, caption.split("\n"))) + 4
        picture, words = corner.middle(TOUCH + width, TOUCH).cols(TOUCH - 4, None)
    else:
        height = min(68, (size + 2) * len(p.lines(Span(caption), size, corner.w)))
        picture, words = corner.middle(corner.w, 58 + height).rows(None, height)
    p.paragraph(words, caption, 15, theme.MUTED, "centre", leading=1.1)
    return picture
