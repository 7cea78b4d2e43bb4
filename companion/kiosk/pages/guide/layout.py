"""How to set the table up: a picture of it, made from the cards' art, beside what to do."""

from collections.abc import Sequence
from math import ceil

from companion.core.guide import Layout, Lesson, Pile
from companion.kiosk.pages.guide.points import Bullet, Points
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.table.telling import guide

FELT = theme.rgb("1e4034")
WOOD = theme.rgb("6b4c2e")
LABEL = 20


class LayoutPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._tasks = Points(self)

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self.w("guide.layout_title"))
        self._draw_layout(p, body)

    def _draw_layout(self, p: Painter, rect: Rect) -> None:
        layout = guide.layout(self.play, guide.controls_of(self.host.snapshot, "kiosk"))
        assert layout
        table, tasks = rect.rows(420, None, gap=6) if p.portrait else rect.cols(rect.w * 0.571, None, gap=6)
        self._draw_table(p, table, layout)
        p.box(tasks, theme.PANEL, 10)
        points = [Bullet(self.w.say(task), number=number) for number, task in enumerate(layout.tasks, 1)]
        self._tasks.draw(p, tasks.inset(10), points)

    def _draw_table(self, p: Painter, rect: Rect, layout: Layout) -> None:
        """The start player sits at the near edge, on the right, and the others follow clockwise."""
        p.box(rect, FELT, 26, WOOD, 5)
        edge = 2 * LABEL + (44 if layout.seats[0].pictures else 0)
        far, middle, near = rect.inset(12).rows(edge, None, edge, gap=10)
        count = ceil(len(layout.seats) / 2)
        places = [*reversed(near.grid(count, gap=8)), *far.grid(len(layout.seats) - count, gap=8)]
        for seat, (place, pile) in enumerate(zip(places, layout.seats, strict=True)):
            name, things = place.rows(LABEL, None, gap=0)
            p.text(name, self.seat(seat), 17, align="centre")
            self._draw_pile(p, things, pile)
        if layout.ring:
            middle = self._draw_ring(p, middle, layout.ring)
        for row, piles in zip(middle.grid(len(layout.middle), 1, gap=6), layout.middle, strict=True):
            cells = row.middle(360, row.h).cols(*[110] * (len(piles) - 1), None)
            for cell, pile in zip(cells, piles, strict=True):
                self._draw_pile(p, cell, pile)

    def _draw_pile(self, p: Painter, rect: Rect, pile: Pile) -> None:
        things, label = rect.rows(None, LABEL, gap=0)
        if count := len(pile.pictures):
            cells = things.middle(count * (things.h + 4), things.h).grid(count)
            for cell, picture in zip(cells, pile.pictures, strict=True):
                self.picture(p, cell, picture)
        p.text(label, self.w.say(pile.label), 16, align="centre")

    def _draw_ring(self, p: Painter, rect: Rect, ring: Sequence[str]) -> Rect:
        """Clockwise from the top left corner. Returns the room inside."""
        half = ceil(len(ring) / 2)
        down = max(1, round(half * 0.35))
        across = max(1, half - down)
        side = min(rect.w / (across + 1), rect.h / (down + 1))
        rect = rect.middle(side * (across + 1), side * (down + 1))
        path = [
            *((x, 0) for x in range(across)),
            *((across, y) for y in range(down)),
            *((x, down) for x in range(across, 0, -1)),
            *((0, y) for y in range(down, 0, -1)),
        ]
        for (x, y), picture in zip(path, ring, strict=False):
            self.picture(p, Rect(rect.x + x * side, rect.y + y * side, side, side).inset(side / 20), picture)
        p.icon(Rect(rect.x + side * 0.3, rect.y - side * 0.3, side * 0.8, side * 0.8), "flag", theme.PINK)
        return rect.inset(side + 6) if down > 2 else rect.middle(140, 80)


class OpeningPage(LayoutPage):
    """A guided game's start. Its lessons follow on the board, beside what they describe."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._laid_out = False

    @property
    def finished(self) -> bool:
        return self._laid_out or not guide.is_opening(self.play)

    def draw(self, p: Painter, area: Rect) -> None:
        w = self.w
        room, body = self.page(p, area, w("guide.layout_title"), spare=150)
        body, hint = body.rows(None, 20, gap=2)
        p.text(hint, w("guide.hint"), 16, theme.MUTED, "centre")
        p.key(room, "laid_out", w("guide.next"), self._go_on, look=PRIMARY, size=20)
        self._draw_layout(p, body)

    def _go_on(self) -> None:
        self._laid_out = True
        timeline = self.host.timeline
        while timeline.moment and not isinstance(timeline.moment, Lesson):
            timeline.skip()
