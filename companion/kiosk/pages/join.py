"""The QR code, and which seats have a phone. On the hotspot, the code for its Wi-Fi comes first."""

from functools import lru_cache, partial
from typing import Any

from kivy.graphics.texture import Texture

from companion.kiosk import theme
from companion.kiosk.device.interfaces import Wifi
from companion.kiosk.paint import CHOSEN, PLAIN, PRIMARY, Painter
from companion.kiosk.rect import TOUCH, Rect
from companion.kiosk.screen import Screen
from companion.table.commands import Admit, Free, RenewKey


class JoinPage(Screen):
    _step = "wifi"

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, url = self.host, self.w, self.host.services.join_url
        renew, body = self.page(p, area, w("join.title"), spare=170)
        p.key(renew, "renew", w("join.renew"), partial(host.send, RenewKey()), w("join.renew_sub"), size=16)
        main, address = body.rows(None, 44 if p.portrait else 28)
        code, side = main.rows(None, 348, gap=8) if p.portrait else main.grid(2, gap=12)
        hotspot = host.services.machine.hotspot
        fault = w.say(hotspot.fault) if hotspot and hotspot.fault else ""
        if hotspot and (wifi := hotspot.wifi):
            steps, code = code.rows(TOUCH, None, gap=6)
            self._steps(p, steps)
            if self._step == "wifi":
                _draw_code(p, code, wifi.code)
                self._wifi(p, side, wifi)
                return
        if url:
            _draw_code(p, code, url)
            p.paragraph(address, url.replace("?", "\n?") if p.portrait else url, 18, align="centre")
        else:
            p.box(code, theme.PANEL)
            why = fault or w("hotspot.waiting" if hotspot and hotspot.mode != "off" else "join.no_network")
            p.paragraph(code.inset(20), why, 19, align="centre", leading=1.4)
        self._seats(p, side, fault if url else "")

    def _steps(self, p: Painter, rect: Rect) -> None:
        for cell, step in zip(rect.grid(2), ("wifi", "join"), strict=True):
            look = CHOSEN if step == self._step else PLAIN
            p.key(cell, f"step.{step}", self.w(f"hotspot.step_{step}"), partial(self._turn, step), look=look)

    def _turn(self, step: str) -> None:
        self._step = step

    def _wifi(self, p: Painter, rect: Rect, wifi: Wifi) -> None:
        hint, name, password, onward = rect.rows(None, 64, 64, 56, gap=8)
        p.paragraph(hint, self.w("hotspot.hint"), 17, leading=1.4)
        for row, label, value in ((name, "name", wifi.name), (password, "password", wifi.password)):
            p.box(row, theme.PANEL)
            top, bottom = row.inset(12, 6).rows(18, None, gap=0)
            p.text(top, self.w(f"hotspot.{label}"), 14, theme.MUTED)
            p.paragraph(bottom, value, 24, bold=True)
        p.key(onward, "next", self.w("hotspot.next"), partial(self._turn, "join"), look=PRIMARY)

    def _seats(self, p: Painter, rect: Rect, fault: str) -> None:
        host, w, players = self.host, self.w, self.play.setup.players
        hint, *rows, _ = rect.rows(64, *[52] * len(players), None)
        p.paragraph(hint, fault or w("join.hint"), 16, theme.BAD if fault else theme.MUTED)
        for seat, row in enumerate(rows):
            name, phone = row.cols(None, 140)
            p.box(name, theme.PANEL)
            p.text(name.inset(12, 0), self.seat(seat), 18)
            if seat in host.snapshot.seating.phones:
                p.key(
                    phone,
                    f"free.{seat}",
                    w("join.free"),
                    partial(host.send, Free(seat)),
                    w("join.has_phone"),
                    size=16,
                )
            else:
                p.key(
                    phone,
                    f"free.{seat}",
                    w("players.computer" if seat in self.play.computers else "join.no_phone"),
                    None,
                    size=15,
                )


def draw_request(screen: Screen, p: Painter) -> None:
    """Over any screen: a phone asks for a seat that needs Allow."""
    host, w = screen.host, screen.w
    seat, token = next(iter(host.snapshot.seating.asking.items()))
    rect = Rect(0, 58, p.area.w, TOUCH + 16).middle(min(640, p.area.w - 12), TOUCH + 16)
    p.box(rect.inset(-3), theme.NIGHT, 13)
    p.box(rect, theme.PANEL, 10, border=theme.GOLD)
    p.touch(rect, "request", lambda: None)  # covers the keys beneath
    question, refuse, allow = rect.inset(8).cols(None, 84, 100, gap=6)
    p.paragraph(question.inset(6, 0), w.say(host.snapshot.request(seat)), 17)
    p.key(refuse, "refuse", w("join.refuse"), partial(host.send, Admit(seat, token, allow=False)), size=16)
    p.key(allow, "allow", w("join.allow"), partial(host.send, Admit(seat, token, allow=True)), look=PRIMARY)


def _draw_code(p: Painter, rect: Rect, text: str) -> None:
    texture = _qr(text)
    side = min(rect.w, rect.h) * p.unit // texture.width * texture.width / p.unit  # whole pixels
    p.image(rect.middle(side, side), texture)


@lru_cache(maxsize=2)
def _qr(text: str) -> Any:
    import qrcode

    code = qrcode.QRCode(border=4)
    code.add_data(text)
    modules = code.get_matrix()
    texture = Texture.create(size=(len(modules), len(modules)), colorfmt="rgba")
    texture.mag_filter = "nearest"
    pixels = (b"\0\0\0\xff" if dark else b"\xff" * 4 for row in reversed(modules) for dark in row)
    texture.blit_buffer(b"".join(pixels), colorfmt="rgba")
    return texture
