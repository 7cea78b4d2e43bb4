"""Beside the Log: a key for each thing that people told the app. The latest is last, as in the story."""

from functools import partial
from itertools import islice

from companion.core import Correction
from companion.core.amending import amending_of
from companion.kiosk.pages.amending.beginnings import amend_entry, amend_forgotten, amend_start
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Look, Painter, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect
from companion.kiosk.screen import Screen, marked
from companion.play import steps
from companion.play.moves import Move
from companion.play.steps import Step
from companion.table.telling import story
from companion.text import Words

HEADING = 24
OTHER = Look(theme.SUGGESTION, sub=theme.TEXT)


class Entries:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.skipped = 0

    def draw(self, p: Painter, rect: Rect, last: Move) -> None:
        screen, w, play = self._screen, self._screen.w, self._screen.play
        heading, keys = rect.rows(HEADING, None, gap=2)
        p.text(heading.inset(2, 0), w("amend.heading"), 16, theme.GOLD, bold=True)
        across = 3 if p.portrait else 2
        start, *cells = keys.grid(across * int((keys.h + GAP) // (TOUCH + GAP)), across)
        p.key(start, "amend.start", w("amend.key.start"), partial(amend_start, screen), look=OTHER, size=16)
        if play.game.auto_pass:
            label = w("amend.key.private" if play.hidden else "amend.key.forgotten")
            p.key(
                cells.pop(0), "amend.forgotten", label, partial(amend_forgotten, screen), look=OTHER, size=16
            )
        shown = list(islice(steps.amendable(play, last), self.skipped, self.skipped + len(cells) + 1))
        if len(shown) > len(cells):
            turn = partial(setattr, self, "skipped", self.skipped + len(cells) - 1)
            p.key(cells.pop(0), "amend.older", w("log.older"), turn, size=16)
        elif self.skipped and len(shown) < len(cells):
            p.key(cells.pop(), "amend.latest", w("log.newer"), partial(setattr, self, "skipped", 0), size=16)
        for cell, step in zip(cells, reversed(shown[: len(cells)]), strict=False):
            self._key(p, cell, step)

    def _key(self, p: Painter, rect: Rect, step: Step) -> None:
        screen, play = self._screen, self._screen.play
        w, part = Words(screen.w.lang, story.names_at(play, step.after)), amending_of(play.game.name)
        if (seat := step.seat) is not None:
            who = marked(screen.marks[seat], w.player(seat))
        elif isinstance(step.action, Correction):
            who = [Span(w("key.undo_correction"))]
        else:
            who = [Span(w(f"{play.game.name}.action.{step.action.kind}"), gives_way=True)]
        p.box(rect, theme.KEY)
        top, bottom = rect.inset(7, 4).rows(19, None, gap=0)
        period = w.show(part.period(step.before.prompt.period))
        name, number = top.cols(None, p.width(Span(period), 14) + 1)
        p.text(name, who, 14, theme.MUTED)
        p.text(number, period, 14, theme.MUTED, "right")
        p.text(bottom, [Span(w.say(part.caption(step.after.headlines[0])), bold=True, gives_way=True)], 17)
        p.touch(rect, f"entry.{step.at}", partial(amend_entry, screen, step))
