"""Eco Crazy's kit: the summary, three kinds of card and the bid dials."""

from functools import partial

from companion.games.eco.kit.icons import ICONS
from companion.games.eco.rules.edition import BondKind, Edition
from companion.printing import cards, summary
from companion.printing.cards import FACE
from companion.printing.kit import Kit
from companion.printing.lettering import BOLD
from companion.printing.palette import (
    CREAM,
    DOWN,
    GOLD,
    GREEN,
    GREY,
    INK,
    NAVY,
    OCHRE,
    PURPLE,
    SEATS,
    SKY,
    TEAL,
    UP,
    WHITE,
    mix,
    pale,
)
from companion.printing.pen import Box, Pen, around, polar
from companion.printing.sheets import AREA, CARD, Piece, Press

DIAL = Box(0, 0, AREA.w, 52)
SECTIONS = {"setup": "leaf", "bid": "coin", "place": "sprout", "act": "loan", "end": "flag"}

# From the lowest value to the highest.
SCENES = [
    ("sprout", GREEN),
    ("tree", TEAL),
    ("solar", OCHRE),
    ("turbine", DOWN),
    ("drop", NAVY),
    ("leaf", PURPLE),
]
BUILDINGS = ["house", "office", "factory", "tower"]
BONDS = {"image": PURPLE, "trend": TEAL, "loan": UP, "refund": OCHRE}


def print_kit(press: Press, edition: Edition, credit: str) -> None:
    w = press.pen.w
    sections = [(icon, w(f"eco.print.rules.{key}", edition=edition)) for key, icon in SECTIONS.items()]
    sections.append(("scissors", w("eco.print.making")))
    press.pages([partial(summary.draw, game="eco", colour=GREEN, sections=sections, credit=credit)])

    back = partial(cards.back, game="eco")
    eco_back = partial(back, colour=GREEN, icon="leaf", deck=w("eco.print.card"))
    bond_back = partial(back, colour=NAVY, icon="loan", deck=w("eco.print.management"))
    deck = [Piece(partial(_eco_card, edition=edition, value=value), eco_back) for value in edition.eco_deck]
    deck += [Piece(partial(_bond, edition=edition, kind=kind), bond_back) for kind in edition.bond_deck]
    for seat, (_, colour) in enumerate(SEATS):
        base_back = partial(back, colour=colour, icon="factory", deck=w("eco.print.base"))
        deck += [Piece(partial(_base, edition=edition, seat=seat, value=v), base_back) for v in edition.bases]
    press.pieces(CARD, deck)
    press.pieces(DIAL, [Piece(partial(_dial, seat=seat)) for seat in range(len(SEATS))])


def _eco_card(pen: Pen, edition: Edition, value: int) -> None:
    icon, colour = SCENES[sorted(edition.values).index(value)]
    with cards.framed(pen, colour):
        pen.box(FACE, SKY)
        pen.rays(48, 17, 80, pale(SKY, 0.65))
        pen.disc(48, 17, 6.5, GOLD)
        pen.disc(4, 92, 42, pale(GREEN, 0.68))
        pen.disc(62, 98, 46, pale(GREEN, 0.55))
        pen.icon(icon, 10.5, 47, 10, pale(colour, 0.4))
        pen.icon(icon, 53, 49, 11, pale(colour, 0.4))
        pen.icon(icon, 31.5, 43, 34, colour)
        pen.disc(31.5, 139, 80, pale(GREEN, 0.3))
        pen.box(Box(3, 65, 57, 8), colour)
        pen.box(Box(3, 73, 57, 12), WHITE)
    cards.medal(pen, 15, 15, 9.5, value, colour)
    pen.label(Box(6, 65, 51, 8), pen.w("eco.print.card"), 4.4, WHITE)
    pen.label(Box(6, 74, 51, 6), pen.w("eco.print.scores", value=value), 3.6)
    cards.footer(pen, pen.w.show(edition.name))


