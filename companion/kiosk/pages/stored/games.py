"""Past games: the list, and the ways to each game and to everyone's record."""

from functools import partial
from math import ceil
from typing import get_args

from companion.core.registry import title
from companion.kiosk.pages.people.everyone import PeoplePage
from companion.kiosk.pages.stored import pages
from companion.kiosk.pages.stored.game import GamePage
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import CHOSEN, PLAIN, Look, Painter, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.playtest import results
from companion.table.commands import Delete, Reopen
from companion.table.stored.summary import GameSummary, Kind
from companion.text import Words, printable


class PastGamesPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pages = pages.Pages()
        kinds = {each.kind for each in host.snapshot.stored}
        self._kind: Kind = next((kind for kind in get_args(Kind) if kind in kinds), "counted")
        self._deleting: int | None = None  # Undo cannot bring a game back, so this alone is asked twice

    def draw(self, p: Painter, area: Rect) -> None:
        host, w = self.host, self.w
        bar, body = self.page(p, area, w("past_games.title"), spare=0 if p.portrait else 470)
        if p.portrait:
            bar, body = body.rows(TOUCH, None)
        people, _, keys = bar.cols(110, None, pages.WIDTH)
        p.key(people, "people", w("people.title"), lambda: host.open(PeoplePage(host)), size=16)
        kinds, body = body.rows(TOUCH, None)
        self._kinds(p, kinds)
        listed = [each for each in host.snapshot.stored if each.kind == self._kind]
        if not listed:
            p.paragraph(body, w("past_games.none"), LARGE, theme.MUTED, "centre")
        rows = body.grid(int((body.h + GAP) // ((150 if p.portrait else 86) + GAP)), 1)
        for row, stored in zip(rows, self._pages.part(p, keys, listed, len(rows)), strict=False):
            self._game(p, row, stored)

    def _kinds(self, p: Painter, rect: Rect) -> None:
        """Only the first kind is in people's records."""
        w, kinds = self.w, get_args(Kind)
        for cell, kind in zip(rect.grid(len(kinds)), kinds, strict=True):
            count = w(
                "people.games.count", count=sum(each.kind == kind for each in self.host.snapshot.stored)
            )
            press, look = partial(self._list, kind), CHOSEN if kind == self._kind else PLAIN
            p.key(cell, f"kind.{kind}", w(f"people.games.{kind}"), press, count, look, 16)

    def _list(self, kind: Kind) -> None:
        self._kind, self._pages = kind, pages.Pages()

    def _game(self, p: Painter, rect: Rect, stored: GameSummary) -> None:
        host, w, play = self.host, Words(self.w.lang, stored.players), self.host.snapshot.play
        current = play is not None and stored.id == play.id
        summary, keys = rect.cols(None, 76 if p.portrait else 148)
        reopen, delete = keys.grid(2, 1 if p.portrait else 2)
        p.box(summary, theme.KEY, border=theme.GOLD if current else None)
        _describe(p, summary.inset(10, 3), w, stored)
        p.touch(summary, f"game.{stored.id}", lambda: host.open(GamePage(host, stored.id)))
        press = host.show_board if current else partial(host.send, Reopen(stored.id))
        p.key(reopen, f"open.{stored.id}", w("past.open"), press, size=15)
        if current:
            p.key(delete, "", w("past_games.current"), None, size=14)
        elif self._deleting == stored.id:
            press = partial(host.send, Delete(stored.id))
            p.key(
                delete, f"really.{stored.id}", w("past_games.really"), press, look=Look(theme.ALARM), size=14
            )
        else:
            press = partial(setattr, self, "_deleting", stored.id)
            p.key(
                delete, f"delete.{stored.id}", w("past_games.delete"), press, look=Look(theme.PANEL), size=15
            )


def _describe(p: Painter, rect: Rect, w: Words, stored: GameSummary) -> None:
    """What is too long for its place is on the game's own page."""
    top, players, bottom = rect.rows(21, None, 36 if p.portrait else 17, gap=0)
    rating = Span(f"  ★{stored.rating:.1f}" if stored.rating else "", theme.GOLD)
    notes = sum(bool(review.note) for review in stored.reviews.values())
    noted = Span(f"  {w('past.notes', count=notes)}" if notes else "", theme.MUTED, scale=0.8)
    name = Span(f"{w.show(title(stored.game))}  ", bold=True)
    p.text(top, [name, Span(w.show(stored.edition), gives_way=True), rating, noted], 18)
    when, how = results.when(stored, w), [*results.state(stored, w), *results.house_rules(stored, w)]
    lines = [when, how] if p.portrait else [when + how]
    for row, line in zip(bottom.grid(len(lines), 1, gap=0), lines, strict=True):
        p.text(row, [Span(" · ".join(line), gives_way=True)], 14, theme.MUTED)
    seats = results.ranked(stored)
    across = max(2, ceil(len(seats) / 2)) if p.portrait else len(seats)
    for cell, seat in zip(players.inset(0, 1).grid(len(seats), across), seats, strict=True):
        _player(p, cell.middle(cell.w, 42), stored, seat)


def _player(p: Painter, rect: Rect, stored: GameSummary, seat: int) -> None:
    won = seat in stored.winners
    p.box(rect, theme.PANEL, 6, theme.GOLD if won else None)
    colour, inner = theme.GOLD if won else theme.TEXT, rect.inset(5, 2)
    name, score = inner.rows(17, None, gap=0) if stored.scores else (inner, inner)
    p.text(name, [Span(printable(stored.seats[seat]), gives_way=True)], 15, colour, "centre")
    p.text(score, results.score(stored, seat), LARGE, colour, "centre", bold=True)
