"""Choosing the serial ports to listen to."""

from functools import partial
from typing import TYPE_CHECKING

from companion.kiosk.board.pads import Pager, draw_switch
from companion.kiosk.pages.dice.status import Status
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.settings import Serial
from companion.text import printable

if TYPE_CHECKING:  # it loads pyserial
    from companion.dice.serial.ports import PortChoice

MODES: tuple[Serial, ...] = ("auto", "none")


class SerialPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._wired = host.services.wired
        self._pager = Pager()

    def opened(self) -> None:
        self._wired.search(True)

    def closed(self) -> None:
        self._wired.search(False)

    def draw(self, p: Painter, area: Rect) -> None:
        w, choices = self.w, self._wired.choices
        _, body = self.page(p, area, w("dice.serial.title"))
        modes, hint, ports = body.rows(84 if p.portrait else 72, 70 if p.portrait else 50, None)
        for cell, mode in zip(modes.grid(2, gap=8), MODES, strict=True):
            look = CHOSEN if mode == (self._wired.serial or "none") else PLAIN
            label, sub = w(f"dice.serial.{mode}"), w(f"dice.serial.{mode}_sub")
            p.key(cell, f"serial.{mode}", label, partial(self._choose, mode), sub, look, 20)
        p.paragraph(hint.inset(6, 0), w("dice.serial.hint"), 16, theme.MUTED)
        if not choices:
            p.box(ports, theme.PANEL, 10)
            p.paragraph(ports.inset(24), w("dice.serial.empty"), 19, align="centre")
            return
        for cell, choice in self._pager.cells(p, ports, choices, 1, tallest=68, shortest=60):
            self._port(p, cell, choice)

    @property
    def _chosen(self) -> tuple[str, ...]:
        """Pads that were found count too, so that adding a port does not drop them."""
        if (serial := self._wired.serial) == "auto":
            return tuple(choice.path for choice in self._wired.choices if choice.automatic)
        return () if serial == "none" else serial

    def _port(self, p: Painter, rect: Rect, choice: "PortChoice") -> None:
        w, chosen = self.w, self._chosen
        on = choice.path in chosen
        after = tuple(path for path in chosen if path != choice.path) if on else (*chosen, choice.path)
        room = draw_switch(p, rect, f"port.{choice.path}", on, partial(self._choose, after or "none"))
        source = next((each for each in self.host.services.router.sources if each.id == choice.source), None)
        status = Status("serial", printable(choice.name), source)
        words, last = room.cols(None, 44)
        name, about = words.rows(24, None, gap=0)
        p.text(name, [Span(status.name, bold=True, gives_way=True)], 18)
        where = printable(choice.device) if choice.device else w("dice.serial.unplugged")
        p.text(about, [Span(*status.state(w)), Span(f"   {where}", theme.MUTED, gives_way=True)], 14)
        status.draw_reading(p, last, w)

    def _choose(self, serial: Serial) -> None:
        self._wired.choose_serial(serial)
        self.host.device.files.save_setting("serial", serial)
