"""How the game that is being set up will be played, and the page behind "More" that changes it."""

from functools import partial

from msgspec.structs import asdict

from companion.core import Game, TableOptions
from companion.kiosk.pages.setup.editions import EditionsPage, source_of
from companion.kiosk.pages.setup.player_list import PlayerList
from companion.kiosk.pages.setup.sides import draw_flat_switch
from companion.kiosk.pages.setup.table_options import (
    ROW,
    draw_hiding,
    draw_hints,
    draw_option,
    draw_questions,
    draw_timer_choice,
)
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.storage.editions import EditionChoice
from companion.table.coach.thinker import has_coach
from companion.table.stored.offers import questions


class RulesPage(Screen):
    """Set-up keeps it while it is closed, since it holds the choices."""

    def __init__(self, host: Host, game: Game, editions: list[EditionChoice], players: PlayerList) -> None:
        super().__init__(host)
        self.editions = EditionsPage(host, game.name, editions)
        self.table_options = host.snapshot.last_table_options(game.name)
        last = host.snapshot.last(game.name)
        self._options = asdict(game.options()) | (last.options if last else {})
        self._game, self._players = game, players

    @property
    def options(self) -> dict[str, bool]:
        """The house rules that would change this game."""
        players = self._players.players
        tracking = self.table_options.cards == "app" or any(each.computer for each in players)
        matters = self._game.rule_matters
        return {name: on for name, on in self._options.items() if matters(name, len(players), tracking)}

    @property
    def edition_label(self) -> list[Span]:
        """One of the players' own may have the built-in one's name, so say where it is from."""
        name, source = self.w.show(self.editions.chosen.edition.name), source_of(self.editions.chosen, self.w)
        return [Span(name, bold=True, gives_way=True), Span(" · "), Span(source, gives_way=True)]

    def answers(self) -> list[str]:
        """To the questions of how this table plays."""
        now = self.table_options
        chosen = [keys[getattr(now, field)] for field, keys in questions(self._game).items()]
        chosen += ["phone.entry.option"] * now.phone_entry + ["timer.question"] * (now.timer != "off")
        chosen += ["coach.option"] * now.hints
        return [self.w(key) for key in chosen]

    def unusual(self) -> list[str]:
        """The rules that differ from the game's own."""
        w, game, usual = self.w, self._game, asdict(self._game.options())
        changed = {
            w(f"{game.name}.option.{name}"): on for name, on in self.options.items() if on != usual[name]
        }
        rules = [rule if on else w("setup.rule_off", rule=rule) for rule, on in changed.items()]
        return rules + [w("option.hidden")] * self.table_options.hidden

    def set_table_options(self, table_options: TableOptions) -> None:
        self.table_options = table_options

    def draw(self, p: Painter, area: Rect) -> None:
        w, game, asked = self.w, self._game, len(questions(self._game))
        done, body = self.page(p, area, w("setup.more_title"), spare=112 if p.portrait else 170)
        p.key(done, "done", w("key.ok"), self.host.back, look=PRIMARY, size=20)
        table, rules = (
            body.rows((asked + 1) * (ROW + 6) + 3 * (TOUCH + 6), None) if p.portrait else body.grid(2, gap=14)
        )
        *rows, edition, timer, flat, hints, _ = table.rows(*[ROW] * (asked + 1), *[TOUCH] * 3, None, gap=6)
        draw_timer_choice(p, timer, w, self.table_options, self.set_table_options)
        draw_flat_switch(p, flat, self.host)
        if has_coach(game.name):
            draw_hints(p, hints, w, self.table_options, self.set_table_options)
        draw_questions(p, rows, w, game, self.table_options, self.set_table_options)
        heading, key = edition.rows(18, None)
        p.text(heading.inset(2, 0), w("setup.editions"), 14, theme.MUTED)
        p.key(key, "editions", self.edition_label, partial(self.host.open, self.editions), size=16)
        self._house_rules(p, rules)

    def _house_rules(self, p: Painter, rect: Rect) -> None:
        w, game, options = self.w, self._game, self.options
        heading, *rows, _ = rect.rows(18, *[TOUCH] * (len(options) + game.can_hide), None)
        if rows:
            p.text(heading.inset(2, 0), w("setup.house_rules"), 14, theme.MUTED)
        if game.can_hide:
            draw_hiding(p, rows.pop(), w, self.table_options, self.set_table_options)
        has_phones = any(player.phone for player in self._players.players)
        for row, (name, on) in zip(rows, options.items(), strict=True):
            key, advised = f"{game.name}.option.{name}", name in part_of(game.name).advised_with_phones
            advised &= has_phones
            sub = w("option.advised" if advised else f"{key}_sub", edition=self.editions.chosen.edition)
            draw_option(p, row, name, on, partial(self._options.update, {name: not on}), w(key), sub, advised)
