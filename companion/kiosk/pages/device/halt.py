"""A fault that stops the start, for an appliance: its owners have no terminal to read it in."""

from typing import Any

from kivy.base import runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.core import Message, Refusal
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.stage import Stage
from companion.text import LANGUAGES, Words
from companion.typeset import libpango
from companion.typeset.fonts import STANDARD, Font, find_font

SECONDS = 60  # less than the 90 that systemd waits for a start


class Halt(Widget):  # type: ignore[misc]
    """In both languages, since there is no Table to run the kiosk's pages on."""

    def __init__(self, fault: Message, font: Font) -> None:
        super().__init__()
        self._fault, self._font = fault, font
        self._stage = Stage(self)
        self.bind(size=self._repaint)

    def _repaint(self, *_: object) -> None:
        p = self.painter = Painter(int(self.width), int(self.height), self._font)
        for cell, lang in zip(p.area.inset(6).grid(len(LANGUAGES), 1, gap=8), LANGUAGES, strict=True):
            w = Words(lang)
            p.box(cell, theme.PANEL)
            title, fault, hint = cell.inset(16, 10).rows(36, None, 100 if p.portrait else 56, gap=4)
            p.text(title, w("halt.title"), 22, theme.BAD, bold=True)
            p.paragraph(fault, w.say(self._fault), 18, leading=1.4)
            p.paragraph(hint, w("halt.hint"), 16, theme.MUTED, leading=1.4)
        self._stage.show(p)


class PlainHalt(Label):  # type: ignore[misc]
    """For when Pango is what is missing. Kivy's own font has only English."""

    def __init__(self, fault: Message) -> None:
        w = Words("en")
        text = "\n\n".join([w("halt.title"), w.say(fault), w("halt.hint")])
        super().__init__(text=text, font_size=20, padding=24, valign="middle")
        self.bind(size=self.setter("text_size"))


def halt_screen(fault: Message, font: str | None) -> Any:
    try:
        libpango.load()
        screen = Halt(fault, _usable(font))
    except Refusal:
        screen = PlainHalt(fault)
    screen.bind(on_touch_down=lambda *_: stopTouchApp())
    return screen


def _usable(font: str | None) -> Font:
    try:
        return find_font(font)
    except Refusal:
        return STANDARD  # if that is missing too, Pango uses whichever fonts it finds


def show_halt(fault: Message, font: str | None) -> None:
    """Until a touch, or for a minute. The app then ends, and systemd starts it again."""
    Window.clearcolor = theme.NIGHT
    Clock.schedule_once(lambda _: stopTouchApp(), SECONDS)
    runTouchApp(halt_screen(fault, font))
