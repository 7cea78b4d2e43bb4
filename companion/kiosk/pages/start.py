"""The first screen: resume, rematch or a new game."""

from functools import partial
from math import ceil

from companion.art.gallery import gallery
from companion.core import Message
from companion.core.registry import GAMES, has_part
from companion.kiosk.board.die import draw_die
from companion.kiosk.board.turn_key import draw_turn_key, turn_by_hand
from companion.kiosk.pages.choice import Choice
from companion.kiosk.pages.device.page import draw_settings_key
from companion.kiosk.pages.menu.sound_and_display import SoundAndDisplayPage
from companion.kiosk.pages.people.tonight import TonightPage
from companion.kiosk.pages.secrets import WarningPage
from companion.kiosk.pages.setup.page import SetupPage
from companion.kiosk.pages.stored.games import PastGamesPage
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, PRIMARY, Look, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Screen
from companion.storage import editions
from companion.table.coach.practice import practice
from companion.table.commands import Rematch
from companion.table.people.tonight import tonight


class StartPage(Screen):
    names_strangers = True

    def draw(self, p: Painter, area: Rect) -> None:
        host, w = self.host, self.w
        others = self._others()
        across = min(len(others), 2 if p.portrait else 5) or 1
        height = stack(ceil(len(others) / across), 68 if p.portrait else 76) if others else 0
        bar, games, rest = area.inset(6).rows(100 if p.portrait else TOUCH + 4, None, height, gap=10)
        name, keys = bar.rows(None, TOUCH) if p.portrait else bar.cols(None, 400)
        die, title = name.cols(TOUCH, None, gap=6)
        senses, settings, language = keys.cols(None, 136, 90, gap=6)
        if host.device.panel.flat:
            draw_turn_key(p, die, partial(turn_by_hand, host))
        else:
            draw_die(p, die, 12, spins=False)
        if tonight(host.snapshot).games:  # in the title's place, so that no other key moves
            p.key(title, "tonight", w("tonight.title"), lambda: host.open(TonightPage(host)), size=20)
        else:
            p.text(title, [Span("Table ", bold=True), Span("Companion", theme.GOLD, bold=True)], 30)
        press = partial(host.open, SoundAndDisplayPage(host))
        p.key(senses, "sound_and_display", w("menu.sound_and_display"), press, size=16)
        draw_settings_key(p, settings, host)
        p.key(language, "language", w("menu.other_language"), host.switch_language, size=16)
        for cell, game in zip(games.grid(len(GAMES), 1 if p.portrait else None, gap=10), GAMES, strict=True):
            self._game(p, cell, game)
        play = host.snapshot.play
        usual = play and ("rematch" if play.over else "resume")
        for cell, other in zip(rest.grid(len(others), across, gap=6), others, strict=True):
            if other is others[-1]:  # it may be alone in its row
                cell = cell._replace(w=rest.x + rest.w - cell.x)
            p.key(cell, *other, PRIMARY if other.name == usual else PLAIN, 20)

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
        set_up = partial(
            self.host.device.files.find_editions,
            game,
            lambda found: self.host.open(SetupPage(self.host, game, found)),
        )
        p.touch(rect._replace(h=start.y - rect.y - 2), f"cover.{game}", set_up)
        if has_part(game, "bots"):
            start, key = start.cols(None, start.w * 0.42, gap=8)
            press = partial(self._practise, game)
            p.key(key, f"practise.{game}", w("coach.practise"), press, w("coach.practise_sub"))
        p.key(start, f"new.{game}", w("start.new"), set_up, look=look, size=20)

    def _practise(self, game: str) -> None:
        host, play = self.host, self.host.snapshot.play
        begin = partial(host.send, practice(host.snapshot, game, self.w("game.player", number=1)))
        if play and play.under_way and not play.table_options.practice:
            title, why = Message("coach.set_aside"), Message("coach.set_aside_why")
            host.open(WarningPage(host, title, why, Message("coach.practise"), begin))
        else:
            begin()

    def _others(self) -> list[Choice]:
        """The keys below the games."""
        host, w, play = self.host, self.w, self.host.snapshot.play
        keys = []
        if play:
            label = w("start.results" if play.over else "start.resume")
            keys.append(Choice("resume", label, host.show_board, w(f"{play.setup.game}.title")))
            rematch = partial(host.send, Rematch())
            keys.append(Choice("rematch", w("start.rematch"), rematch, w("start.rematch_sub", seat=1)))
        if stored := host.snapshot.stored:
            count = w("start.past_games_sub", count=len(stored))
            keys.append(
                Choice("past_games", w("past_games.title"), lambda: host.open(PastGamesPage(host)), count)
            )
        return keys
