"""The camera's own page: choose a camera, mark the tray, teach a die."""

from functools import partial

from companion.core import FACES, Die
from companion.core.registry import has_part, known_dice
from companion.kiosk.board.die import draw_die
from companion.kiosk.pages.camera.lesson import LessonPage
from companion.kiosk.pages.camera.marking import MarkingPage
from companion.kiosk.pages.camera.mat import MatPage
from companion.kiosk.pages.camera.view import LivePage
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, PRIMARY, Painter
from companion.kiosk.render.rect import Rect


class CameraPage(LivePage):
    def draw(self, p: Painter, area: Rect) -> None:
        host = self.host
        other, body = self.page(p, area, self.w("dice.camera.name"), spare=230)
        if host.snapshot.play and has_part(self.play.game.name, "pieces"):
            p.key(other, "mat", self.w("mat.open"), lambda: host.open(MatPage(host)))
        left, steps = body.rows(None, 318, gap=8) if p.portrait else body.cols(None, 312, gap=10)
        picture, note = left.rows(None, 84, gap=6)
        self.draw_live(p, picture)
        self._status(p, note)
        choose, mark, teach = steps.rows(None, None, None, gap=10)
        self.draw_sources(p, self._step(p, choose, "choose"), "camera.source")
        self._mark(p, self._step(p, mark, "mark"))
        self._teach(p, self._step(p, teach, "teach"))

    def _step(self, p: Painter, rect: Rect, name: str) -> Rect:
        title, keys = rect.rows(24, None, gap=2)
        p.text(title.inset(2, 0), self.w(f"camera.step.{name}"), 16, theme.MUTED)
        return keys

    def _status(self, p: Painter, rect: Rect) -> None:
        status, w = self.camera.status, self.w
        p.box(rect, theme.PANEL, 10)
        if status.fault or not status.working:
            said = w.say(status.fault) if status.fault else w("camera.private")
            p.paragraph(rect.inset(12, 4), said, 16)
            return
        words, die = rect.inset(12, 6).cols(None, 72, gap=8)
        p.paragraph(words, w("camera.try"), 16, theme.GOOD)
        for source in self.host.services.router.sources:
            if source.kind == "camera" and isinstance(last := source.last, int):
                draw_die(p, die, status.die.mark(last) if last in FACES else last, spins=False)

    def _mark(self, p: Painter, rect: Rect) -> None:
        host, status = self.host, self.camera.status
        press = (lambda: host.open(MarkingPage(host))) if status.working else None
        sub = self.w("camera.mark.done" if status.box else "camera.mark.sub")
        p.key(rect, "mark", self.w("camera.mark.title"), press, sub, PLAIN if status.box else PRIMARY)

    def _teach(self, p: Painter, rect: Rect) -> None:
        status, w = self.camera.status, self.w
        taught, dice = dict(status.taught), known_dice()
        for cell, (name, die) in zip(rect.grid(len(dice)), dice.items(), strict=True):
            press = partial(self._start, die) if status.working and status.box else None
            sub = w("camera.teach.known", count=taught[name]) if name in taught else w("camera.teach.sub")
            look = PRIMARY if die == status.die and name not in taught else PLAIN
            p.key(cell, f"teach.{name}", w(f"{die.wording}.short_name"), press, sub, look)

    def _start(self, die: Die) -> None:
        self.host.open(LessonPage(self.host, die))
