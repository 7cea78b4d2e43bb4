"""Setting up a game. It starts from how this game was last played, so the usual answer is one tap."""

from functools import partial

import msgspec
from msgspec.structs import replace

from companion.art.gallery import gallery
from companion.autoplay.bots import Strength
from companion.core import Message, TableOptions, clockwise
from companion.core.registry import GAMES, has_part
from companion.kiosk.pages.guide.switch import draw_guide_switch
from companion.kiosk.pages.menu.players import PLAYERS
from companion.kiosk.pages.setup.editions import EditionsPage, source_of
from companion.kiosk.pages.setup.keyboard import KeyboardPage
from companion.kiosk.pages.setup.table_options import ROW, draw_hiding, draw_option, draw_questions, questions
from companion.kiosk.part import Plan, part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Look, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen, marked
from companion.storage.editions import EditionChoice
from companion.storage.names import default_names
from companion.storage.record import new_setup
from companion.table.commands import Start
from companion.table.stored.summary import GameSummary
from companion.text import printable

LONGEST_SOURCE = 14  # letters of a file's name that fit under the edition's
QUIET = Look(theme.PANEL, theme.MUTED)


class SetupPage(Screen):
    def __init__(self, host: Host, game: str, editions: list[EditionChoice]) -> None:
        super().__init__(host)
        self._game = GAMES[game]
        snapshot, last = host.snapshot, host.snapshot.last(game)
        self._names: dict[int, str] = {}  # by row, as are the computers and the start player
        self._computers: dict[int, Strength] = {}
        self._first, self._seats = 0, self._game.usual_seats[-1]
        if snapshot.played:
            self._seat_as(snapshot.played[0])
        self._editions = editions
        self._chosen = next((found for found in editions if found.last and not found.fault), editions[0])
        self._table_options = snapshot.last_table_options(game)
        self._options = msgspec.structs.asdict(self._game.options()) | (last.options if last else {})

    def opened(self) -> None:
        for found in self._editions:
            if found.last and (found.fault or found.stored_only):
                self.host.say(found.fault or Message("edition.last.kept"), warning=bool(found.fault))

    def _seat_as(self, last: GameSummary) -> None:
        """Each player in the row of the mark that they had."""
        count, numbers = len(last.players), default_names()
        rows = last.table_options.marks(count)
        for row, name in zip(rows, last.players, strict=True):
            self._names[row] = self.w("game.player", number=numbers[name]) if name in numbers else name
        self._computers = {rows[seat]: strength for seat, strength in last.computers.items()}
        self._first, self._seats = rows[0], count if count in self._game.seats else self._game.usual_seats[-1]

    def _name(self, seat: int) -> str:
        return self._names.get(seat) or self.w("game.player", number=seat + 1)

    def draw(self, p: Painter, area: Rect) -> None:
        keys, accent = 1 + (len(self._editions) > 1), part_of(self._game.name).accent
        p.box(p.area, theme.mix(theme.NIGHT, accent, 0.1), 0)
        p.box(p.area._replace(h=area.y + TOUCH + 4), theme.mix(theme.NIGHT, accent, 0.35), 0)
        room, body = self.page(p, area, "", spare=area.w - 84)
        title, room = room.cols(None, keys * (112 if p.portrait else 170))
        self._title(p, title)
        *editions, start = room.grid(keys)
        for cell in editions:
            name = [Span(self.w.show(self._chosen.edition.name), bold=True, gives_way=True)]
            p.key(cell, "editions", name, self._ask_edition, self._source(), size=16)
        p.key(start, "begin", self.w("setup.begin"), self._begin, look=PRIMARY, size=20)
        height = ROW + 26 + stack(self._seats)
        players, rules = body.rows(height, None, gap=8) if p.portrait else body.cols(356, None, gap=12)
        self._players(p, players)
        self._rules(p, rules)

    def _title(self, p: Painter, rect: Rect) -> None:
        cover, rest = rect.cols(2 * TOUCH, None, gap=10)
        if rest.w > 140 and self._cover(p, cover):
            rect = rest
        p.text(rect, self.w(f"{self._game.name}.title"), 26, bold=True)

    def _cover(self, p: Painter, rect: Rect) -> Rect | None:
        return p.picture(rect, gallery(self._game.name, self._chosen.edition, self.w.lang), "cover")

    def _source(self) -> str:
        """An edition of the players' own may have the built-in one's name, so say where it is from."""
        if self._chosen is self._editions[0]:
            return self.w("setup.editions")
        source = source_of(self._chosen, self.w)
        return source if len(source) <= LONGEST_SOURCE else source[: LONGEST_SOURCE - 1] + "…"

    def _players(self, p: Painter, rect: Rect) -> None:
        w, counts = self.w, self._game.seats
        tall = TOUCH if p.portrait else min(64, (rect.h - ROW - 26 - TOUCH - 8) / self._seats - 4)
        question, answers, hint, *rows, _ = rect.rows(18, TOUCH, 18, *[tall] * self._seats, None)
        if has_part(self._game.name, "guide"):
            if p.portrait:  # there is no row to spare
                answers, switch = answers.cols(None, 136)
            else:
                switch = rect.rows(None, TOUCH)[1]
            draw_guide_switch(p, switch, w, self._table_options, self._set_table_options)
        p.text(question.inset(2, 0), w("setup.how_many"), 14, theme.MUTED)
        for cell, count in zip(answers.grid(len(counts)), counts, strict=True):
            sub = "" if count in self._game.usual_seats else w("setup.variant")
            look = CHOSEN if count == self._seats else PLAIN
            p.key(cell, f"seats.{count}", str(count), partial(self._set_seats, count), sub, look, 20)
        p.text(hint.inset(2, 0), w("setup.clockwise"), 14, theme.MUTED)
        for seat, row in enumerate(rows):
            name, player, first = row.cols(None, 80, 80)
            computer = self._computers.get(seat)
            label, sub = w(f"players.{computer or 'person'}"), w("players.cpu") if computer else ""
            look = CHOSEN if computer else QUIET
            p.key(player, f"player.{seat}", label, partial(self._next_player, seat), sub, look, 14)
            p.box(name, theme.KEY)
            p.text(name.inset(12, 0), marked(theme.MARKS[seat], printable(self._name(seat))), 19)
            p.touch(name, f"name.{seat}", partial(self._ask_name, seat))
            starts = seat == self._first
            look = CHOSEN if starts else QUIET
            press = partial(setattr, self, "_first", seat)
            p.key(
                first,
                f"first.{seat}",
                w("setup.starts" if starts else "setup.make_start"),
                press,
                look=look,
                size=14,
            )

    def _rules(self, p: Painter, rect: Rect) -> None:
        game, w, rules = self._game, self.w, self._relevant()
        asked = len(questions(game))
        *cells, spare = rect.rows(*[ROW] * asked, 18, *[TOUCH] * (len(rules) + game.can_hide), None)
        heading, *rows = cells[asked:]
        if spare.h > 90:
            self._cover(p, spare.inset(0, 4))
        draw_questions(p, cells[:asked], w, game, self._table_options, self._set_table_options)
        if rows:
            p.text(heading.inset(2, 0), w("setup.house_rules"), 14, theme.MUTED)
        for row, name in zip(rows, rules, strict=False):
            advised = name in part_of(game.name).advised_with_phones and bool(
                self.host.snapshot.seating.phones
            )
            key, on = f"{game.name}.option.{name}", self._options[name]
            sub = w("option.advised" if advised else f"{key}_sub", edition=self._chosen.edition)
            draw_option(p, row, name, on, partial(self._options.update, {name: not on}), w(key), sub, advised)
        if game.can_hide:
            draw_hiding(p, rows[-1], w, self._table_options, self._set_table_options)

    def _relevant(self) -> list[str]:
        """The house rules that would change this game."""
        plan = Plan(self._seats, self._table_options.cards == "app" or bool(self._seated_computers()))
        return [name for name in self._options if part_of(self._game.name).matters(name, plan)]

    def _seated_computers(self) -> dict[int, Strength]:
        """By their seats in the game, which count from the start player."""
        order = clockwise(self._first, self._seats)
        return {seat: self._computers[row] for seat, row in enumerate(order) if row in self._computers}

    def _next_player(self, seat: int) -> None:
        if strength := PLAYERS[(PLAYERS.index(self._computers.pop(seat, None)) + 1) % len(PLAYERS)]:
            self._computers[seat] = strength

    def _ask_edition(self) -> None:
        def choose(found: EditionChoice) -> None:
            self._chosen = found
            self.host.back()

        self.host.open(EditionsPage(self.host, self._editions, self._chosen, choose))

    def _set_table_options(self, table_options: TableOptions) -> None:
        self._table_options = table_options

    def _set_seats(self, count: int) -> None:
        self._seats = count
        self._first = self._first if self._first < count else 0

    def _ask_name(self, seat: int) -> None:
        def accept(name: str) -> None:
            self._names[seat] = name
            self.host.back()

        taken = [self._name(other) for other in range(self._seats)]
        self.host.open(KeyboardPage(self.host, self._name(seat), taken, accept))

    def _begin(self) -> None:
        names = [self._name(seat) for seat in clockwise(self._first, self._seats)]
        options = {name: self._options[name] for name in self._relevant()}
        setup = replace(new_setup(self._game.name, names, options), edition=self._chosen.edition)
        table_options = replace(self._table_options, first_mark=self._first)
        self.host.send(Start(setup, table_options, computers=self._seated_computers()))
