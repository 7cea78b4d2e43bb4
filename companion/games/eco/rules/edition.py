"""Eco Crazy's numbers, which change from draft to draft."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from companion.core import Data, Name, Refusal

BondKind = Literal["image", "trend", "loan", "refund"]
BOND_KINDS: tuple[BondKind, ...] = get_args(BondKind)
FUND_SIZE = 3
OFFER_SIZE = 2

Amount = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]


class Rounds(Data, frozen=True):
    three: Positive
    four: Positive
    five: Positive


class Cards(Data, frozen=True):
    value: Positive
    count: Positive


class Edition(Data, frozen=True, dict=True):
    name: Name
    starting_money: Amount
    bases: Annotated[tuple[Positive, ...], Meta(min_length=1, max_length=4)]
    rounds: Rounds
    cards: Annotated[tuple[Cards, ...], Meta(min_length=1, max_length=6)]
    bonds: dict[BondKind, Amount]
    image_ep: Amount
    trend_money: Amount
    loan_money: Amount
    promotion_bid: Amount
    format: int = 1

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(cards.value for cards in self.cards)

    @cached_property
    def eco_deck(self) -> tuple[int, ...]:
        return tuple(sorted(cards.value for cards in self.cards for _ in range(cards.count)))

    @cached_property
    def bond_deck(self) -> tuple[BondKind, ...]:
        return tuple(kind for kind in BOND_KINDS for _ in range(self.bonds.get(kind, 0)))

    def rounds_for(self, seats: int) -> int:
        return {3: self.rounds.three, 4: self.rounds.four, 5: self.rounds.five}[seats]


def check_edition(edition: Edition) -> None:
    for place, items in (("bases", edition.bases), ("cards", edition.values)):
        for item in items:
            if items.count(item) > 1:
                raise Refusal("edition.twice", place=place, id=item)
    needed = OFFER_SIZE * max(edition.rounds_for(seats) for seats in (3, 4, 5))
    if len(edition.eco_deck) < needed:
        raise Refusal("edition.too_few", place="cards", count=len(edition.eco_deck), needed=needed)
    if len(edition.bond_deck) < FUND_SIZE:
        raise Refusal("edition.too_few", place="bonds", count=len(edition.bond_deck), needed=FUND_SIZE)