def _bond(pen: Pen, edition: Edition, kind: BondKind) -> None:
    colour = BONDS[kind]
    with cards.framed(pen, colour):
        pen.box(FACE, pale(colour, 0.8))
        pen.rays(31.5, 37, 50, pale(colour, 0.92), 18)
        pen.box(Box(3, 3, 57, 15), colour)
        pen.box(Box(3, 56, 57, 29), CREAM)
    pen.label(Box(6, 5, 51, 3), pen.w("eco.print.bond"), 2.5, WHITE)
    pen.label(Box(6, 8.5, 51, 8), pen.w(f"eco.bond.{kind}"), 6.4, WHITE)
    pen.shape([polar(31.5, 37, 16.5 - tooth % 2 * 1.4, tooth / 48) for tooth in range(48)], colour)
    pen.disc(31.5, 37, 13.4, WHITE, GOLD, 0.8)
    pen.icon(kind, 31.5, 36.6, 17, colour)
    pen.label(Box(6, 58, 51, 8), pen.w(f"eco.print.gain.{kind}", edition=edition), 5.4, colour)
    pen.text(Box(6, 66, 51, 13.5), pen.w(f"eco.print.effect.{kind}", edition=edition), 3.2)
    cards.footer(pen, pen.w.show(edition.name))


def _base(pen: Pen, edition: Edition, seat: int, value: int) -> None:
    shape, colour = SEATS[seat]
    with cards.framed(pen, colour):
        pen.box(FACE, pale(colour, 0.92))
        for block, tall in enumerate((16, 24, 13, 20, 28, 15, 22, 12)):
            pen.box(Box(3 + block * 7.2, 61 - tall, 6.4, tall), pale(colour, 0.78))
        pen.icon(BUILDINGS[sorted(edition.bases).index(value)], 31.5, 44, 34.4, colour)
        pen.box(Box(3, 61, 57, 8), colour)
        pen.box(Box(3, 69, 57, 16), WHITE)
    pen.box(around(15, 15, 18), colour, 2.5)
    pen.label(around(15, 15, 15), str(value), 13, WHITE)
    pen.label(around(51, 12, 10), shape, 9, colour)
    pen.label(Box(6, 61, 51, 8), pen.w("eco.print.base"), 4.4, WHITE)
    pen.text(Box(6, 70, 51, 10), pen.w("eco.print.base_gives", value=value), 3.3, font=BOLD)
    cards.footer(pen, pen.w.show(edition.name))


def _dial(pen: Pen, seat: int) -> None:
    """A plate with a ring for the tens and one for the ones, and beside it their two pointers."""
    shape, colour = SEATS[seat]
    pen.box(Box(2, 2, 126, 48), colour, 5, INK, 0.15)
    pen.label(Box(54, 15, 22, 12), shape, 11, WHITE)
    pen.label(Box(54, 29, 22, 8), pen.w("eco.print.dial"), 6, WHITE)
    for x, pointer, unit in ((27, 145, 10), (103, 173, 1)):
        pen.disc(x, 26, 22, WHITE, GOLD, 0.8)
        pen.disc(x, 26, 11.5, pale(colour))
        for digit in range(10):
            pen.label(around(*polar(x, 26, 17, digit / 10), 7.6), str(digit * unit), 5.2)
        pen.disc(pointer, 22, 12, mix(colour, WHITE, 0.75), INK, 0.15)
        pen.shape([(pointer, 10.3), (pointer + 4.23, 20.19), (pointer - 4.23, 20.19)], colour)
        pen.disc(pointer, 22, 4.6, colour)
        pen.disc(x, 26, 1.2, WHITE, INK, 0.15)
        pen.disc(pointer, 22, 1.2, WHITE, INK, 0.15)
    pen.text(Box(132, 36, 54, 12), pen.w("eco.print.pointers"), 2.7, GREY)


PART = Kit(print_kit, ICONS)
