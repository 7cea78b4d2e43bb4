"""The QR code, and which seats have a phone."""

from functools import partial

from companion.kiosk.pages.device.codes import Codes, draw_qr
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.table.commands import Free, RenewKey


class JoinPage(Screen):
    def __init__(
        self, host: Host, until_all_are_back: bool = False, setup_codes: Codes | None = None
    ) -> None:
        """Set-up passes its own codes, so that both pages are at the same step."""
        super().__init__(host)
        self._codes = setup_codes or Codes(host)
        self._until_all_are_back, self._from_setup = until_all_are_back, setup_codes is not None

    @property
    def finished(self) -> bool:
        return self._until_all_are_back and not self._stranded

    @property
    def _stranded(self) -> list[int]:
        """The seats whose phones a change of address has cut off."""
        tokens = self.host.services.machine.addresses.stranded
        return [seat for seat, token in self.host.snapshot.seating.phones.items() if token in tokens]

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, codes = self.host, self.w, self._codes
        renew, body = self.page(p, area, w("address.changed" if self._stranded else "join.title"), spare=170)
        p.key(renew, "renew", w("join.renew"), partial(host.send, RenewKey()), w("join.renew_sub"), size=16)
        if p.portrait:
            main, address, big_screen = body.rows(None, TOUCH, TOUCH)
        else:
            main, foot = body.rows(None, TOUCH)
            address, big_screen = foot.cols(None, 150)
        code, side = main.rows(None, 354, gap=8) if p.portrait else main.cols(350, None, gap=12)
        show = partial(host.open, BigScreenPage(host)) if host.services.join_url else None
        p.key(big_screen, "big_screen", w("join.big_screen.title"), show, w("join.big_screen.sub"), size=16)
        codes.draw(p, code)
        codes.draw_address(p, address)
        if wifi := codes.shown_wifi:
            codes.draw_wifi(p, side, wifi)
            return
        seats = 0 if self._from_setup else len(self.play.people)
        hint, *rows, _ = side.rows(88, *[TOUCH] * seats, None)
        self._hint(p, hint)
        for seat, row in enumerate(rows):
            self._seat(p, row, seat)

    def _hint(self, p: Painter, rect: Rect) -> None:
        if self._codes.fault and self.host.services.join_url:
            p.paragraph(rect, self._codes.fault, 16, theme.BAD)
        elif self._stranded:
            p.paragraph(rect, self.w("address.moved"), 18, theme.GOLD)
        elif self._from_setup:
            p.paragraph(rect, self.w("join.setup_hint"), 16, theme.MUTED)
        else:
            p.paragraph(rect, self.w("hotspot.join" if self._codes.wifi else "join.hint"), 16, theme.MUTED)

    def _seat(self, p: Painter, rect: Rect, seat: int) -> None:
        host, w = self.host, self.w
        name, phone = rect.cols(None, 140)
        p.box(name, theme.PANEL, border=theme.GOLD if seat in self._stranded else None)
        p.text(name.inset(12, 0), self.seat(seat), 18)
        if seat in self._stranded:
            p.text(phone, w("address.scan_again"), 16, theme.GOLD, "centre", bold=True)
        elif seat in host.snapshot.seating.phones:
            press = partial(host.send, Free(seat))
            p.key(phone, f"free.{seat}", w("join.free"), press, w("join.has_phone"), size=16)
        else:
            holder = w("players.computer" if seat in self.play.computers else "join.no_phone")
            p.key(phone, f"free.{seat}", holder, None, size=15)


class BigScreenPage(Screen):
    """Both ways in: a code for a screen with a camera, and a short address for one without."""

    def draw(self, p: Painter, area: Rect) -> None:
        w, url = self.w, (self.host.services.join_url or "").partition("&")[0]
        _, body = self.page(p, area, w("join.big_screen.title"))
        if not url:
            p.paragraph(body.inset(20), w("join.no_network"), 19, align="centre")
            return
        main, address = body.rows(None, 64)
        code, side = main.rows(None, 260, gap=8) if p.portrait else main.cols(320, None, gap=20)
        draw_qr(p, code, f"{url}&view=table")
        scan, type_in = side.grid(2, 1)
        p.paragraph(scan, w("join.big_screen.scan"), 19, leading=1.4)
        p.paragraph(type_in, w("join.big_screen.type"), 19, leading=1.4)
        p.box(address, theme.PANEL)
        p.text(address.inset(8, 0), f"{url.partition('?')[0]}tv", 34, theme.GOLD, "centre", bold=True)
