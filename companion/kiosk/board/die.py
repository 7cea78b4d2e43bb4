"""The die on the screen."""

from collections.abc import Sequence
from math import cos, pi, sin

from companion.kiosk.render import theme
from companion.kiosk.render.motion import between, spin, tumble
from companion.kiosk.render.painter import Painter, cached
from companion.kiosk.render.rect import Rect

TUMBLE_SECONDS = 0.9


@cached
def draw_die(p: Painter, rect: Rect, number: int, spins: bool) -> None:
    """The top face of a d12."""
    with p.animated(rect, spin(), when=spins):
        _face(p, rect, number)


def draw_thrown_die(p: Painter, rect: Rect, number: int, marks: Sequence[int]) -> None:
    """It tumbles in, showing other `marks` until it settles."""
    with p.animated(rect, tumble(1.2 * rect.w, TUMBLE_SECONDS)):
        _face(p, rect, number)
        for step in range(6):
            start, end = (TUMBLE_SECONDS * 0.75 * (each / 6) ** 1.4 - 0.001 for each in (step, step + 1))
            if p.until(end):
                with p.animated(rect, between(start, end)):
                    _face(p, rect, marks[(number + 5 * step + 3) % len(marks)])


def _face(p: Painter, rect: Rect, number: int) -> None:
    (x, y), radius = rect.centre, min(rect.w, rect.h) / 2
    turns = (2 * pi * corner / 5 for corner in range(5))
    p.polygon(tuple((x + radius * sin(turn), y - radius * cos(turn)) for turn in turns), theme.TEXT)
    p.text(rect.middle(1.3 * radius, rect.h), str(number), radius, theme.INK, "centre", bold=True)
