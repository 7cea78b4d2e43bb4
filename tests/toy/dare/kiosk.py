"""Dare on the kiosk."""

from functools import partial

from companion.core import FACES, Roll
from companion.kiosk.board.frame import PROMPT_FRAME, Board
from companion.kiosk.part import KioskPart
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect, stack

from . import DareGame
from .rules import Dare


class DareBoard(Board[DareGame]):
    def draw(self, p: Painter, area: Rect) -> None:
        view = self.play.view()
        _, rest = self.header(p, area, [Span(str(view.turn), bold=True)], self.play.edition.turns)
        players, prompt = rest.rows(None, PROMPT_FRAME + stack(2))
        for seat, cell in enumerate(players.grid(len(view.scores))):
            p.panel(cell, self.marks[seat].colour)
            name, score, dare = cell.inset(8).rows(30, None, 30)
            p.text(name, self.seat(seat), 20)
            p.text(score, str(view.scores[seat]), 48, align="centre", bold=True)
            if seat in view.dares:
                p.text(dare, self.w("dare.reached", number=view.dares[seat]), 20, theme.GOLD, "centre")
        if view.winners:
            self.ask_what_next(p, prompt, view.winners)
        elif self.computers_turn:
            self.ask_to_wait(p, prompt, self.detail())
        else:
            seat = next(seat for seat in view.prompt.seats if seat not in self.play.computers)
            _, keys = self.ask(p, prompt, seat, self.w(f"dare.ask.{view.prompt.kind}"), self.detail())
            for cell, face in zip(keys.grid(len(FACES), 6), FACES, strict=True):
                action = Roll(face) if view.prompt.kind == "roll" else Dare(seat, face)
                p.key(cell, f"number.{face}", str(face), partial(self.answer, action), size=24)


PART = KioskPart(DareBoard, theme.GOLD)
