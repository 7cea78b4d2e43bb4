"""A rating for a player who has no phone."""

from functools import partial

from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.table.commands import LeaveReview
from companion.table.stored.summary import RATINGS, Review


class RatingPage(Screen):
    def __init__(self, host: Host, game: int, seat: int, name: list[Span], review: Review) -> None:
        super().__init__(host)
        self._game, self._seat, self._name, self._review = game, seat, name, review

    def draw(self, p: Painter, area: Rect) -> None:
        w, review = self.w, self._review
        _, body = self.page(p, area, w("page.past.rate"))
        name, stars, remove = body.middle(560, 220).rows(40, None, TOUCH, gap=16)
        p.text(name, self._name, 26, align="centre")
        for cell, rating in zip(stars.grid(len(RATINGS)), RATINGS, strict=True):
            lit = rating <= (review.rating or 0)
            label, press = [Span("★" if lit else "☆", theme.GOLD)], partial(self._leave, rating, review.note)
            p.key(cell, f"rating.{rating}", label, press, str(rating), CHOSEN if lit else PLAIN, 2 * LARGE)
        if review.rating or review.note:
            p.key(
                remove.middle(340, TOUCH), "remove", w("past.remove_review"), partial(self._leave, None, "")
            )

    def _leave(self, rating: int | None, note: str) -> None:
        self.host.send(LeaveReview(self._game, rating, note, self._seat), self.host.back)
