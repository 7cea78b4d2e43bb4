"""What can be changed in play."""

from collections.abc import Callable
from functools import partial

from companion.core import End, Message, TableOptions
from companion.core.registry import has_part
from companion.kiosk.pages.amending.wrong import WrongPage
from companion.kiosk.pages.device.page import draw_settings_key
from companion.kiosk.pages.guide.switch import draw_guide_switch
from companion.kiosk.pages.join import JoinPage
from companion.kiosk.pages.menu.players import PlayersPage
from companion.kiosk.pages.menu.sound_and_display import SoundAndDisplayPage
from companion.kiosk.pages.secrets import publish
from companion.kiosk.pages.setup.sides import SidesPage
from companion.kiosk.pages.setup.table_options import ROW, draw_hiding, draw_questions, draw_timer_choice
from companion.kiosk.pages.start import StartPage
from companion.kiosk.render.painter import Painter, Press
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.table.commands import SetTableOptions
from companion.table.stored.offers import questions


class MenuPage(Screen):
    names_strangers = True

    def __init__(self, host: Host, corrections: Callable[[], Screen]) -> None:
        super().__init__(host)
        self._corrections = corrections

    def draw(self, p: Painter, area: Rect) -> None:
        host, w = self.host, self.w
        room, body = self.page(p, area, w("menu.title"), spare=240)
        settings, language = room.cols(None, 96)
        draw_settings_key(p, settings, host)
        p.key(language, "language", w("menu.other_language"), host.switch_language, size=16)
        pages: list[tuple[str, str, str, Screen]] = [
            ("wrong", w("wrong.title"), w("wrong.menu_sub"), WrongPage(host, self._corrections)),
            ("players", w("players.title"), w("menu.players_sub"), PlayersPage(host)),
            (
                "sound_and_display",
                w("menu.sound_and_display"),
                w("menu.sound_and_display_sub"),
                SoundAndDisplayPage(host),
            ),
        ]
        entries: list[tuple[str, str, str, Press]] = [
            (name, label, sub, partial(host.open, page)) for name, label, sub, page in pages
        ]
        if self.play.game.can_end_early and not self.play.over:
            entries.append(("end", w("end.now"), w("end.now_sub"), self._end))
        entries.append(("start", w("start.new"), w("menu.new_sub"), lambda: host.open(StartPage(host))))
        height = min(body.h, stack(len(entries), 60 if p.portrait else 80))
        keys, options = body.rows(height, None, gap=14) if p.portrait else body.grid(2, gap=14)
        cells = keys._replace(h=height).grid(len(entries), 1)
        for cell, (name, label, sub, press) in zip(cells, entries, strict=True):
            p.key(cell, name, label, press, sub, size=20)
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
        *rows, timer, guided, flat, _ = rect.rows(*heights, *[TOUCH] * 3, None, gap=6)
        draw_timer_choice(p, timer, w, table_options, self._set_table_options)
        if game.can_hide:
            draw_hiding(p, rows.pop(), w, table_options, self._set_table_options)
        draw_questions(p, rows, w, game, table_options, self._set_table_options)
        if has_part(game.name, "guide"):
            draw_guide_switch(p, guided, w, table_options, self._set_table_options)

        if self.host.device.panel.flat:
            sides, join = flat.grid(2)
            p.key(sides, "sides", w("sides.key"), self._ask_sides, size=16)
            p.key(join, "join", w("join.title"), lambda: self.host.open(JoinPage(self.host)), size=16)

    def _ask_sides(self) -> None:
        host, play = self.host, self.play
        seats = [seat for seat in range(len(play.marks)) if seat not in play.computers]

        def done(page: SidesPage) -> None:
            host.send(
                SetTableOptions(page.applied(self.play.table_options, self.play.marks)), host.show_board
            )

        people = {play.marks[seat]: play.setup.players[seat] for seat in seats}
        host.open(SidesPage(host, people, self.w("key.ok"), done))

    def _set_table_options(self, table_options: TableOptions) -> None:
        play, send = self.play, partial(self.host.send, SetTableOptions(table_options))
        if play.hidden and not table_options.hidden and any(map(play.has_secret, range(len(play.people)))):
            publish(self.host, Message("secrets.unhide_why"), Message("secrets.unhide_key"), send)
        else:
            send()
