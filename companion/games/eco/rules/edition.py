"""Eco Crazy's numbers and cards, which change from draft to draft."""

import re
from functools import cached_property
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from companion.core import Card, Data, Name, Refusal
from companion.games.eco.rules.bonds import DRAFT_11, Amount, AnyEffect, BondKind, Counted, Kind

OFFER_SIZE = 2
MOST_KINDS = 8  # in the deck: each has a key on the screen
# Ours, since the rulebook names none. From the lowest value to the highest, as the pictures are.
MEASURES = (
    Name("屋上緑化", "Green roofs"),
    Name("植林活動", "Tree planting"),
    Name("太陽光発電", "Solar power"),
    Name("風力発電", "Wind power"),
    Name("水力発電", "Hydropower"),
    Name("自然保護区", "Nature reserves"),
)

Positive = Annotated[int, Meta(ge=1, le=99)]


class Rounds(Data, frozen=True):
    three: Positive
    four: Positive
    five: Positive


class Cards(Data, frozen=True):
    value: Positive
    count: Positive
    name: Name | None = None  # of its environmental measure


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
    # Stored games rest on these defaults, which are draft 11's.
    first_shame: Amount = 1
    later_shame: Amount = 2
    shame_penalty: Amount = 1
    pardon: Amount = 1
    fund_size: Annotated[int, Meta(ge=1, le=5)] = 3
    bond_kinds: Annotated[tuple[Kind, ...], Meta(max_length=len(DRAFT_11) + MOST_KINDS)] = ()

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(cards.value for cards in self.cards)

    @cached_property
    def eco_deck(self) -> tuple[int, ...]:
        return tuple(sorted(cards.value for cards in self.cards for _ in range(cards.count)))

    @cached_property
    def mean_card(self) -> float:
        return sum(self.eco_deck) / len(self.eco_deck)

    @cached_property
    def measures(self) -> dict[int, Name]:
        """Each eco card's name, by its value."""
        rising = sorted(self.cards, key=lambda cards: cards.value)
        return {cards.value: cards.name or ours for cards, ours in zip(rising, MEASURES, strict=False)}

    @cached_property
    def kinds(self) -> dict[BondKind, Kind]:
        """All that are defined, in the deck or not. The dealer's shuffles rest on this order."""
        return DRAFT_11 | {kind.id: kind for kind in self.bond_kinds}

    @cached_property
    def kinds_in_deck(self) -> tuple[Kind, ...]:
        return tuple(kind for kind in self.kinds.values() if self.bonds.get(kind.id))

    @cached_property
    def effects(self) -> dict[tuple[BondKind, bool], list[AnyEffect]]:
        """Each kind's effects on a player who has some bad reputation, and on one who has none."""
        return {
            (kind.id, bad): [effect for effect in kind.effects if effect.when in (None, when)]
            for kind in self.kinds.values()
            for bad, when in ((True, "bad"), (False, "no_bad"))
        }

    @cached_property
    def bond_deck(self) -> tuple[BondKind, ...]:
        return tuple(kind.id for kind in self.kinds_in_deck for _ in range(self.bonds[kind.id]))

    def rounds_for(self, seats: int) -> int:
        return {3: self.rounds.three, 4: self.rounds.four, 5: self.rounds.five}[seats]

    def shame(self, bad: int) -> int:
        """The bad reputation that a player with this much gains, whatever the cause."""
        return self.later_shame if bad else self.first_shame

    def amount(self, effect: Counted) -> int:
        return effect.amount if isinstance(effect.amount, int) else int(getattr(self, effect.amount))

    def card_name(self, card: Card) -> Name | Card:
        """Players call a bond by its name, and an eco card by its value."""
        return self.kinds[card].name if isinstance(card, str) and card in self.kinds else card

    def in_full(self) -> "Edition":
        return replace(
            self,
            cards=tuple(replace(cards, name=self.measures[cards.value]) for cards in self.cards),
            bonds={kind.id: self.bonds[kind.id] for kind in self.kinds_in_deck},
            bond_kinds=tuple(self.kinds.values()),
        )


def check_edition(edition: Edition) -> None:
    ids = tuple(kind.id for kind in edition.bond_kinds)
    for place, items in (("bases", edition.bases), ("cards", edition.values), ("bond_kinds", ids)):
        for item in items:
            if items.count(item) > 1:
                raise Refusal("edition.twice", place=place, id=item)
    for value, name in edition.measures.items():
        _check_name(name, f"cards[value={value}]")
    needed = OFFER_SIZE * max(edition.rounds_for(seats) for seats in (3, 4, 5))
    if len(edition.eco_deck) < needed:
        raise Refusal("edition.too_few", place="cards", count=len(edition.eco_deck), needed=needed)
    _check_bonds(edition)


def _check_bonds(edition: Edition) -> None:
    for kind in edition.bond_kinds:
        place = f"bond_kinds[id={kind.id}]"
        if not re.fullmatch("[a-z][a-z0-9_]*", kind.id):  # it goes into the ids of pictures and keys
            raise Refusal("eco.edition.id", place=place)
        _check_name(kind.name, place)
        if kind.id not in edition.bonds and kind.id not in DRAFT_11:
            raise Refusal("eco.edition.uncounted", id=kind.id)
    for id in edition.bonds:
        if id not in edition.kinds:
            raise Refusal("eco.edition.undefined", id=id[:80], allowed=list(edition.kinds))
    if len(edition.kinds_in_deck) > MOST_KINDS:
        raise Refusal("eco.edition.kinds", count=len(edition.kinds_in_deck), most=MOST_KINDS)
    if len(edition.bond_deck) < edition.fund_size:
        raise Refusal(
            "edition.too_few", place="bonds", count=len(edition.bond_deck), needed=edition.fund_size
        )


def _check_name(name: Name, place: str) -> None:
    if not (name.ja.strip() or name.en.strip()):
        raise Refusal("eco.edition.name", place=place)
