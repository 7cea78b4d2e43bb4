"""A notice that floats over the screen for a moment, and takes no tap."""

from typing import NamedTuple

from companion.core import Message
from companion.kiosk import theme
from companion.kiosk.paint import Painter, Span
from companion.kiosk.rect import Rect
from companion.text import Words

SECONDS = 5


class Toast(NamedTuple):
    message: Message
    warning: bool
    until: float

    def draw(self, p: Painter, words: Words) -> None:
        text, widest = words.say(self.message), p.area.w - 40
        width = p.width(Span(text), 17) + 32
        rect = Rect(0, 58, p.area.w, 40 if width <= widest else 64).middle(min(width, widest), 64)
        p.box(rect.inset(-2), theme.NIGHT, 12)
        p.box(rect, theme.ALARM if self.warning else theme.TEXT, 10)
        p.paragraph(rect.inset(12, 3), text, 17, theme.TEXT if self.warning else theme.INK, "centre")
