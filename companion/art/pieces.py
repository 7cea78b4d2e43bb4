"""What a game's `pieces` part declares: the printed things that a camera can read.

The kit prints them and the camera reads them, both from this one description. Lengths are in millimetres.
A *code* is the number of a marker, from 0 to 999. Printed cards outlive a release, so no code may change.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from companion.art.geometry import Box, around
from companion.art.palette import SEATS
from companion.core import Action, Card, Message, Name

SMALLEST_MARKER = 14.7  # on a tile or a pointer
MAT_MARKER = 17.5

C = TypeVar("C", bound=Card)


class Piece(NamedTuple):
    """A card or a tile."""

    kind: str  # what `companion camera cards` calls it
    deck: str  # as in the `Draw` that asks for it
    card: Card
    copy: int | None = None  # from 0, if its marker tells it from the other copies of this card


class Place(NamedTuple):
    """Where the cards just drawn from a deck are laid, side by side."""

    deck: str
    box: Box
    holds: int

    @property
    def slots(self) -> list[Box]:
        """Its box, shared out among the cards."""
        width = self.box.w / self.holds
        return [self.box._replace(x=self.box.x + index * width, w=width) for index in range(self.holds)]


@dataclass(frozen=True)
class Mat:
    """Measured from its top left corner. Each has the tray at its right, so one camera arm suits all."""

    width: float
    first_code: int  # its markers take this and those after it: the corners, and then the slots
    places: tuple[Place, ...]
    dials: Box | None = None  # where they are turned face up, in any order

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, 252)

    @property
    def tray(self) -> Box:
        """What the dice tray stands on. Its floor is a little smaller."""
        return Box(self.width - 156, 51, 150, 150)

    @property
    def dial_slots(self) -> list[Box]:
        if not (box := self.dials):
            return []
        return [
            box._replace(y=box.y + mark * box.h / len(SEATS), h=box.h / len(SEATS))
            for mark in range(len(SEATS))
        ]

    @property
    def corners(self) -> dict[int, Box]:
        """The marker in each corner, by its code."""
        return {
            code: around(*at, MAT_MARKER)
            for code, at in enumerate(self.box.inset(15).corners, self.first_code)
        }

    @property
    def slots(self) -> dict[int, Box]:
        """By the code in the middle of each. Seeing it tells an empty slot from one hidden by a hand."""
        slots = [slot for place in self.places for slot in place.slots] + self.dial_slots
        return dict(enumerate(slots, self.first_code + 4))

    @property
    def markers(self) -> dict[int, Box]:
        return self.corners | {code: around(*slot.centre, MAT_MARKER) for code, slot in self.slots.items()}


class Dials(NamedTuple):
    """A dial for each of the seats' shapes, on which a player sets a sealed number from 0 to 99."""

    pointer: int  # the code on every pointer, so that any pointer fits any dial
    plates: range  # the code on each plate, by mark
    action: Callable[[int, int, bool], Action]  # given the seat, the amount, and whether it is in the open


@dataclass(frozen=True)
class Pieces:
    cards: Callable[[Any], Mapping[int, Piece]]  # given the edition, by code
    mat: Mat
    dials: Dials | None = None
    name: Callable[[Any, Card], Message | Name | Card] = lambda edition, card: card  # what players call it

    def coded(self, edition: Any, deck: str, cards: Sequence[C]) -> list[tuple[C, int]]:
        """Each of a deck's cards with the code to print on it: its own, or else the one that copies share."""
        codes = {each[2:]: code for code, each in self.cards(edition).items() if each.deck == deck}
        return [
            (card, codes.get((card, cards[:at].count(card)), codes[card, None]))
            for at, card in enumerate(cards)
        ]
