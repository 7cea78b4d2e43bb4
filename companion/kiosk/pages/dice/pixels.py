"""Choosing the table's own Pixels die from those within reach."""

from functools import partial

from companion.dice.pixels.messages import Advert
from companion.kiosk.board.pads import Pager
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.text import printable


class PixelsPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pixels = host.services.pixels
        self._pager = Pager()

    def opened(self) -> None:
        self._pixels.search(True)

    def closed(self) -> None:
        self._pixels.search(False)

    def draw(self, p: Painter, area: Rect) -> None:
        w, chosen, nearby, fault = self.w, self._pixels.chosen, self._pixels.nearby, self._pixels.fault
        forget, body = self.page(p, area, w("dice.pixels.page"), spare=150)
        if chosen:
            p.key(forget, "forget", w("dice.pixels.forget"), partial(self._choose, None), chosen, size=16)
        hint, dice = body.rows(64, None)
        p.paragraph(hint.inset(6, 0), w("dice.pixels.hint"), 16, theme.MUTED)
        if fault or not nearby:
            p.box(dice, theme.PANEL, 10)
            p.paragraph(
                dice.inset(24), w.say(fault) if fault else w("dice.pixels.searching"), 19, align="centre"
            )
            return
        for cell, die in self._pager.cells(p, dice, nearby, 1 if p.portrait else 2, tallest=76):
            look = PRIMARY if die.moving else CHOSEN if die.id == chosen else PLAIN
            press = None if die.d12 is False else partial(self._choose, die.id)
            name = [Span(printable(die.name), bold=True, gives_way=True)]
            p.key(cell, f"die.{die.id}", name, press, self._about(die), look, 20)

    def _about(self, die: Advert) -> str:
        if die.d12 is False:
            return f"{die.id} · {self.w('dice.pixels.not_d12')}"
        if die.face is None:
            return die.id
        key = "dice.pixels.moving" if die.moving else "dice.pixels.resting"
        return self.w(key, die=die.id, face=die.face, battery=die.battery)

    def _choose(self, die: str | None) -> None:
        self._pixels.choose(die)
        self.host.device.files.save_setting("pixels.die", die or "none")
        self.host.back()
