"""Teaching a die. The camera takes each photo by itself, so the hands stay with the die."""

from functools import partial

from companion.camera.status import Progress
from companion.core import FACES, Die
from companion.kiosk.board.die import draw_die
from companion.kiosk.pages.camera.view import LivePage, draw_still
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host

PHOTOS = 3  # of each face


class LessonPage(LivePage):
    def __init__(self, host: Host, die: Die) -> None:
        super().__init__(host)
        self._die = die

    def opened(self) -> None:
        self.camera.teach(self._die)

    def closed(self) -> None:
        self.camera.teach(None)

    def draw(self, p: Painter, area: Rect) -> None:
        w, lesson = self.w, self.camera.status.lesson
        title = w("camera.teach.title", die=w(f"{self._die.wording}.short_name"))
        count, body = self.page(p, area, title, 90)
        main, hint, faces = body.rows(None, 18, stack(2 if p.portrait else 1, 56))
        picture, panel = main.rows(None, 290, gap=6) if p.portrait else main.cols(None, 350, gap=6)
        self.draw_live(p, picture)
        p.box(panel, theme.PANEL, 10)
        if not lesson:
            return
        p.text(count.inset(6, 0), f"{sum(lesson.taken)} / {PHOTOS * len(FACES)}", 20, theme.MUTED, "right")
        if lesson.face:
            self._ask(p, panel.inset(10), lesson, lesson.face)
        else:
            words, key = panel.inset(14).rows(None, 64)
            p.paragraph(words, w("camera.teach.done"), 20, theme.GOOD, "centre")
            p.key(key, "done", w("camera.teach.finish"), self.host.back, look=PRIMARY)
        p.text(hint.inset(2, 0), w("camera.teach.again"), 14, theme.MUTED)
        for cell, face in zip(faces.grid(len(FACES), 6 if p.portrait else 12), FACES, strict=True):
            self._face(p, cell, lesson, face)

    def _ask(self, p: Painter, rect: Rect, lesson: Progress, face: int) -> None:
        w, mark, taken = self.w, self._die.mark(face), lesson.taken[face - 1]
        top, bottom = rect.rows(None, 156, gap=8)
        die, words = top.cols(104, None, gap=10)
        draw_die(p, die, mark, spins=False)
        first = "other" if self._die.face(mark) != face else "first" if any(lesson.taken) else "start"
        p.paragraph(words, w(f"camera.teach.{'next' if taken else first}", mark=mark), 19, bold=True)
        warning = self.camera.status.fault or lesson.warning
        p.box(bottom, theme.ALARM if warning else theme.SUNKEN)
        note = bottom.inset(8)
        if lesson.photo and not self.camera.status.fault:
            side, note = note.cols(88, None, gap=10)
            photo, keep = side.rows(None, TOUCH) if lesson.can_keep else (side, None)
            draw_still(p, photo, lesson.photo)
            if keep:
                p.key(keep, "keep", w("camera.teach.keep"), self.camera.keep, size=15)
        if warning:
            p.paragraph(note, w.say(warning), 16)
        elif lesson.photo:
            p.paragraph(note, w("camera.teach.taken"), 17, theme.GOOD)
        else:
            p.paragraph(note.inset(4, 0), w("camera.teach.how"), 16, theme.MUTED)

    def _face(self, p: Painter, rect: Rect, lesson: Progress, face: int) -> None:
        taken = lesson.taken[face - 1]
        p.box(rect, theme.KEY if taken else theme.SUNKEN, border=theme.GOLD if face == lesson.face else None)
        number, dots = rect.inset(4).rows(None, 14, gap=0)
        colour = theme.TEXT if taken or face == lesson.face else theme.FAINT
        p.text(number, str(self._die.mark(face)), 20, colour, "centre", bold=True)
        for index, dot in enumerate(dots.middle(40, 14).grid(PHOTOS)):
            p.disc(*dot.centre, 4.5 if index < taken else 2.5, theme.GOOD if index < taken else theme.LINE)
        if taken:
            p.touch(rect, f"again.{face}", partial(self.camera.again, face))
