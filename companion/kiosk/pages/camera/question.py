"""Which face? The picture, the camera's best guesses, and every other face."""

from functools import partial

from companion.camera.status import Question
from companion.core import Roll
from companion.kiosk.pages.camera.view import draw_still
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, PRIMARY, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.table.commands import Answer


class QuestionPage(Screen):
    def __init__(self, host: Host, question: Question) -> None:
        super().__init__(host)
        self.question = question

    def closed(self) -> None:
        camera = self.host.services.camera
        if camera.status.question is self.question:
            camera.settle(None)

    def draw(self, p: Painter, area: Rect) -> None:
        w, question = self.w, self.question
        who, body = self.page(p, area, w("camera.ask.title"), spare=190)
        if question.prompt and (seats := self.play.head.prompt.seats):
            p.text(who.inset(6, 0), self.seat(seats[0]), 19, align="right")
        left, keys = body.rows(None, 330, gap=8) if p.portrait else body.cols(340, None, gap=12)
        picture, why = left.rows(None, 68)
        draw_still(p, picture, question.picture)
        p.paragraph(why.inset(4, 0), w.say(question.why), 17, align="centre")
        if question.guesses:
            title, guesses, others, keys = keys.rows(20, 96, 26, None)
            p.text(title, w("camera.ask.guesses"), 15, theme.MUTED)
            for cell, face in zip(guesses.grid(3), question.guesses, strict=False):
                self._key(p, cell, "guess", face, best=face == question.guesses[0])
            p.text(others.rows(None, 20, gap=0)[1], w("camera.ask.others"), 15, theme.MUTED)
        faces = [question.die.face(mark) for mark in sorted(set(question.die.marks))]
        for cell, face in zip(keys.grid(len(faces), 4), faces, strict=True):
            self._key(p, cell, "face", face)

    def _key(self, p: Painter, rect: Rect, name: str, face: int, best: bool = False) -> None:
        mark, look = self.question.die.mark(face), PRIMARY if best else PLAIN
        size = 40 if name == "guess" else 26
        p.key(rect, f"{name}.{mark}", str(mark), partial(self._settle, face), look=look, size=size)

    def _settle(self, face: int) -> None:
        if self.question.prompt:
            self.host.send(Answer(self.question.prompt, (Roll(face),)))
        else:
            self.host.services.camera.settle(face)
