"""What the cards and tiles of all games share: a frame, a number and a back."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.art.geometry import Box, around
from companion.art.markers import margin
from companion.art.palette import GOLD, GREY, INK, WHITE, Colour, mix
from companion.art.part import Draw, Picture
from companion.art.pen import Pen

CARD = Box(0, 0, 63, 88)
# The white border forgives a cut, or a back, that is a little off.
FACE = CARD.inset(3)
SMALL = Box(0, 0, 40, 40)  # the wordless form of a card
COVER = Box(0, 0, 200, 100)
EDGE = 0.7


@contextmanager
def framed(pen: Pen, colour: Colour, face: Box = FACE) -> Iterator[None]:
    with pen.inside(face, 3):
        yield
    pen.box(face, None, 3, colour, EDGE)


def medal(pen: Pen, x: float, y: float, radius: float, number: int, colour: Colour) -> None:
    pen.disc(x, y, radius, WHITE, colour, radius / 10)
    pen.label(around(x, y, radius * 1.55), str(number), radius * 1.35, INK)


def stamp(pen: Pen, box: Box, code: int, colour: Colour) -> None:
    """A marker on a white label. Only paper has markers, so a screen in view is never read as a card."""
    pen.box(margin(box), WHITE, 2)
    pen.marker(box, code, colour)


def footer(pen: Pen, text: str) -> None:
    pen.text(Box(6, 80, 51, 4.4), text, 2.1, GREY)


def back(pen: Pen, colour: Colour, icon: str, game: str, deck: str, size: Box = CARD) -> None:
    face, (x, y), unit = size.inset(3), size.centre, size.h / CARD.h
    with pen.inside(face, 3):
        pen.box(face, colour)
        pen.rays(x, y - 8 * unit, size.h, mix(colour, WHITE, 0.1))
    pen.box(face.inset(2), None, 1.8, GOLD, 0.35)
    pen.disc(x, y - 8 * unit, 18 * unit, WHITE, GOLD, 1.4 * unit)
    pen.icon(icon, x, y - 8 * unit, 22 * unit, colour)
    pen.label(Box(8, y + 19 * unit, size.w - 16, 0), pen.w(f"{game}.title"), 7 * unit, WHITE)
    pen.label(Box(8, y + 28 * unit, size.w - 16, 0), deck, max(4 * unit, 2.6), GOLD)


def small_back(pen: Pen, colour: Colour, icon: str) -> None:
    with framed(pen, colour, SMALL):
        pen.box(SMALL, colour)
        pen.rays(*SMALL.centre, SMALL.w, mix(colour, WHITE, 0.1))
    pen.disc(*SMALL.centre, 14.5, WHITE, GOLD, 1.4)
    pen.icon(icon, *SMALL.centre, 18, colour)


def forms(id: str, full: Draw, small: Draw, face: Box = FACE) -> dict[str, Picture]:
    """A card's two pictures. A screen leaves out the white border."""
    return {
        id: Picture(face.inset(-EDGE / 2), full),
        f"{id}.small": Picture(SMALL.inset(-EDGE / 2), small),
    }


def backs(
    game: str, deck: str, title: str, colour: Colour, icon: str, size: Box = CARD
) -> dict[str, Picture]:
    """`title` is the key of the deck's wording."""
    return forms(
        f"back.{deck}",
        lambda pen: back(pen, colour, icon, game, pen.w(title), size),
        lambda pen: small_back(pen, colour, icon),
        face=size.inset(3),
    )
