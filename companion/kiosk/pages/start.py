"""The first screen: resume, rematch or a new game."""

from functools import partial

from companion.art.gallery import gallery
from companion.core.registry import GAMES
from companion.kiosk.board.die import draw_die
from companion.kiosk.pages.device.page import DevicePage
from companion.kiosk.pages.dice.page import DicePage
from companion.kiosk.pages.received import draw_received_key
from companion.kiosk.pages.setup.page import SetupPage
from companion.kiosk.pages.stored.games import PastGamesPage
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, PRIMARY, Look, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Screen
from companion.storage import editions
from companion.table.commands import Rematch


class StartPage(Screen):
    def draw(self, p: Painter, area: Rect) -> None:
        host, w = self.host, self.w
        ways_back = (200 if p.portrait else 76) if host.snapshot.stored else 0
        bar, games, rest = area.inset(6).rows(100 if p.portrait else TOUCH + 4, None, ways_back, gap=10)
        name, keys = bar.rows(None, TOUCH) if p.portrait else bar.cols(None, 282)
        die, title = name.cols(44, None, gap=6)
        dice, device, language = keys.grid(3, gap=6)
        p.key(device, "device", w("device.short"), lambda: host.open(DevicePage(host)), size=16)
        p.key(dice, "dice", w("dice.title"), lambda: host.open(DicePage(host)), size=16)
        draw_die(p, die, 12, spins=False)
        if not draw_received_key(p, title, host):  # in the title's place, so that no other key moves
            p.text(title, [Span("Table ", bold=True), Span("Companion", theme.GOLD, bold=True)], 30)
        p.key(language, "language", w("menu.other_language"), host.switch_language, size=16)
        for cell, game in zip(games.grid(len(GAMES), 1 if p.portrait else None, gap=10), GAMES, strict=True):
            self._game(p, cell, game)
        if ways_back:
            self._ways_back(p, rest)

    def _game(self, p: Painter, rect: Rect, game: str) -> None:
        w, seats = self.w, GAMES[game].seats
        accent = part_of(game).accent
        p.box(rect, theme.mix(theme.NIGHT, accent, 0.2), 12, border=theme.mix(theme.NIGHT, accent, 0.6))
        picture, name, about, start = rect.inset(12).rows(None, 38, 22, TOUCH, gap=5)
        art = gallery(game, editions.shipped(game), w.lang)
        if not p.picture(picture, art, "cover"):
            draw_die(p, picture.middle(120, 120), 12, spins=False)
        p.text(name, w(f"{game}.title"), 30, align="centre", bold=True)
        p.text(about, w(f"{game}.about", least=seats[0], most=seats[-1]), 17, theme.TEXT, "centre")
        look = Look(theme.mix(theme.NIGHT, accent, 0.45)) if self.host.snapshot.play else PRIMARY
        p.box(start, look.fill)
        p.text(start, w("start.new"), 20, look.text, "centre", bold=True)
        p.touch(
            rect,
            f"new.{game}",
            partial(
                self.host.device.files.find_editions,
                game,
                lambda found: self.host.open(SetupPage(self.host, game, found)),
            ),
        )

    def _ways_back(self, p: Painter, rect: Rect) -> None:
        host, w, play = self.host, self.w, self.host.snapshot.play
        resume, rematch, past = rect.grid(3, 1 if p.portrait else None, gap=10)
        count = w("start.past_games_sub", count=len(host.snapshot.stored))
        p.key(
            past, "past_games", w("past_games.title"), lambda: host.open(PastGamesPage(host)), count, size=20
        )
        if not play:
            return
        name = w(f"{play.setup.game}.title")
        p.key(
            resume,
            "resume",
            w("start.results" if play.over else "start.resume"),
            host.show_board,
            name,
            PLAIN if play.over else PRIMARY,
            20,
        )
        p.key(
            rematch,
            "rematch",
            w("start.rematch"),
            partial(host.send, Rematch()),
            w("start.rematch_sub", seat=1),
            PRIMARY if play.over else PLAIN,
            20,
        )
