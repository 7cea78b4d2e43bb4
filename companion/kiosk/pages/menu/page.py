"""What can be changed in play."""

from collections.abc import Callable
from functools import partial

from companion.core import End, Message, TableOptions
from companion.core.registry import has_part
from companion.kiosk.pages.device.page import DevicePage
from companion.kiosk.pages.dice.page import DicePage
from companion.kiosk.pages.guide.switch import draw_guide_switch
from companion.kiosk.pages.menu.players import PlayersPage
from companion.kiosk.pages.menu.volume import draw_volume
from companion.kiosk.pages.received import draw_received_key
from companion.kiosk.pages.secrets import publish
from companion.kiosk.pages.setup.table_options import ROW, draw_hiding, draw_option, draw_questions
from companion.kiosk.pages.start import StartPage
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.table.commands import SetTableOptions
from companion.table.stored.offers import questions


class MenuPage(Screen):
    def __init__(self, host: Host, corrections: Callable[[], Screen]) -> None:
        super().__init__(host)
        self._corrections = corrections

    def draw(self, p: Painter, area: Rect) -> None:
        host, w = self.host, self.w
        room, body = self.page(p, area, w("menu.title"), spare=240)
        draw_received_key(p, room, host)
        entries = [
            ("correct", w("fix.title"), w("menu.correct_sub"), lambda: host.open(self._corrections())),
            ("players", w("players.title"), w("menu.players_sub"), lambda: host.open(PlayersPage(host))),
            ("dice", w("dice.title"), w("dice.menu_sub"), lambda: host.open(DicePage(host))),
            ("language", w("menu.other_language"), w("menu.language_sub"), host.switch_language),
            ("device", w("device.title"), w("device.menu_sub"), lambda: host.open(DevicePage(host))),
        ]
        height = stack(len(entries) + 1, 52 if p.portrait else 65)
        keys, options = body.rows(height, None, gap=14) if p.portrait else body.grid(2, gap=14)
        *cells, last = keys._replace(h=height).grid(len(entries) + 1, 1)
        for cell, (name, label, sub, press) in zip(cells, entries, strict=True):
            p.key(cell, name, label, press, sub, size=20)
        if self.play.game.can_end_early and not self.play.over:
            end, last = last.cols(last.w * 0.58, None)
            p.key(end, "end", w("end.now"), self._end, w("end.now_sub"), size=20)
        p.key(last, "start", w("start.new"), lambda: host.open(StartPage(host)), w("menu.new_sub"), size=20)
        self._options(p, options)

    def _end(self) -> None:
        end = partial(self.answer, End(), then=self.host.show_board)
        if self.play.hidden:
            publish(self.host, Message("secrets.end_why"), Message("end.now"), end)
        else:
            end()

    def _options(self, p: Painter, rect: Rect) -> None:
        w, game, table_options = self.w, self.play.game, self.play.table_options
        heights = [ROW] * len(questions(game)) + [TOUCH] * game.can_hide
        *rows, volume, motion, guided, _ = rect.rows(*heights, ROW, TOUCH, TOUCH, None, gap=6)
        if game.can_hide:
            draw_hiding(p, rows.pop(), w, table_options, self._set_table_options)
        draw_questions(p, rows, w, game, table_options, self._set_table_options)
        draw_volume(p, volume, self.host)
        calm = self.host.timeline.calm
        draw_option(p, motion, "calm", calm, self._switch_calm, w("option.calm"), w("option.calm_sub"))
        if has_part(game.name, "guide"):
            draw_guide_switch(p, guided, w, table_options, self._set_table_options)

    def _switch_calm(self) -> None:
        timeline = self.host.timeline
        timeline.calm = not timeline.calm
        self.host.device.files.save_setting("screen.calm", timeline.calm)

    def _set_table_options(self, table_options: TableOptions) -> None:
        play, send = self.play, partial(self.host.send, SetTableOptions(table_options))
        if play.hidden and not table_options.hidden and any(map(play.has_secret, range(len(play.people)))):
            publish(self.host, Message("secrets.unhide_why"), Message("secrets.unhide_key"), send)
        else:
            send()
