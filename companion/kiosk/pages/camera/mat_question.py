"""Which amount does this dial show? Or: this card is not in the deck."""

from collections.abc import Callable
from functools import partial

from companion.camera.status import MatQuestion
from companion.kiosk.board.frame import Board
from companion.kiosk.pages.log import LogPage
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen


class MatQuestionPage(Screen):
    """It closes by itself when the piece is put right."""

    def __init__(self, host: Host, question: MatQuestion) -> None:
        super().__init__(host)
        self._question = question

    def draw(self, p: Painter, area: Rect) -> None:
        if self._question.seat is not None:
            self._dial(p, area, self._question.seat)
        elif self._question.picture:
            self._card(p, area, self._question.picture)

    def _dial(self, p: Painter, area: Rect, seat: int) -> None:
        w, answers = self.w, self._question.answers
        _, body = self.page(p, area, w("mat.dial.title"))
        who, why, keys, other = body.middle(640, 380).rows(44, 96, None, 64, gap=14)
        p.text(who, self.seat(seat), 30, align="centre")
        p.paragraph(why, w("mat.dial.how"), 20, align="centre")
        for cell, (amount, action) in zip(keys.grid(len(answers), gap=12), answers, strict=True):
            p.key(cell, f"amount.{amount}", str(amount), partial(self.answer, action), size=48)
        p.key(other.middle(300, other.h), "other", w("mat.dial.other"), self.host.back)

    def _card(self, p: Painter, area: Rect, picture: str) -> None:
        host, w = self.host, self.w
        _, body = self.page(p, area, w("mat.card.title"))
        card, side = body.rows(None, 380, gap=10) if p.portrait else body.cols(290, None, gap=14)
        self.picture(p, card.inset(10), picture)
        why, how, log, correct, back = side.rows(None, 56, 68, 68, 68, gap=8)
        p.paragraph(why, w.say(self._question.why), 22, theme.GOLD, bold=True)
        p.paragraph(how, w("mat.card.how"), 17, theme.MUTED)
        p.key(log, "log", w("mat.card.log"), partial(self._go, LogPage), w("mat.card.log_sub"), PRIMARY, 20)
        p.key(
            correct,
            "correct",
            w("fix.title"),
            partial(self._go, _corrections),
            w("mat.card.fix_sub"),
            size=20,
        )
        p.key(back, "other", w("mat.card.other"), host.back, w("mat.card.other_sub"), size=20)

    def _go(self, page: Callable[[Host], Screen]) -> None:
        self.host.back()
        self.host.open(page(self.host))


def _corrections(host: Host) -> Screen:
    assert host.snapshot.play
    board = part_of(host.snapshot.play.game.name).board(host)
    assert isinstance(board, Board)
    return board.corrections()
