""" "Something is wrong": the one way in to amendments and corrections. People choose by what happened."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from companion.core import Correction
from companion.core.amending import amending_of
from companion.kiosk.pages.amending.beginnings import amend_entry, amend_forgotten, amend_start
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Look, Painter, Press, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen, marked
from companion.play import steps
from companion.play.steps import Step
from companion.table.commands import Undo
from companion.table.telling import story
from companion.text import Words

ACROSS = 2
OTHER = Look(theme.SUGGESTION, sub=theme.TEXT)
NUMBER = re.compile(r"([+−]?¥?\d[\d,.]*)")


class WrongPage(Screen):
    def __init__(self, host: Host, corrections: Callable[[], Screen]) -> None:
        super().__init__(host)
        self._corrections = corrections
        self._page = 0

    def draw(self, p: Painter, area: Rect) -> None:
        paging, body = self.page(p, area, self.w("wrong.title"), spare=180)
        others = self._others()
        if p.portrait:
            entries, rest = body.rows(None, 26 + stack(len(others), 56), gap=10)
        else:
            entries, rest = body.cols(None, 272, gap=12)
        self._entries(p, self._headed(p, entries, "wrong.entered"), paging)
        keys = self._headed(p, rest, "wrong.other")
        cells = keys._replace(h=min(keys.h, stack(len(others), 96))).grid(len(others), 1)
        for cell, (name, wording, press) in zip(cells, others, strict=True):
            p.key(cell, name, self.w(f"wrong.{wording}"), press, self.w(f"wrong.{wording}_sub"), OTHER)

    def _headed(self, p: Painter, rect: Rect, key: str) -> Rect:
        heading, rest = rect.rows(24, None, gap=2)
        p.text(heading.inset(2, 0), self.w(key), 18, theme.GOLD, bold=True)
        return rest

    def _others(self) -> list[tuple[str, str, Press | None]]:
        """Each key's name, its wording and what it does."""
        host, play = self.host, self.play
        undo = partial(host.send, Undo(play.revision), host.show_board) if host.snapshot.undo else None
        forgotten = (
            "amend.forgotten",
            "private" if play.hidden else "forgotten",
            partial(amend_forgotten, self),
        )
        return [
            ("slip", "slip", undo),
            *([forgotten] if play.game.auto_pass else []),
            ("amend.start", "start", partial(amend_start, self)),
            ("correct", "differs", lambda: host.open(self._corrections())),
        ]

    def _entries(self, p: Painter, rect: Rect, paging: Rect) -> None:
        """A key for each thing that people told the app, the latest first."""
        w, play = self.w, self.play
        cells = rect.grid(ACROSS * int((rect.h + GAP) // (TOUCH + (20 if p.large else 4) + GAP)), ACROSS)
        first = self._page * len(cells)
        shown = list(islice(steps.amendable(play, play.head), first, first + len(cells) + 1))
        for cell, step in zip(cells, shown, strict=False):
            self._entry(p, cell, step)
        if not shown:
            p.box(rect, theme.PANEL)
            p.paragraph(rect.inset(20), w("wrong.nothing"), 18, theme.MUTED, "centre")
        more, turn = len(shown) > len(cells), partial(setattr, self, "_page")
        if more or self._page:
            newer, older = paging.grid(2)
            p.key(newer, "newer", w("wrong.newer"), partial(turn, self._page - 1) if first else None, size=16)
            p.key(older, "older", w("wrong.older"), partial(turn, self._page + 1) if more else None, size=16)

    def _entry(self, p: Painter, rect: Rect, step: Step) -> None:
        play = self.play
        w, part = Words(self.w.lang, story.names_at(play, step.after)), amending_of(play.game.name)
        if (seat := step.seat) is not None:
            who = marked(self.marks[seat], w.player(seat))
        elif isinstance(step.action, Correction):
            who = [Span(w("fix.title"))]
        else:
            who = [Span(w(f"{play.game.name}.action.{step.action.kind}"), gives_way=True)]
        p.box(rect, theme.KEY)
        top, bottom = rect.inset(7, 4).rows(p.smallest + 5, None, gap=0)
        period = w.show(part.period(step.before.prompt.period))
        name, number = top.cols(None, p.width(Span(period), p.smallest) + 1)
        p.text(name, who, 14, theme.MUTED)
        p.text(number, period, 14, theme.MUTED, "right")
        p.text(bottom, _keeping_numbers(w.say(part.caption(step.after.headlines[0]))), 17)
        p.touch(rect, f"entry.{step.at}", partial(amend_entry, self, step))


def _keeping_numbers(text: str) -> list[Span]:
    """An entry is known by its numbers, so only the words between them may be cut short."""
    return [
        Span(part, bold=True, gives_way=not NUMBER.fullmatch(part)) for part in NUMBER.split(text) if part
    ]
