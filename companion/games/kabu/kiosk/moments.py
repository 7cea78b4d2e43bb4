"""Kabu Game's moments: a picture, a headline, and below it the markers or the players that were hit."""

from collections.abc import Sequence

from companion.core.beats import Beat
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import colours, gains, moves
from companion.games.kabu.kiosk.words import draw_phrases, draw_words
from companion.games.kabu.story.beats import (
    Bankruptcy,
    CardPlayed,
    Dividends,
    FinalStretch,
    ForcedSale,
    Happening,
    MarketBeat,
)
from companion.games.kabu.story.books import combined
from companion.kiosk.board.die import draw_die
from companion.kiosk.board.moment import backdrop
from companion.kiosk.render import motion, theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour
from companion.kiosk.screen import Screen

KabuBeat = MarketBeat | ForcedSale | FinalStretch
PICTURE = 156
BESIDE, TOP = 108, 116  # upright, the picture is in a corner, with the heading beside it


class Moment:
    def __init__(self, screen: Screen[KabuGame], p: Painter) -> None:
        self._screen, self._p = screen, p
        self._w, self._edition = screen.w, screen.play.edition

    def draw(self, rect: Rect, beat: KabuBeat) -> None:
        p, inner = self._p, backdrop(self._p, rect, self._colour(beat))
        picture, body = inner.cols(PICTURE, None, gap=12)
        if p.portrait:
            picture, body = Rect(inner.x, inner.y, BESIDE - 8, TOP), inner
        self._picture(picture, beat)
        match beat:
            case Happening(kind="payoff" | "misorder" | "sudden_death") | Bankruptcy() | Dividends():
                self._players_hit(body, beat)
            case CardPlayed() if beat.before != beat.after:
                self._markers_moved(body, beat)
            case ForcedSale() if beat.lots:
                self._sale(body, beat)
            case _:
                self._poster(body, self._w.say(beat.title), self._details(beat))

    def _colour(self, beat: KabuBeat) -> Colour:
        match beat:
            case CardPlayed(deck="event"):
                return colours.GLOWS[self._edition.event(beat.id).colour]
            case Bankruptcy():
                return theme.MUTED
            case Dividends():
                return theme.GOOD
            case FinalStretch():
                return colours.TIME
        return colours.PRICE

    def _picture(self, rect: Rect, beat: KabuBeat) -> None:
        p, square = self._p, rect.middle(130, 130)
        badges, stamp = rect.middle(rect.w, 170).rows(None, 36, gap=0)
        entrance = motion.flip if isinstance(beat, CardPlayed) else motion.pop
        with p.animated(rect, entrance()):
            match beat:
                case Happening() if beat.ruins or self._headline(beat):  # the title is of what it did
                    card, name = rect.middle(rect.w, rect.w + 40).rows(None, 34, gap=0)
                    self._screen.picture(p, card, beat.pictures[0], degrees=-4)
                    p.paragraph(name, self._w.say(beat.title), 20, align="centre", bold=True, leading=1.1)
                case CardPlayed():
                    self._screen.picture(p, rect, beat.pictures[0], degrees=-4)
                case Bankruptcy():
                    ruins = (beat, *beat.ruins)[:4]
                    cells = badges.grid(len(ruins), min(2, len(ruins)), gap=0)
                    for cell, ruin in zip(cells, ruins, strict=True):
                        self._screen.picture(p, cell, ruin.pictures[0], degrees=18)
                case Dividends():
                    p.icon(square, "coin", theme.GOLD)
                case ForcedSale():
                    draw_die(p, square, 6, spins=False)
                case FinalStretch():
                    p.icon(square, "flag", theme.TEXT)
        if isinstance(beat, Bankruptcy):
            with p.animated(stamp, motion.spin(0.3)):
                p.box(stamp, theme.BLACK, 4, theme.TEXT)
                p.text(stamp.inset(4), self._w("kabu.story.bankrupt"), 26, align="centre", bold=True)

    def _details(self, beat: Beat) -> list[str]:
        return [self._w.say(detail) for detail in beat.brief]

    def _heading(self, rect: Rect, title: str, details: Sequence[str]) -> Rect:
        """Returns the room below it."""
        p, line = self._p, self._w("list.stop").join(details)
        if p.portrait:
            head, rest = rect.rows(TOP, None)
            top, middle = head.cols(BESIDE, None, gap=0)[1].rows(56, None, gap=2)
        else:
            size = max(16, p.smallest)
            lines = 0 if not line else 1 if p.width(Span(line), size) <= rect.w else 2
            top, middle, rest = rect.rows(32, lines and 3 + lines * (p.smallest + 3), None, gap=2)
        with p.animated(top, motion.pop()):
            draw_words(p, top, title, (28, 24, 20), theme.GOLD, bold=True)
            draw_phrases(p, self._w, middle, details, 18)
        return rest

    def _poster(self, rect: Rect, title: str, details: Sequence[str]) -> None:
        p = self._p
        top, rest = rect.rows(TOP, None) if p.portrait else rect.middle(rect.w, 200).rows(46, None)
        top = top.cols(BESIDE, None, gap=0)[1] if p.portrait else top
        with p.animated(rect, motion.pop(0.15)):
            p.paragraph(top, title, 32, theme.GOLD, "centre", bold=True, leading=1.1)
            for row, detail in zip(
                rest.middle(rest.w, 70 * len(details)).grid(len(details), 1), details, strict=True
            ):
                p.paragraph(row, detail, 22, align="centre", leading=1.15)

    def _markers_moved(self, rect: Rect, beat: CardPlayed) -> None:
        p, moved = self._p, sum(beat.before[id] != markers for id, markers in beat.after.items())
        shown = beat.plain and (p.large or moved <= (1 if p.portrait else 2))  # by the ladders
        rest = self._heading(rect, self._w.say(beat.title), [] if shown else self._details(beat))
        if beat.changes:
            rest, chips = rest.rows(None, gains.chips_height(p, len(beat.changes)))
            gains.draw_chips(self._screen, p, chips, beat.changes, 1.2)
        if rest.h >= 70:
            moves.draw_moves(self._screen, p, rest, beat)

    def _players_hit(self, rect: Rect, beat: MarketBeat) -> None:
        p, w = self._p, self._w
        changes = combined(change for each in (beat, *beat.ruins) for change in each.changes)
        ruined = [each.stock for each in (beat, *beat.ruins) if isinstance(each, Bankruptcy)]
        title, details = w.say(beat.title), self._details(beat)
        if ruined:
            names = [self._edition.stock(id).name for id in ruined]
            title = w("kabu.moment.bankrupt", stocks=names, count=len(names))
            if len(ruined) > 2:
                title, details = w("kabu.moment.many_bankrupt", count=len(ruined)), [w.show(names)]
            if isinstance(beat, Bankruptcy) and beat.ruins:  # its details are of one stock
                details = [*details[: len(ruined) > 2], w("kabu.moment.all_lost")]
        elif isinstance(beat, Happening) and changes:
            title = self._headline(beat) or title
        if not changes and not isinstance(beat, Dividends):
            private = isinstance(beat, Happening) and beat.kind != "sudden_death" and self._screen.play.hidden
            hidden = [w("kabu.moment.hidden")] if private else []
            self._poster(rect, title, [*details, *hidden])
            return
        rest = self._heading(rect, title, details)
        if changes:
            gains.draw_rows(self._screen, p, rest, changes, 0.5)
        elif isinstance(beat, Dividends):
            rates = {id: w("kabu.moment.a_share", yen=yen) for id, yen in beat.rates.items()}
            gains.draw_badges(self._screen, p, rest, rates, 0.5)

    def _headline(self, beat: Happening) -> str | None:
        """Names the loser, if one sentence can tell it all."""
        w, losers = self._w, [change for change in beat.changes if change.gain < 0]
        stocks = {id for change in beat.changes for id in change.shares}
        if beat.kind not in ("payoff", "misorder") or len(losers) != 1 or len(stocks) > 1:
            return None
        if beat.kind == "payoff":
            return w("kabu.moment.loses_cash", seat=losers[0].seat, yen=-losers[0].gain)
        shares = sum(old - new for old, new in losers[0].shares.values())
        return w("kabu.moment.loses_shares", seat=losers[0].seat, shares=shares)

    def _sale(self, rect: Rect, beat: ForcedSale) -> None:
        p, w = self._p, self._w
        lots, total = self._heading(rect, w.say(beat.title), self._details(beat)).rows(None, 40)
        sold = {id: w("kabu.fix.shares", shares=shares) for id, shares in beat.lots.items()}
        gains.draw_badges(self._screen, p, lots, sold, 0.3)
        for effect in beat.effects:
            with p.animated(total, motion.pop(0.9)):
                p.text(total, w.say(effect.text), 26, align="centre", bold=True)
