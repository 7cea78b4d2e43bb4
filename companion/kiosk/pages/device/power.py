"""Shutting down. It asks first, because only the plug can undo it."""

from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen


class PowerPage(Screen):
    _asked = False

    def draw(self, p: Painter, area: Rect) -> None:
        w, fault = self.w, self.host.services.machine.power_fault
        if self._asked and not fault:
            p.paragraph(
                area.middle(min(area.w - 40, 600), 240), w("power.going"), 24, align="centre", leading=1.5
            )
            return
        _, body = self.page(p, area, w("power.title"))
        words, key = body.middle(min(body.w - 20, 600), 280).rows(None, 72, gap=20)
        if self._asked and fault:
            p.paragraph(words, w("power.failed", fault=fault), 20, theme.BAD, "centre", leading=1.5)
        else:
            p.paragraph(words, w("power.question"), 22, align="centre", leading=1.5)
        p.key(key.middle(300, key.h), "shut_down", w("power.now"), self._shut_down, look=PRIMARY, size=22)

    def _shut_down(self) -> None:
        self._asked = True
        self.host.services.machine.shut_down()
