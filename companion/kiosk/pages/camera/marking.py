"""Marking the tray, with a tap on each of two opposite corners."""

from functools import partial

from companion.core import Refusal
from companion.kiosk.pages.camera.view import LivePage
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host

SMALLEST = 0.15  # of the picture's width and height


class MarkingPage(LivePage):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._corner: tuple[float, float] | None = None

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self.w("camera.mark.title"))
        hint, picture = body.rows(64 if p.portrait else 30, None)
        step = "second" if self._corner else "first"
        p.paragraph(hint, self.w(f"camera.mark.{step}"), 18, theme.GOLD, "centre")
        if not (place := self.draw_live(p, picture)):
            return
        p.touch(place, "picture", partial(self._tapped, place))
        if self._corner:
            x, y = place.x + self._corner[0] * place.w, place.y + self._corner[1] * place.h
            p.box(Rect(x - 1, place.y, 2, place.h), theme.GOLD, 0)
            p.box(Rect(place.x, y - 1, place.w, 2), theme.GOLD, 0)
            p.disc(x, y, 7, theme.GOLD)

    def _tapped(self, place: Rect) -> None:
        x, y = self.host.device.taps.spot
        first, corner = self._corner, ((x - place.x) / place.w, (y - place.y) / place.h)
        self._corner = None if first else corner
        if first:
            (left, right), (top, bottom) = (sorted(pair) for pair in zip(first, corner, strict=True))
            if min(right - left, bottom - top) < SMALLEST:
                raise Refusal("camera.mark.too_small")
            self.camera.mark(left, top, right, bottom)
            self.host.back()
