"""Where each player sits around a screen that lies flat."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from msgspec.structs import replace

from companion.core import MARKS, Side, TableOptions
from companion.kiosk.pages.setup.table_options import draw_option
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter, Span
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.screen import Host, Screen, marked
from companion.kiosk.shell.panel import ROTATIONS
from companion.text import printable

EDGE = 66
LINE = 24


def draw_flat_switch(p: Painter, rect: Rect, host: Host) -> None:
    w, panel = host.words, host.device.panel

    def switch() -> None:
        panel.flat = not panel.flat
        host.device.files.save_setting("screen.flat", panel.flat)

    draw_option(p, rect, "flat", panel.flat, switch, w("sides.flat"), w("sides.flat_sub"))


class SidesPage(Screen):
    """`people` has each name by its mark. Those who are in the game on the table start where they sat."""

    def __init__(
        self, host: Host, people: Mapping[int, str], label: str, done: Callable[["SidesPage"], object]
    ) -> None:
        super().__init__(host)
        self._people, self._label, self._done = people, label, done
        play = host.snapshot.play
        sat = (
            dict(zip(play.setup.players, map(play.table_options.side, play.marks), strict=True))
            if play
            else {}
        )
        self._sides: dict[int, Side | None] = {mark: sat.get(name) for mark, name in people.items()}
        self._asked, self._opened_with = self._unplaced, self._present

    @property
    def _present(self) -> object:
        snapshot = self.host.snapshot
        return snapshot.seating.joined, snapshot.play and snapshot.play.people

    @property
    def finished(self) -> bool:
        """Someone has come or gone by phone, so these are no longer the players."""
        return self._present != self._opened_with

    @property
    def _unplaced(self) -> int | None:
        return next((mark for mark, side in self._sides.items() if side is None), None)

    def applied(self, table_options: TableOptions, marks: tuple[int, ...]) -> TableOptions:
        """The marks count as chosen, so each stays with its player however the line-up changes."""
        return replace(table_options, sides=tuple(map(self._sides.get, range(MARKS))), chosen_marks=marks)

    def draw(self, p: Painter, area: Rect) -> None:
        done, body = self.page(p, area, self.w("sides.title"), spare=104 if p.portrait else 170)
        look = PRIMARY if self._unplaced is None else PLAIN
        p.key(done, "seated", self._label, partial(self._done, self), look=look, size=20)
        top, middle, bottom = body.rows(EDGE, None, EDGE, gap=8)
        width = 96 if p.portrait else 150
        left, centre, right = middle.cols(width, None, width, gap=8)
        edges = (bottom.middle(centre.w + 100, EDGE), right, top.middle(centre.w + 100, EDGE), left)
        for quarter, rect in enumerate(edges):
            self._edge(p, rect, ROTATIONS[(self.host.device.panel.facing // 90 + quarter) % 4])
        self._players(p, centre)

    def _name(self, mark: int) -> list[Span]:
        return marked(theme.MARKS[mark], printable(self._people[mark]))

    def _edge(self, p: Painter, rect: Rect, side: Side) -> None:
        asking = self._asked is not None
        p.box(rect, theme.SUGGESTION if asking else theme.PANEL)
        if asking:
            p.touch(rect, f"side.{side}", partial(self._place, side))
        here, inner = [mark for mark, each in self._sides.items() if each == side], rect.inset(6)
        if not here:
            p.paragraph(inner, self.w("sides.here") if asking else "", 18, align="centre")
        across = len(here) if rect.w > rect.h else 1
        cells = inner.middle(inner.w, stack(len(here), LINE)).grid(len(here), across)
        for cell, mark in zip(cells, here, strict=True):
            p.text(cell, self._name(mark), 18, align="centre")

    def _players(self, p: Painter, rect: Rect) -> None:
        w, across = self.w, 1 if p.portrait else 2
        rows = ceil(len(self._people) / across)
        question, keys = rect.inset(8, 0).middle(rect.w, stack(rows) + 104).rows(None, stack(rows))
        if self._asked is None:
            p.paragraph(question, w("sides.all_placed"), 18, theme.MUTED, "centre")
        else:
            name, hint = question.inset(0, 6).rows(32, None, gap=0)
            p.text(name, self._name(self._asked), 26, align="centre")
            p.paragraph(hint, w("sides.ask"), 18, align="centre")
        for cell, mark in zip(keys.grid(len(self._people), across), self._people, strict=True):
            press, look = partial(setattr, self, "_asked", mark), CHOSEN if mark == self._asked else PLAIN
            p.key(cell, f"sitter.{mark}", self._name(mark), press, look=look)

    def _place(self, side: Side) -> None:
        assert self._asked is not None
        self._sides[self._asked] = side
        self._asked = self._unplaced
