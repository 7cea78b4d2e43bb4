"""What can be changed in play."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.kiosk.device.page import DevicePage
from companion.kiosk.dice.page import DicePage
from companion.kiosk.pages.players import PlayersPage
from companion.kiosk.pages.start import StartPage
from companion.kiosk.pages.style import ROW, draw_option, draw_style
from companion.kiosk.paint import Painter
from companion.kiosk.rect import Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.table.commands import Restyle
from companion.table.events import Style


class MenuPage(Screen):
    def __init__(self, host: Host, corrections: Callable[[], Screen]) -> None:
        super().__init__(host)
        self._corrections = corrections

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, game, style = self.host, self.w, self.play.setup.game, self.play.style
        _, body = self.page(p, area, w("menu.title"))
        entries = [
            ("correct", w("fix.title"), w("menu.correct_sub"), lambda: host.open(self._corrections())),
            ("players", w("players.title"), w("menu.players_sub"), lambda: host.open(PlayersPage(host))),
            ("dice", w("dice.title"), w("dice.menu_sub"), lambda: host.open(DicePage(host))),
            ("language", w("menu.other_language"), w("menu.language_sub"), host.switch_language),
            ("device", w("device.title"), w("device.menu_sub"), lambda: host.open(DevicePage(host))),
            ("start", w("start.new"), w("menu.new_sub"), lambda: host.open(StartPage(host))),
        ]
        height = stack(len(entries), 65)
        keys, styles = body.rows(height, None, gap=14) if p.portrait else body.grid(2, gap=14)
        for cell, (name, label, sub, press) in zip(
            keys._replace(h=height).grid(len(entries), 1), entries, strict=True
        ):
            p.key(cell, name, label, press, sub, size=20)
        cards, other, hidden, _ = styles.rows(ROW + 14, ROW + 14, 64, None, gap=14)
        draw_style(p, [cards, other], w, game, style, self._restyle)
        if game == "kabu":
            draw_option(
                p,
                hidden,
                w,
                "hidden",
                style.hidden,
                partial(self._restyle, replace(style, hidden=not style.hidden)),
            )

    def _restyle(self, style: Style) -> None:
        self.host.send(Restyle(style))
