"""A row that switches a port or a part of the pad."""

from companion.kiosk import theme
from companion.kiosk.paint import Painter, Press
from companion.kiosk.rect import Rect


def draw_switch(p: Painter, rect: Rect, name: str, on: bool, press: Press) -> Rect:
    """Returns the room for its words."""
    p.box(rect, theme.KEY if on else theme.PANEL)
    words, switch = rect.inset(12, 2).cols(None, 44, gap=10)
    track = switch.middle(44, 24)
    p.box(track, theme.GOLD if on else theme.LINE, 12)
    p.disc(track.x + (32 if on else 12), track.centre[1], 9, theme.INK if on else theme.MUTED)
    p.touch(rect, name, press)
    return words.middle(words.w, 44)
