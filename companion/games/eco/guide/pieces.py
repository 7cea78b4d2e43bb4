"""Eco Crazy's cards, and where they lie at the start."""

from collections.abc import Iterator

from companion.core import Message, Setup
from companion.core.guide import Card, Controls, Deck, Layout, Pile
from companion.games.eco.effects import describe
from companion.games.eco.guide.steps import numbers
from companion.games.eco.rules.edition import OFFER_SIZE, Edition
from companion.games.eco.rules.state import Options
from companion.games.eco.rules.view import EcoView


def decks(setup: Setup[Edition, Options], view: EcoView) -> Iterator[Deck]:
    edition = setup.edition
    cards = (
        Card(
            f"card.{value}",
            Message("eco.deck.card", {"value": value, "name": edition.measures[value]}),
            (Message("eco.deck.scores", {"value": value}),),
            edition.eco_deck.count(value),
            view.eco_deck.count(value) if view.tracked else None,
        )
        for value in edition.values
    )
    yield Deck("card", Message("eco.deck.cards"), tuple(cards))
    bonds = (
        Card(
            f"bond.{kind.id}",
            kind.name,
            (describe(kind, edition),),
            edition.bonds[kind.id],
            view.bond_deck.count(kind.id) if view.tracked else None,
        )
        for kind in edition.kinds_in_deck
    )
    yield Deck("bond", Message("eco.deck.bonds"), tuple(bonds))


def layout(setup: Setup[Edition, Options], controls: Controls) -> Layout:
    edition, seats, values = setup.edition, len(setup.players), numbers(setup)

    def phrase(name: str, **more: object) -> Message:
        return Message(f"eco.layout.{name}", values | more)

    tasks = ["shuffle", "bases", "turn_up"] if controls.cards != "app" else ["app_deals", "app_bases"]
    tasks += ["bids", *["die"] * (seats == 3), "money"]
    # Any cards will do for the picture, as long as they differ.
    kinds, offered = list(dict.fromkeys(edition.bond_deck)), edition.values[::-1]
    fund = tuple(f"bond.{kinds[index % len(kinds)]}.small" for index in range(edition.fund_size))
    offer = tuple(f"card.{offered[index % len(offered)]}.small" for index in range(OFFER_SIZE))
    return Layout(
        tasks=tuple(phrase(name, seat=0, controls=controls) for name in tasks),
        middle=(
            (Pile(phrase("bond_deck"), ("back.bond.small",)), Pile(phrase("fund"), fund)),
            (Pile(phrase("eco_deck"), ("back.card.small",)), Pile(phrase("offer"), offer)),
        ),
        seats=tuple(
            Pile(
                phrase("purse", money=edition.starting_money + seat),
                tuple(f"base.{base}.{mark}.small" for base in edition.bases),
            )
            for seat, mark in enumerate(controls.table.marks(seats))
        ),
    )
