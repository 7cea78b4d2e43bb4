"""The ledger: every change with its reason, the latest at the bottom."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from companion.core import Entry
from companion.kiosk import theme
from companion.kiosk.paint import Painter, Span
from companion.kiosk.rect import Rect
from companion.kiosk.screen import Host, Screen


class LogPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._page = 0  # counted back from now

    def draw(self, p: Painter, area: Rect) -> None:
        room, body = self.page(p, area, self.w("log.title"), spare=220)
        p.box(body, theme.PANEL, 10)
        inner = body.inset(12, 6)
        count = int(inner.h // (38 if p.portrait else 25))
        lines = list(islice(self._lines(p, inner.w), self._page * count, (self._page + 1) * count + 1))
        older, newer = room.grid(2)
        go_back = partial(self._turn, 1) if len(lines) > count else None
        p.key(older, "older", self.w("log.older"), go_back, size=16)
        p.key(newer, "newer", self.w("log.newer"), partial(self._turn, -1) if self._page else None, size=16)
        for row, line in zip(inner.grid(count, 1, gap=0), reversed(lines[:count]), strict=False):
            if isinstance(line, Span):
                p.text(row, [line], 16)
            else:
                self._change(p, row, line)

    def _turn(self, pages: int) -> None:
        self._page += pages

    def _lines(self, p: Painter, width: float) -> Iterator[Span | Entry]:
        """The latest first. A change is one line, and a fact as many as it needs."""
        for entry in self.play.ledger():
            if entry.figure:
                yield entry
                continue
            fact = Span(self.w.say(entry), theme.GOLD if entry.opens else theme.TEXT, bold=True)
            yield from (fact._replace(text=line) for line in reversed(p.lines(fact, 16, width)))

    def _change(self, p: Painter, rect: Rect, entry: Entry) -> None:
        assert entry.figure
        _, mark, text = rect.cols(10, 16, None)
        seat = entry.figure.seat
        if seat is not None:
            p.text(mark, self.marks[seat].shape, 13, self.marks[seat].colour)
        change, reason = text.grid(2, 1, gap=0) if p.portrait else text.cols(text.w * 0.58, None, gap=10)
        p.text(change, [Span(self.w.change(entry), theme.UP if entry.delta > 0 else theme.DOWN)], 15)
        p.text(reason, self.w.say(entry.fact), 14, theme.MUTED)
