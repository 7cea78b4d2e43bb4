"""One stored game: when and how it was played, its scores, and what its players thought."""

from collections.abc import Iterator
from functools import partial

from companion.core.registry import GAMES, has_part, title
from companion.kiosk.pages.analysis.page import AnalysisPage
from companion.kiosk.pages.stored import pages
from companion.kiosk.pages.stored.moves import MovesPage
from companion.kiosk.pages.stored.rating import RatingPage
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen, marked
from companion.playtest import results
from companion.table.stored.summary import RATINGS, GameSummary, Review
from companion.text import Words, printable

SPACE = 10


class GamePage(Screen):
    def __init__(self, host: Host, id: int) -> None:
        super().__init__(host)
        self._id, self._pages = id, pages.Pages()

    def draw(self, p: Painter, area: Rect) -> None:
        stored = next(each for each in self.host.snapshot.stored if each.id == self._id)
        w, seats = Words(self.w.lang, stored.players), len(stored.players)
        heading = w("past.game", game=title(stored.game), id=stored.id)
        _, body = self.page(p, area, " · ".join([heading, *results.state(stored, w)]))
        body, bar = body.rows(None, TOUCH)
        scores, notes = body.rows(stack(seats, 52), None) if p.portrait else body.cols(None, None)
        rows = scores._replace(h=min(scores.h, stack(seats, 88))).grid(seats, 1)
        for row, seat in zip(rows, results.ranked(stored), strict=True):
            _player(p, row, w, stored, seat)
            if stored.winners and seat not in stored.computers:
                review = stored.reviews.get(seat, Review(None, ""))
                page = RatingPage(self.host, stored.id, seat, _name(stored, seat), review)
                p.touch(row, f"rate.{seat}", partial(self.host.open, page))
        step, why, _, keys = bar.cols(min(bar.w * 0.38, 260), min(bar.w * 0.22, 160), None, pages.WIDTH)
        if stored.winners and stored.game in GAMES and has_part(stored.game, "bots"):
            p.key(
                why,
                "analysis",
                w("analysis.title"),
                lambda: self.host.open(AnalysisPage(self.host, stored.id)),
            )
        if stored.winners:
            p.key(
                step,
                "moves",
                w("past.step"),
                lambda: self.host.open(MovesPage(self.host, stored.id)),
                look=PRIMARY,
            )
        p.box(notes, theme.PANEL)
        inner = notes.inset(12, 8)
        size = max(16, p.smallest)
        pitch = size + 6
        most = int(inner.h // pitch)
        parts = [
            block[at : at + most]
            for block in _notes(p, size, inner.w, w, stored)
            for at in range(0, len(block), most)
        ]
        y = inner.y
        for part in self._pages.turned(
            p, keys, pages.packed(parts, lambda part: pitch * len(part) + SPACE, inner.h + SPACE)
        ):
            for line in part:
                p.text(inner._replace(y=y, h=pitch), line, size, grows=False)
                y += pitch
            y += SPACE


def _name(stored: GameSummary, seat: int) -> list[Span]:
    mark = theme.MARKS[stored.table_options.marks(len(stored.players))[seat]]
    return marked(mark, printable(stored.seats[seat]))


def _player(p: Painter, rect: Rect, w: Words, stored: GameSummary, seat: int) -> None:
    won = seat in stored.winners
    p.box(rect, theme.PANEL, border=theme.GOLD if won else None)
    colour, score = theme.GOLD if won else theme.TEXT, results.score(stored, seat)
    widths = (54 if stored.places else 0, None, p.width(Span(score, bold=True), 24) + 2)
    place, who, total = rect.inset(10, 0).cols(*widths)
    if stored.places:
        p.text(place, w("results.place", place=stored.places[seat]), LARGE, colour, bold=True)
    name, detail = who.middle(who.w, 44).rows(26, None, gap=0)
    p.text(name, _name(stored, seat), LARGE)
    about = [w("compare.seat", seat=seat + 1)]
    if seat in stored.computers:
        about.append(w("past.computer", strength=w(f"simulate.bot.{stored.computers[seat]}")))
    elif stored.winners and seat not in stored.reviews:
        about.append(w("past.tap_to_rate"))
    p.text(detail, " · ".join(about), 14, theme.MUTED)
    p.text(total, score, 24, colour, "right", bold=True)


def _notes(
    p: Painter, size: float, width: float, w: Words, stored: GameSummary
) -> Iterator[list[list[Span]]]:
    """Blocks of lines."""

    def wrapped(*texts: str, colour: theme.Colour = theme.TEXT) -> list[list[Span]]:
        return [[Span(line, colour)] for text in texts if text for line in p.lines(Span(text), size, width)]

    rules = results.house_rules(stored, w)
    yield wrapped(
        " · ".join(results.when(stored, w)),
        w("past.edition", edition=stored.edition),
        w("simulate.house_rules", options=rules) if rules else w("past.no_house_rules"),
    )
    if stored.winners and not stored.reviews:
        yield wrapped(w("past.no_reviews"), colour=theme.MUTED)
    for seat, review in sorted(stored.reviews.items()):
        stars = ("★" * review.rating).ljust(len(RATINGS), "☆") if review.rating else ""
        yield [[*_name(stored, seat), Span(f"  {stars}", theme.GOLD)], *wrapped(printable(review.note))]
