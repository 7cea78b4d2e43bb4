"""Kabu Game's cards and tiles, and where they lie at the start."""

from collections.abc import Iterator

from companion.core import Message, Setup
from companion.core.guide import Card, Controls, Deck, Layout, Pile
from companion.games.kabu.effects import describe
from companion.games.kabu.rules.edition import Edition, Event, Tile
from companion.games.kabu.rules.state import Options
from companion.games.kabu.rules.view import KabuView


def decks(setup: Setup[Edition, Options], view: KabuView) -> Iterator[Deck]:
    edition = setup.edition

    def card(deck: str, each: Event | Tile, to_come: bool) -> Card:
        return Card(f"{deck}.{each.id}", each.name, tuple(describe(each, edition)), 1, int(to_come))

    events = tuple(card("event", event, event.id in view.deck) for event in edition.events)
    yield Deck("event", Message("kabu.deck.events"), events)
    if tiles := tuple(card("tile", tile, tile.id not in view.tiles.values()) for tile in edition.tiles):
        yield Deck("tile", Message("kabu.deck.tiles"), tiles)


def layout(setup: Setup[Edition, Options], controls: Controls) -> Layout:
    edition = setup.edition
    ring = [
        "icon.coin.ffd057" if square in edition.settlements else "back.tile.small"
        for square in range(edition.squares)
    ]
    values = {"edition": edition, "tiles": ring.count("back.tile.small"), "seat": 0}

    def phrase(name: str) -> Message:
        return Message(f"kabu.layout.{name}", values)

    tasks = ["tiles", "marker", "shuffle"] if controls.cards != "app" else ["app_deals", "app_track"]
    return Layout(
        tasks=tuple(map(phrase, [*tasks, "die", "cash"])),
        middle=((Pile(phrase("deck"), ("back.event",)),),),
        seats=(Pile(phrase("purse"), ()),) * len(setup.players),
        ring=tuple(ring),
    )
