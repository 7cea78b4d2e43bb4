"""Kabu Game's time track: a ring of squares that hold the tiles, printed as panels to be joined."""

import math
from functools import partial

from companion.art.geometry import Box, around
from companion.art.lettering import BOLD
from companion.art.palette import CREAM, GOLD, GREY, INK, NAVY, TEAL, UP, WHITE, pale
from companion.art.pen import Pen
from companion.games.kabu.art.faces import candles
from companion.games.kabu.rules.edition import Edition
from companion.printing.sheets import Piece

SQUARE = 44
ACROSS, DEEP = 4, 3  # squares to a panel
PANEL = Box(0, 0, ACROSS * SQUARE, DEEP * SQUARE)
MIDDLE = Box(0, 0, 264, 176)  # the picture inside the ring, before it is scaled

Cell = tuple[int, int]


def ring(squares: int) -> list[Cell]:
    """Clockwise from the top left. A ring's length is even, so a cell or so may be left over."""
    half = max(math.ceil(squares / 2), 2)
    down = max(half * 5 // 12, 1)
    across = half - down
    return [
        *((x, 0) for x in range(across)),
        *((across, y) for y in range(down)),
        *((x, down) for x in range(across, 0, -1)),
        *((0, y) for y in range(down, 0, -1)),
    ]


def panels(edition: Edition, credit: str) -> list[Piece]:
    """Only those that the ring crosses."""
    crossed = sorted({(y // DEEP, x // ACROSS) for x, y in ring(edition.squares)})
    return [Piece(partial(_panel, edition=edition, credit=credit, at=(x, y))) for y, x in crossed]


def _panel(pen: Pen, edition: Edition, credit: str, at: Cell) -> None:
    cells = ring(edition.squares)
    across, down = map(max, zip(*cells, strict=True))
    with pen.at(-at[0] * PANEL.w, -at[1] * PANEL.h):
        # A larger ring leaves out its inner panels, and would have a hole in the picture.
        if down > 1 and across < 2 * ACROSS:
            _middle(pen, Box(SQUARE, SQUARE, (across - 1) * SQUARE, (down - 1) * SQUARE), credit)
        for square, (x, y) in enumerate(cells):
            if (x // ACROSS, y // DEEP) == at:
                to_x, to_y = cells[(square + 1) % len(cells)]
                with pen.at((x + 0.5) * SQUARE, (y + 0.5) * SQUARE):
                    _square(pen, edition, square, math.degrees(math.atan2(to_y - y, to_x - x)))


def _square(pen: Pen, edition: Edition, square: int, heading: float) -> None:
    box = around(0, 0, SQUARE - 2)
    if square >= edition.squares:
        with pen.at(0, 0, heading):
            pen.shape([(-16, 0), (15, 0)], None, NAVY, 1.2)
    elif square in edition.settlements:
        with pen.inside(box, 3):
            pen.box(box, GOLD)
            pen.rays(0, -5, SQUARE, pale(GOLD, 0.4))
        pen.box(box, None, 3, INK, 0.8)
        pen.icon("coin" if square else "flag", 0, -7, 14, INK)
        pen.text(Box(-14, 3, 28, 11), pen.w("kabu.interim" if square else "kabu.annual"), 4.6, font=BOLD)
        pen.label(around(-15, -16, 8), str(square), 4.5)
    else:
        pen.box(box, pale(TEAL), 3, TEAL, 0.5)
        pen.disc(0, 0, 11, WHITE)
        pen.label(around(0, 0, 17), str(square), 11, TEAL)
    with pen.at(0, 0, heading):
        pen.shape([(15, -3.5), (19.5, 0), (15, 3.5)], NAVY)


def _middle(pen: Pen, box: Box, credit: str) -> None:
    """The lettering keeps clear of the picture's middle lines, where the shipped track is cut."""
    pen.box(box.inset(2), CREAM, 4)
    scale = min(box.w / MIDDLE.w, box.h / MIDDLE.h)
    x, y = box.centre
    with pen.at(x - MIDDLE.w * scale / 2, y - MIDDLE.h * scale / 2, scale=scale):
        pen.label(Box(12, 22, 110, 22), pen.w("kabu.title"), 20, NAVY)
        pen.label(Box(12, 48, 110, 8), pen.w("kabu.print.tagline"), 5, NAVY)
        pen.text(Box(12, 62, 110, 20), credit, 3.2, GREY)
        candles(pen, Box(142, 14, 108, 66), (0.1, 0.35, 0.9), 3, UP, 14)
        for left, key, icon in ((20, "deck", "cards"), (152, "discards", "news")):
            place = Box(left, 98, 92, 67)
            pen.box(place, WHITE, 4, NAVY, 0.6)
            pen.icon(icon, place.centre[0], 125, 24, pale(NAVY, 0.6))
            pen.label(Box(place.x + 4, 143, 84, 10), pen.w(f"kabu.print.{key}"), 6, NAVY)
