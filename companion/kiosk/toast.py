"""A notice that floats over the screen for a moment, and takes no tap."""

from typing import NamedTuple

from companion.core import Message
from companion.kiosk.render import theme
from companion.kiosk.render.painter import LEADING, Painter, Span
from companion.kiosk.render.rect import Rect
from companion.text import Words

SECONDS = 5
SIZE = 18
MOST_LINES = 4  # a longer notice is set smaller


class Toast(NamedTuple):
    message: Message
    warning: bool
    until: float

    def draw(self, p: Painter, words: Words) -> None:
        text = words.say(self.message)
        lines = p.lines(Span(text), SIZE, p.area.w - 72)
        width = max(p.width(Span(line), SIZE) for line in lines) + 32
        height = min(len(lines), MOST_LINES) * SIZE * LEADING + 18
        rect = Rect(0, 58, p.area.w, height).middle(min(width, p.area.w - 40), height)
        p.box(rect.inset(-2), theme.NIGHT, 12)
        p.box(rect, theme.ALARM if self.warning else theme.TEXT, 10)
        p.paragraph(rect.inset(12, 3), text, SIZE, theme.TEXT if self.warning else theme.INK, "centre")
