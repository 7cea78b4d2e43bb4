"""Setting up a game. It starts from how this game was last played, so the usual answer is one tap."""

from functools import partial

from msgspec.structs import replace

from companion.art.gallery import gallery
from companion.core import Message
from companion.core.registry import GAMES, has_part
from companion.kiosk.pages.device.codes import Codes
from companion.kiosk.pages.guide.switch import draw_guide_switch
from companion.kiosk.pages.join import JoinPage
from companion.kiosk.pages.setup.player_list import PlayerList
from companion.kiosk.pages.setup.players import QUIET, PlayerRows
from companion.kiosk.pages.setup.rules import RulesPage
from companion.kiosk.pages.setup.sides import SidesPage
from companion.kiosk.pages.stored.pages import packed
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, LEADING, PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.storage.editions import EditionChoice
from companion.storage.record import new_setup
from companion.table.commands import Invite, Start

STEADY_KEYS = ("back", "more", "random", "option.guided")  # they mean the same whoever has joined
PLAYERS_HEIGHT = 408
LINE = 14 * LEADING


class SetupPage(Screen):
    def __init__(self, host: Host, game: str, editions: list[EditionChoice]) -> None:
        super().__init__(host)
        self._game, self._editions = GAMES[game], editions
        self._players = PlayerList(self._game, host.snapshot, host.words)
        self._rows = PlayerRows(host, self._game, self._players)
        self._rules = RulesPage(host, self._game, editions, self._players)
        self._codes = Codes(host)

    def opened(self) -> None:
        self.host.send(Invite(on=True))
        for found in self._editions:
            if found.last and (found.fault or found.stored_only):
                self.host.say(found.fault or Message("edition.last.kept"), warning=bool(found.fault))

    def closed(self) -> None:
        self.host.send(Invite(on=False))

    def refresh(self) -> bool:
        """Only while it is on top, so the row that a name is being typed for stays."""
        if changed := self._players.follow(self.host.snapshot):
            self.host.device.taps.surprise(STEADY_KEYS)
        return changed

    def often_twice(self, key: str) -> bool:
        return not key.startswith("remove.")

    def draw(self, p: Painter, area: Rect) -> None:
        w, accent = self.w, part_of(self._game.name).accent
        p.box(p.area, theme.mix(theme.NIGHT, accent, 0.1), 0)
        p.box(p.area._replace(h=area.y + TOUCH + 4), theme.mix(theme.NIGHT, accent, 0.35), 0)
        room, body = self.page(p, area, "", spare=area.w - 84)
        title, more, start = room.cols(None, *((116, 104) if p.portrait else (160, 170)))
        self._title(p, title)
        p.key(more, "more", w("setup.more"), partial(self.host.open, self._rules), w("setup.more_sub"))
        p.key(start, "begin", w("setup.begin"), self._begin, look=PRIMARY, size=20)
        if p.portrait:
            players, rest = body.rows(PLAYERS_HEIGHT, None, gap=8)
            code, side = rest.cols(None, 180, gap=8)
            caption, rules = side.rows(110, None)
        else:
            players, rest = body.cols(None, 334, gap=6)
            caption, code, rules = rest.rows(42, None, LINE * len(self._lines(p, rest.w)))
        self._players_and_start(p, players)
        self._invitation(p, code, caption)
        self._summary(p, rules)

    def _title(self, p: Painter, rect: Rect) -> None:
        cover, rest = rect.cols(2 * TOUCH, None, gap=10)
        art = gallery(self._game.name, self._rules.editions.chosen.edition, self.w.lang)
        if rest.w > 140 and p.picture(cover, art, "cover"):
            rect = rest
        p.text(rect, self.w(f"{self._game.name}.title"), 26, bold=True)

    def _players_and_start(self, p: Painter, rect: Rect) -> None:
        w, players, rules = self.w, self._players, self._rules
        rows, last = rect.rows(None, TOUCH, gap=6)
        self._rows.draw(p, rows)
        guide, random = last.cols(None, 96)
        if has_part(self._game.name, "guide"):
            draw_guide_switch(p, guide, w, rules.table_options, rules.set_table_options)
        on = players.first is None
        press = partial(setattr, players, "first", 0 if on else None)
        p.key(random, "random", w("setup.random"), press, w("setup.random_sub"), CHOSEN if on else QUIET, 16)

    def _invitation(self, p: Painter, rect: Rect, caption: Rect) -> None:
        host, w, codes = self.host, self.w, self._codes
        square = codes.draw_code(p, rect)
        if not square:
            return
        p.touch(square, "join", lambda: host.open(JoinPage(host, setup_codes=codes)))
        step = "wifi" if codes.shown_wifi else "join"
        title, hint = caption.rows(52 if p.portrait else 24, None, gap=0)
        p.paragraph(title, w(f"setup.scan_{step}"), 20, theme.TEXT, "centre", bold=True)
        p.paragraph(hint, w(f"setup.scan_{step}_sub"), 14, theme.MUTED, "centre")

    def _lines(self, p: Painter, width: float) -> list[tuple[list[Span], theme.Colour]]:
        """What is behind "More", with whatever is not the usual in gold."""
        rules = self._rules
        texts = ((rules.answers(), theme.MUTED), (rules.unusual(), theme.GOLD))
        lines = [([Span(line)], colour) for names, colour in texts for line in _listed(p, names, width)]
        return lines if rules.editions.is_built_in else [*lines, (rules.edition_label, theme.GOLD)]

    def _summary(self, p: Painter, rect: Rect) -> None:
        lines = self._lines(p, rect.w)
        rows = rect.rows(None, *[LINE] * len(lines), gap=0)[1:]
        for row, (line, colour) in zip(rows, lines, strict=True):
            p.text(row, line, 14, colour, "centre")

    def _begin(self) -> None:
        rows = zip(self._players.marks, self._players.players, strict=True)
        people = {mark: player.name for mark, player in rows if not player.computer}
        if self.host.device.panel.flat and people:
            self.host.open(SidesPage(self.host, people, self.w("setup.begin"), self._start))
        else:
            self._start()

    def _start(self, sides: SidesPage | None = None) -> None:
        rules, order = self._rules, self._players.order
        players = [self._players.players[row] for row in order]
        marks = tuple(self._players.marks[row] for row in order)
        table_options = replace(rules.table_options, first_mark=marks[0])
        if self._players.joiners or marks != table_options.marks(len(marks)):
            table_options = replace(table_options, chosen_marks=marks)
        if sides:
            table_options = sides.applied(table_options, marks)
        setup = new_setup(self._game.name, [player.name for player in players], rules.options)
        computers = {seat: player.computer for seat, player in enumerate(players) if player.computer}
        self.host.send(
            Start(
                replace(setup, edition=rules.editions.chosen.edition),
                table_options,
                computers=computers,
                random_start=self._players.first is None,
            )
        )


def _listed(p: Painter, names: list[str], width: float) -> list[str]:
    """Lines that break between the names where they can."""
    rows = packed(names, lambda name: p.width(Span(f"{name} · "), 14), width)
    return [line for row in rows for line in p.lines(Span(" · ".join(row)), 14, width)]
