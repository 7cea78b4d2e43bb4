"""A stock's ladder, as on the game's own board: the fair price on the left, the price on the right."""

from collections import defaultdict
from typing import NamedTuple

from companion.games.kabu.kiosk import colours
from companion.games.kabu.rules.edition import Ladder
from companion.games.kabu.rules.state import Markers
from companion.kiosk.render import motion, theme
from companion.kiosk.render.painter import Painter, cached
from companion.kiosk.render.rect import Rect

WIDTH = 34  # on the board. A wider one is drawn larger.
TRAVEL_SECONDS = 0.9


class Placed(NamedTuple):
    """A ladder on the screen."""

    rect: Rect
    ladder: Ladder
    now: Markers
    came_from: Markers

    @property
    def scale(self) -> float:
        return self.rect.w / WIDTH

    def x(self, marker: str) -> float:
        return self.rect.x + self.scale * (14 if marker == "fair" else 25)

    def y(self, step: float) -> float:
        return self.rect.y + self.rect.h * (1 - (step + 0.5) / len(self.ladder.ladder))


def draw_rails(p: Painter, placed: Placed, before: Markers, at_risk: bool = False) -> None:
    """A thin line leads from where each marker stood `before`."""
    rect, ladder, now, _ = placed
    steps, half = len(ladder.ladder), 4.5 * placed.scale

    def span(marker: str, low: float, high: float, half: float) -> Rect:
        return Rect(placed.x(marker) - half, placed.y(high), 2 * half, placed.y(low) - placed.y(high))

    for marker in Markers._fields:
        p.box(span(marker, -0.5, steps - 0.5, half), colours.RAIL, 0)
    if ladder.orange:
        p.box(span("fair", -0.5, min(ladder.orange, steps) - 0.5, half), colours.ORANGE_ZONE, 0)
    if at_risk:
        p.box(span("price", now.price, now.fair, half), theme.GOLD, 0)
    if rect.h >= 4 * steps:
        p.rules(Rect(placed.x("fair") - half, rect.y, 20 * placed.scale, rect.h), steps, theme.PANEL)
    if ladder.black:
        zone = span("price", -0.5, min(ladder.black, steps) - 0.5, half + 1.5)
        draw_black_zone(p, zone._replace(h=max(zone.h, 10)))  # on a short ladder it reaches below the foot
    for marker, old, new, colour in zip(
        Markers._fields, before, now, (colours.PRICE, colours.FAIR), strict=True
    ):
        if old != new:
            p.box(span(marker, min(old, new), max(old, new), placed.scale), colour, 0)
            p.box(Rect(placed.x(marker) - half, placed.y(old) - 1, 2 * half, 2), colour, 0)


def draw_black_zone(p: Painter, rect: Rect) -> None:
    """Black would be lost on the dark board, so it has a white edge and a cross."""
    p.box(rect, theme.BLACK, 0, theme.TEXT, 1)
    (x, y), arm = rect.centre, min(rect.w, rect.h) / 2 - 2.5
    for slope in (arm, -arm):
        p.line([(x - arm, y - slope), (x + arm, y + slope)], theme.TEXT, 0.7)


@cached
def draw_markers(p: Painter, ladders: tuple[Placed, ...], delay: float) -> None:
    """Those that go equally far travel as one group, since each group costs a draw call."""
    groups = defaultdict(list)
    for placed in ladders:
        for marker, old, new in zip(Markers._fields, placed.came_from, placed.now, strict=True):
            groups[round(placed.y(old) - placed.y(new))].append((placed, marker, new))
    for way, markers in groups.items():
        with p.animated(p.area, motion.travel(0, way, delay, TRAVEL_SECONDS), when=way != 0):
            for placed, marker, step in markers:
                x, y, size = placed.x(marker), placed.y(step), 6 * placed.scale
                if marker == "fair":
                    back = x - 2.2 * size
                    p.polygon(((back, y - size), (x + size / 3, y), (back, y + size)), colours.FAIR)
                else:
                    p.disc(x, y, size + 1.5, theme.TEXT)
                    p.disc(x, y, size, colours.PRICE)
