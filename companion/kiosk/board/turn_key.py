"""The key that turns the picture of a flat screen by hand."""

from math import cos, radians, sin
from typing import TYPE_CHECKING

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Press, cached
from companion.kiosk.render.rect import Rect
from companion.kiosk.shell.panel import ROTATIONS

if TYPE_CHECKING:
    from companion.kiosk.screen import Host


def turn_by_hand(host: "Host") -> None:
    """Clockwise to the next side where someone sits, or to the next of all if not everyone has said."""
    panel, play = host.device.panel, host.snapshot.play
    people = [mark for seat, mark in enumerate(play.marks) if seat not in play.computers] if play else []
    taken = {play.table_options.side(mark) for mark in people} if play else set()
    others = [(panel.facing - degrees) % 360 for degrees in ROTATIONS[1:]]
    panel.by_hand = next((side for side in others if side in taken or None in taken), others[0])


def draw_turn_key(p: Painter, rect: Rect, press: Press) -> None:
    p.key(rect, "turn", "", press)
    _arrow(p, *rect.centre)


@cached
def _arrow(p: Painter, x: float, y: float) -> None:
    def at(degrees: float, radius: float) -> tuple[float, float]:
        return x + radius * sin(radians(degrees)), y - radius * cos(radians(degrees))

    p.line([at(degrees, 11) for degrees in range(70, 341, 15)], theme.TEXT, 1.4)
    p.polygon((at(335, 5), at(340, 17), at(25, 12.5)), theme.TEXT)
