"""The game so far: as a story whose moments can be shown again, or as the ledger. The latest is last."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from companion.core.beats import Beat
from companion.kiosk import theme
from companion.kiosk.paint import Painter, Span
from companion.kiosk.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.table import story

LINE = 24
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

    @property
    def height(self) -> float:
        return max(LINE * len(self.lines), TOUCH if self.beat and self.beat.seconds else 0) + 4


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
        shown, height, more = list[Block](), 0.0, False
        for block in islice(blocks, self._skipped[-1], None):
            if more := bool(shown) and height + block.height > inner.h + 4:
                break
            shown.append(block)
            height += block.height
        kind, older, newer = room.grid(3)
        p.key(kind, "figures", w("story.story" if self._figures else "story.figures"), self._switch, size=16)
        go_back = partial(self._skipped.append, self._skipped[-1] + len(shown)) if more else None
        p.key(older, "older", w("log.older"), go_back, size=16)
        p.key(newer, "newer", w("log.newer"), self._skipped.pop if self._skipped[1:] else None, size=16)
        y = inner.y
        for index, block in reversed(list(enumerate(shown))):
            self._block(p, inner._replace(y=y, h=block.height - 4), block, index)
            y += block.height

    def _switch(self) -> None:
        self._figures, self._skipped = not self._figures, [0]

    def _story(self, p: Painter, rect: Rect) -> Iterator[Block]:
        w, most = self.w, int(rect.h // LINE)
        for beat in story.told(self.play):
            if beat.routine:
                continue
            width = rect.w - INDENT - (84 if beat.seconds else 0)
            title = Span(w.say(beat.title), theme.GOLD if beat.opens else theme.TEXT, bold=True)
            lines = [*_wrapped(p, Line(title, 18, indented=False), width)]
            for detail in beat.details:
                lines += _wrapped(p, Line(Span(w.say(detail), theme.MUTED)), width)
            for effect in beat.effects:
                colour = theme.GOOD if effect.gain > 0 else theme.BAD if effect.gain else theme.TEXT
                lines += _wrapped(p, Line(Span(w.effect(effect), colour), seat=effect.seat), width)
            for start in reversed(range(0, len(lines), most)):
                yield Block(lines[start : start + most], None if start else beat)

    def _ledger(self, p: Painter, width: float) -> Iterator[Block]:
        for entry in self.play.ledger():
            text = self.w.say(entry)
            if entry.figure:
                line = Line(Span(text, theme.MUTED), seat=entry.figure.seat)
            else:
                line = Line(Span(text, theme.GOLD if entry.opens else theme.TEXT, bold=True), indented=False)
            yield Block([*_wrapped(p, line, width - INDENT)])

    def _block(self, p: Painter, rect: Rect, block: Block, index: int) -> None:
        if block.beat and block.beat.seconds:
            key = Rect(rect.x + rect.w - 80, rect.y, 80, TOUCH)
            label = f"▶ {self.w('story.again')}"
            p.key(key, f"again.{index}", label, partial(self._show_again, block.beat), size=16)
        for row, line in enumerate(block.lines):
            mark, text = rect._replace(y=rect.y + row * LINE, h=LINE).cols(
                INDENT * line.indented, None, gap=0
            )
            if line.seat is not None:
                p.text(mark, self.marks[line.seat].shape, 14, self.marks[line.seat].colour)
            p.text(text, [line.span], line.size)

    def _show_again(self, beat: Beat) -> None:
        self.host.show_board()
        self.host.timeline.show([beat])


def _wrapped(p: Painter, line: Line, width: float) -> Iterator[Line]:
    for index, text in enumerate(p.lines(line.span, line.size, width)):
        yield line._replace(span=line.span._replace(text=text), seat=None if index else line.seat)
