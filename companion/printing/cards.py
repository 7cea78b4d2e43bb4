"""What the cards and tiles of both games share: a frame, a number and a back."""

from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.lib.colors import Color

from companion.printing.palette import GOLD, GREY, INK, WHITE, mix
from companion.printing.pen import Box, Pen, around
from companion.printing.sheets import CARD

# The white border forgives a cut, or a back, that is a little off.
FACE = CARD.inset(3)


@contextmanager
def framed(pen: Pen, colour: Color, face: Box = FACE) -> Iterator[None]:
    with pen.inside(face, 3):
        yield
    pen.box(face, None, 3, colour, 0.7)


def medal(pen: Pen, x: float, y: float, radius: float, number: int, colour: Color) -> None:
    pen.disc(x, y, radius, WHITE, colour, radius / 10)
    pen.label(around(x, y, radius * 1.55), str(number), radius * 1.35, INK)


def footer(pen: Pen, text: str) -> None:
    pen.text(Box(6, 80, 51, 4.4), text, 2.1, GREY)


def back(pen: Pen, colour: Color, icon: str, game: str, deck: str, size: Box = CARD) -> None:
    face, (x, y), unit = size.inset(3), size.centre, size.h / CARD.h
    with pen.inside(face, 3):
        pen.box(face, colour)
        pen.rays(x, y - 8 * unit, size.h, mix(colour, WHITE, 0.1))
    pen.box(face.inset(2), None, 1.8, GOLD, 0.35)
    pen.disc(x, y - 8 * unit, 18 * unit, WHITE, GOLD, 1.4 * unit)
    pen.icon(icon, x, y - 8 * unit, 22 * unit, colour)
    pen.label(Box(8, y + 19 * unit, size.w - 16, 0), pen.w(f"{game}.title"), 7 * unit, WHITE)
    pen.label(Box(8, y + 28 * unit, size.w - 16, 0), deck, max(4 * unit, 2.6), GOLD)
