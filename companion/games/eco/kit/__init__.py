"""Eco Crazy's kit: the summary, three kinds of card and the bid dials."""

from functools import partial

from companion.art.cards import CARD
from companion.art.geometry import Box, around, polar
from companion.art.palette import (
    GOLD,
    GREEN,
    GREY,
    INK,
    SEATS,
    WHITE,
    mix,
    pale,
)
from companion.art.pen import Pen
from companion.games.eco.art import pictures
from companion.games.eco.rules.edition import Edition
from companion.printing import summary
from companion.printing.kit import Kit
from companion.printing.sheets import AREA, Piece, Press

DIAL = Box(0, 0, AREA.w, 52)
SECTIONS = {"setup": "leaf", "bid": "coin", "place": "sprout", "act": "loan", "end": "flag"}


def print_kit(press: Press, edition: Edition, credit: str) -> None:
    w = press.pen.w
    sections = [(icon, w(f"eco.print.rules.{key}", edition=edition)) for key, icon in SECTIONS.items()]
    sections.append(("scissors", w("eco.print.making")))
    press.pages([partial(summary.draw, game="eco", colour=GREEN, sections=sections, credit=credit)])

    drawn = {id: picture.draw for id, picture in pictures(edition).items()}
    deck = [Piece(drawn[f"card.{value}"], drawn["back.card"]) for value in edition.eco_deck]
    deck += [Piece(drawn[f"bond.{kind}"], drawn["back.bond"]) for kind in edition.bond_deck]
    for mark in range(len(SEATS)):
        deck += [Piece(drawn[f"base.{value}.{mark}"], drawn[f"back.base.{mark}"]) for value in edition.bases]
    press.pieces(CARD, deck)
    press.pieces(DIAL, [Piece(partial(_dial, seat=seat)) for seat in range(len(SEATS))])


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


PART = Kit(print_kit)
