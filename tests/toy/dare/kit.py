"""Dare's print kit: a card for each number."""

from functools import partial

from companion.art.cards import CARD
from companion.art.pen import Pen
from companion.core import FACES
from companion.printing.kit import Kit
from companion.printing.sheets import Piece, Press

from .rules import Edition


def _card(pen: Pen, number: int, credit: str) -> None:
    pen.label(CARD.inset(5), str(number), 30)
    pen.text(CARD.inset(5)._replace(y=70, h=12), credit, 3)


def _print(press: Press, edition: Edition, credit: str) -> None:
    press.pieces(CARD, [Piece(partial(_card, number=number, credit=credit)) for number in FACES])


PART = Kit(_print)
