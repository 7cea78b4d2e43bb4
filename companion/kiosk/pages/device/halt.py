"""A fault that stops the start, for an appliance: its owners have no terminal to read it in."""

from kivy.base import runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.core import Message
from companion.kiosk.render import theme
from companion.kiosk.render.lettering import find_font
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.stage import Stage
from companion.text import LANGUAGES, Words

SECONDS = 60  # less than the 90 that systemd waits for a start


class Halt(Widget):  # type: ignore[misc]
    """In both languages, since there is no Table to run the kiosk's pages on."""

    def __init__(self, fault: Message, font: str | None) -> None:
        super().__init__()
        self._fault, self._font = fault, find_font(font)
        self._stage = Stage(self)
        self.bind(size=self._repaint)

    def _repaint(self, *_: object) -> None:
        p = self.painter = Painter(int(self.width), int(self.height), self._font)
        languages = LANGUAGES
        for cell, lang in zip(p.area.inset(6).grid(len(languages), 1, gap=8), languages, strict=True):
            w = Words(lang)
            p.box(cell, theme.PANEL)
            title, fault, hint = cell.inset(16, 10).rows(36, None, 100 if p.portrait else 56, gap=4)
            p.text(title, w("halt.title"), 22, theme.BAD, bold=True)
            p.paragraph(fault, w.say(self._fault), 18, leading=1.4)
            p.paragraph(hint, w("halt.hint"), 16, theme.MUTED, leading=1.4)
        self._stage.show(p)

    def on_touch_down(self, _: object) -> None:
        stopTouchApp()


def show_halt(fault: Message, font: str | None) -> None:
    """Until a touch, or for a minute. The app then ends, and systemd starts it again."""
    Window.clearcolor = theme.NIGHT
    Clock.schedule_once(lambda _: stopTouchApp(), SECONDS)
    runTouchApp(Halt(fault, font))
