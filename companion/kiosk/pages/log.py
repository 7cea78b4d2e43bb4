"""The game so far: as a story whose moments can be shown again, or as the ledger. The latest is last."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from companion.core.beats import Aside, Beat
from companion.kiosk.pages.amending.beginnings import amend_entry
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.play import steps
from companion.play.moves import Move
from companion.play.steps import Step
from companion.table.telling import story
from companion.text import Words

INDENT = 22


class Line(NamedTuple):
    span: Span
    size: float = 16
    seat: int | None = None  # whose mark stands before it
    indented: bool = True


class Block(NamedTuple):
    """Lines that stay on one page."""

    lines: list[Line]
    beat: Beat | None = None
    step: Step | None = None  # that a tap on it amends

    @property
    def is_moment(self) -> bool:
        return bool(self.beat and self.beat.seconds)

    def height(self, p: Painter) -> float:
        return max(_pitch(p) * len(self.lines), TOUCH if self.is_moment else 0) + 4


class LogPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._figures = False
        self._skipped = [0]  # blocks, counted back from now, for each page that has been turned

    def draw(self, p: Painter, area: Rect) -> None:
        w = self.w
        room, body = self.page(p, area, w("log.title"), spare=290 if p.portrait else 340)
        p.box(body, theme.PANEL, 10)
        inner = body.inset(12, 6)
        blocks = self._ledger(p, inner.w) if self._figures else self._story(p, inner)
        shown, height, more = list[Block](), 0.0, None
        for block in islice(blocks, self._skipped[-1], None):
            if shown and height + block.height(p) > inner.h + 4:
                more = block
                break
            shown.append(block)
            height += block.height(p)
        kind, older, newer = room.grid(3)
        p.key(kind, "figures", w("story.story" if self._figures else "story.figures"), self._switch, size=16)
        go_back = partial(self._turn_to, [*self._skipped, self._skipped[-1] + len(shown)]) if more else None
        p.key(older, "older", w("log.older"), go_back, size=16)
        go_on = partial(self._turn_to, self._skipped[:-1]) if self._skipped[1:] else None
        p.key(newer, "newer", w("log.newer"), go_on, size=16)
        if more and more.beat and (lines := int((inner.h - height) // _pitch(p))) >= 3:
            # Its start, or a page could tell what followed a bankruptcy and not the bankruptcy.
            dots = Line(Span("…", theme.MUTED), max(16, p.smallest))
            shown.append(more._replace(lines=[*more.lines[: lines - 1], dots]))
        y, moments = inner.y, sum(block.is_moment for block in shown)
        for block in reversed(shown):
            moments -= block.is_moment
            self._block(p, inner._replace(y=y, h=block.height(p) - 4), block, moments)
            y += block.height(p)

    def _switch(self) -> None:
        self._figures = not self._figures
        self._turn_to([0])

    def _turn_to(self, skipped: list[int]) -> None:
        self._skipped = skipped

    def _story(self, p: Painter, rect: Rect) -> Iterator[Block]:
        play, most = self.play, int(rect.h // _pitch(p))
        for move in play.head.back():
            for index, beat in reversed(list(enumerate(story.telling(play, move)))):
                if beat.routine:
                    continue
                lines = [*self._lines(p, beat, rect.w - INDENT)]
                step = None if index or isinstance(beat, Aside) else self._step(move)
                for start in reversed(range(most, len(lines), most)):
                    yield Block(lines[start : start + most])
                yield Block(lines[:most], beat, step)

    def _step(self, move: Move) -> Step | None:
        game = self.play.game
        first = next(iter(steps.steps_of(game, move)), None)
        seen = first and self.play.sees(move.headlines[0])
        return first if first and seen and steps.is_amendable(game, first) else None

    def _lines(self, p: Painter, beat: Beat, width: float) -> Iterator[Line]:
        w = Words(self.w.lang, beat.names) if beat.names else self.w
        colour = theme.BLUE if isinstance(beat, Aside) else theme.GOLD if beat.opens else theme.TEXT
        width -= 84 if beat.seconds else 0
        yield from _wrapped(p, Line(Span(w.say(beat.title), colour, bold=True), 18, indented=False), width)
        for detail in beat.details:
            yield from _wrapped(p, Line(Span(w.say(detail), theme.MUTED)), width)
        for effect in beat.effects:
            # An aside's effects are in today's seats.
            text = (self.w if isinstance(beat, Aside) else w).effect(effect)
            yield from _wrapped(p, Line(Span(text, self.tint(effect.gain)), seat=effect.seat), width)

    def _ledger(self, p: Painter, width: float) -> Iterator[Block]:
        play = self.play
        for move in play.head.back():
            w = Words(self.w.lang, story.names_at(play, move))
            for entry in filter(play.sees, reversed(move.entries)):
                if entry.figure:
                    line = Line(Span(w.say(entry), theme.MUTED), seat=entry.figure.seat)
                else:
                    colour = theme.GOLD if entry.opens else theme.TEXT
                    line = Line(Span(w.say(entry), colour, bold=True), indented=False)
                yield Block([*_wrapped(p, line, width - INDENT)])

    def _block(self, p: Painter, rect: Rect, block: Block, index: int) -> None:
        words = rect
        if block.beat and block.beat.seconds:
            words, key = rect.cols(None, 80)
            label, press = f"▶ {self.w('story.again')}", partial(self._show_again, block.beat)
            p.key(key._replace(h=TOUCH), f"again.{index}", label, press, size=16)
        if block.step and rect.h >= TOUCH:
            p.touch(words, f"told.{block.step.at}", partial(amend_entry, self, block.step))
        for row, line in enumerate(block.lines):
            mark, text = rect._replace(y=rect.y + row * _pitch(p), h=_pitch(p)).cols(
                INDENT * line.indented, None, gap=0
            )
            if line.seat is not None:
                shape, colour = self.marks[line.seat]
                p.text(mark, shape, min(18, p.smallest), colour, grows=False)
            p.text(text, [line.span], line.size, grows=False)

    def _show_again(self, beat: Beat) -> None:
        self.host.show_board()
        self.host.timeline.show([beat])


def _pitch(p: Painter) -> float:
    return (30 if p.large else 24) + 0.7 * p.ruby


def _wrapped(p: Painter, line: Line, width: float) -> Iterator[Line]:
    line = line._replace(size=line.size + 8 * p.large)
    for index, text in enumerate(p.lines(line.span, line.size, width)):
        yield line._replace(span=line.span._replace(text=text), seat=None if index else line.seat)
