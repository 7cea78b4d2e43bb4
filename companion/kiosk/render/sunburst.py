"""The rays behind a moment, as convex polygons. They join the frame's mesh, and need no texture."""

from companion.art.geometry import Point, polar
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour

RAYS = 18


def lighter(colour: Colour) -> Colour:
    red, green, blue = (min(1, 1.16 * part + 0.015) for part in colour[:3])
    return (red, green, blue, colour[3])


def rays(rect: Rect, centre: Point, radius: float) -> list[list[Point]]:
    outline, found = _outline(rect, min(radius, rect.w / 2, rect.h / 2)), []
    for ray in range(RAYS):
        # Half a turn more reverses the second line, so the ray lies to the right of both.
        first, second = (polar(0, 0, 1, turns) for turns in (ray / RAYS, (ray + 0.5) / RAYS + 0.5))
        found.append(_right_of(_right_of(outline, centre, first), centre, second))
    return found


def _outline(rect: Rect, radius: float) -> list[Point]:
    x, y, w, h = rect.inset(radius)
    corners = enumerate(((x + w, y), (x + w, y + h), (x, y + h), (x, y)))
    return [
        polar(*corner, radius, (quarter + step / 3) / 4) for quarter, corner in corners for step in range(4)
    ]


def _right_of(polygon: list[Point], origin: Point, direction: Point) -> list[Point]:
    """What is left of a convex polygon when it is cut along a line."""
    sides = [direction[0] * (y - origin[1]) - direction[1] * (x - origin[0]) for x, y in polygon]
    kept = []
    for index, (x, y) in enumerate(polygon):
        (last_x, last_y), last, side = polygon[index - 1], sides[index - 1], sides[index]
        if (last < 0) != (side < 0):
            share = last / (last - side)
            kept.append((last_x + share * (x - last_x), last_y + share * (y - last_y)))
        if side >= 0:
            kept.append((x, y))
    return kept
