"""The QR codes that a phone scans. On the hotspot, the code for its Wi-Fi comes first."""

from functools import lru_cache, partial
from typing import Any

from kivy.graphics.texture import Texture

from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Screen
from companion.system.hotspot import Wifi

MOST_NETWORKS = 6  # that are offered


class Codes(Screen):
    """A part of a page."""

    _step = "wifi"

    @property
    def wifi(self) -> Wifi | None:
        """While the code is for the hotspot's address."""
        machine = self.host.services.machine
        elsewhere = any(
            each.address == machine.addresses.current and each.kind != "hotspot"
            for each in machine.addresses.networks
        )
        return machine.hotspot.wifi if machine.hotspot and not elsewhere else None

    @property
    def shown_wifi(self) -> Wifi | None:
        return self.wifi if self._step == "wifi" else None

    @property
    def fault(self) -> str:
        hotspot = self.host.services.machine.hotspot
        return self.w.say(hotspot.fault) if hotspot and hotspot.fault else ""

    def draw(self, p: Painter, area: Rect) -> None:
        self.draw_code(p, area)

    def draw_code(self, p: Painter, area: Rect) -> Rect | None:
        """Returns where the code is. With none to show, it says why."""
        w, hotspot, wifi = self.w, self.host.services.machine.hotspot, self.wifi
        if wifi:
            steps, area = area.rows(TOUCH, None, gap=6)
            for cell, step in zip(steps.grid(2), ("wifi", "join"), strict=True):
                look = CHOSEN if step == self._step else PLAIN
                p.key(cell, f"step.{step}", w(f"hotspot.step_{step}"), partial(self._turn, step), look=look)
        if text := wifi.code if wifi and self._step == "wifi" else self.host.services.join_url:
            return draw_qr(p, area, text)
        p.box(area, theme.PANEL)
        why = w("hotspot.waiting" if hotspot and hotspot.mode != "off" else "join.no_network")
        p.paragraph(area.inset(20), self.fault or why, 19, align="centre", leading=1.4)
        return None

    def draw_wifi(self, p: Painter, rect: Rect, wifi: Wifi) -> None:
        """What goes beside the code for the Wi-Fi."""
        hint, stay, name, password, onward = rect.rows(26, None, 54, 54, TOUCH, gap=6)
        p.text(hint, self.w("hotspot.hint"), 18, bold=True)
        p.paragraph(stay, self.w("hotspot.stay"), 17, leading=1.4)
        for row, label, value in ((name, "name", wifi.name), (password, "password", wifi.password)):
            p.box(row, theme.PANEL)
            top, bottom = row.inset(12, 2).rows(17, None, gap=0)
            p.text(top, self.w(f"hotspot.{label}"), 14, theme.MUTED)
            p.paragraph(bottom, value, 24, bold=True, leading=1.15)
        p.key(onward, "next", self.w("hotspot.next"), partial(self._turn, "join"), look=PRIMARY)

    def draw_address(self, p: Painter, rect: Rect) -> None:
        """The address in words, and a key for the machine's others."""
        host, addresses = self.host, self.host.services.machine.addresses
        if any(each.address != addresses.current for each in addresses.networks):
            rect, key = rect.cols(None, 150)
            press = partial(host.open, NetworksPage(host))
            p.key(key, "networks", self.w("address.other"), press, self.w("address.other_sub"), size=16)
        url = (host.services.join_url or "").partition("&")[0]  # the rest is only for LINE's scanner
        if url and not self.shown_wifi:
            p.paragraph(rect, url.replace("?", "\n?") if rect.w < 600 else url, 18, align="centre")

    def _turn(self, step: str) -> None:
        self._step = step


class NetworksPage(Screen):
    def draw(self, p: Painter, area: Rect) -> None:
        w, addresses = self.w, self.host.services.machine.addresses
        _, body = self.page(p, area, w("address.title"))
        hint, keys, _ = body.rows(90 if p.portrait else 64, 480 if p.portrait else 260, None, gap=8)
        p.paragraph(hint.inset(6, 0), w("address.hint"), 18)
        cells = keys.grid(MOST_NETWORKS, 1 if p.portrait else 2, gap=8)
        for cell, network in zip(cells, addresses.networks, strict=False):
            look = CHOSEN if network.address == addresses.current else PLAIN
            name, press = w(f"address.kind.{network.kind}"), partial(self._choose, network.address)
            p.key(cell, f"network.{network.address}", name, press, network.address, look, 20)

    def _choose(self, address: str) -> None:
        self.host.services.machine.addresses.choose(address)
        self.host.back()


def draw_qr(p: Painter, area: Rect, text: str) -> Rect:
    texture = _qr(text)
    side = min(area.w, area.h) * p.unit // texture.width * texture.width / p.unit  # whole pixels
    p.image(square := area.middle(side, side), texture)
    return square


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
