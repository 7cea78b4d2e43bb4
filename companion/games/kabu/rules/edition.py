"""An edition of Kabu Game: the board, the stocks and the cards, which the rulebook leaves out."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, get_args

from msgspec import Meta

from companion.core import Card, Data, Name, Refusal

Sector = Literal["stable", "normal", "volatile"]
SECTORS: tuple[Sector, ...] = get_args(Sector)

Count = Annotated[int, Meta(ge=0)]
Yen = Annotated[int, Meta(ge=0, le=9_999_999)]
Id = Annotated[int, Meta(ge=0, le=9999)]


class Effect(Data, frozen=True, tag_field="do"):
    pass


class Move(Effect, frozen=True, tag="move"):
    on: str
    marker: Literal["price", "fair", "both"]
    steps: int


class Converge(Effect, frozen=True, tag="converge"):
    on: str
    steps: Count


class SuddenDeath(Effect, frozen=True, tag="sudden_death"):
    pass


class Payoff(Effect, frozen=True, tag="payoff"):
    pass


class Swap(Effect, frozen=True, tag="swap"):
    pass


class Misorder(Effect, frozen=True, tag="misorder"):
    pass


AnyEffect = Move | Converge | SuddenDeath | Payoff | Swap | Misorder
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=40)]


class Ladder(Data, frozen=True):
    ladder: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=9_999_999)], ...], Meta(min_length=2, max_length=100)
    ]
    black: Count
    orange: Count


class Stock(Data, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=40)]
    name: Name
    sector: Sector
    price: int
    fair: int
    dividend: Yen


class Tile(Data, frozen=True):
    id: Id
    name: Name
    effects: Effects = ()
    draw: Literal["any", "red", "blue"] | None = None


class Event(Data, frozen=True):
    id: Id
    name: Name
    colour: Literal["red", "blue", "purple", "yellow"]
    effects: Effects


class Edition(Data, frozen=True, dict=True):
    name: Name
    squares: Annotated[int, Meta(ge=1, le=100)]
    settlements: Annotated[tuple[int, ...], Meta(max_length=100)]
    sectors: dict[Sector, Ladder]
    stocks: Annotated[tuple[Stock, ...], Meta(min_length=1, max_length=12)]
    tiles: Annotated[tuple[Tile, ...], Meta(max_length=200)]
    events: Annotated[tuple[Event, ...], Meta(min_length=1, max_length=200)]
    format: int = 1
    # Stored games rest on these defaults, which are the rulebook's.
    laps: Annotated[int, Meta(ge=1, le=9)] = 2
    starting_cash: Yen = 60_000
    fee: Yen = 1_000
    forced_sale: Annotated[int, Meta(ge=1, le=9_999_999)] = 30_000
    payoff_cap: Yen = 40_000
    sudden_death_gap: Annotated[int, Meta(ge=1, le=99)] = 6
    misorder_shares: Annotated[int, Meta(ge=1, le=9999)] = 11

    @property
    def finish(self) -> int:
        return self.laps * self.squares

    @cached_property
    def tile_ids(self) -> tuple[int, ...]:
        return tuple(tile.id for tile in self.tiles)

    @cached_property
    def event_ids(self) -> tuple[int, ...]:
        return tuple(event.id for event in self.events)

    def stock(self, id: str) -> Stock:
        for stock in self.stocks:
            if stock.id == id:
                return stock
        raise Refusal("kabu.refuse.stock", id=id)

    def tile(self, id: int) -> Tile:
        for tile in self.tiles:
            if tile.id == id:
                return tile
        raise Refusal("kabu.refuse.tile", id=id)

    def event(self, id: int) -> Event:
        for event in self.events:
            if event.id == id:
                return event
        raise Refusal("kabu.refuse.event", id=id)

    def targets(self, on: str) -> list[Stock]:
        return [stock for stock in self.stocks if on in ("all", stock.sector, stock.id)]

    def yen(self, stock: Stock, step: int) -> int:
        return self.sectors[stock.sector].ladder[step]


def check_edition(edition: Edition) -> None:
    """What the types above cannot say."""
    stock_ids = [stock.id for stock in edition.stocks]
    _check_unique("stocks", stock_ids)
    _check_unique("tiles", edition.tile_ids)
    _check_unique("events", edition.event_ids)
    if 0 not in edition.settlements or not all(0 <= s < edition.squares for s in edition.settlements):
        raise Refusal("kabu.edition.settlements", last=edition.squares - 1)
    needed = edition.squares - len(set(edition.settlements))
    if len(edition.tiles) < needed:
        raise Refusal("edition.too_few", place="tiles", count=len(edition.tiles), needed=needed)
    for sector, ladder in edition.sectors.items():
        for lower, higher in pairwise(ladder.ladder):
            if lower >= higher:
                raise Refusal(
                    "kabu.edition.rising", place=f"sectors.{sector}.ladder", lower=lower, higher=higher
                )
        if sector == "stable" and ladder.black:
            raise Refusal("kabu.edition.stable_black")
    for stock in edition.stocks:
        _check_stock(edition, stock, f"stocks[id={stock.id}]")
    targets = ["all", *SECTORS, *stock_ids]
    cards: dict[str, tuple[Tile | Event, ...]] = {"tiles": edition.tiles, "events": edition.events}
    for kind, deck in cards.items():
        for card in deck:
            _check_name(card.name, f"{kind}[id={card.id}]")
            for effect in card.effects:
                if isinstance(effect, Move | Converge) and effect.on not in targets:
                    raise Refusal(
                        "kabu.edition.target",
                        place=f"{kind}[id={card.id}]",
                        on=effect.on[:80],
                        allowed=targets,
                    )


def _check_unique(place: str, ids: Iterable[Card]) -> None:
    seen = set()
    for id in ids:
        if id in seen:
            raise Refusal("edition.twice", place=place, id=id)
        seen.add(id)


def _check_name(name: Name, place: str) -> None:
    if not (name.ja or name.en):
        raise Refusal("kabu.edition.name", place=place)


def _check_stock(edition: Edition, stock: Stock, place: str) -> None:
    _check_name(stock.name, place)
    if stock.id in ("all", *SECTORS):
        raise Refusal("kabu.edition.reserved", place=place, id=stock.id)
    ladder = edition.sectors.get(stock.sector)
    if ladder is None:
        raise Refusal("file.missing", place="sectors", key=stock.sector)
    if not all(ladder.black <= step < len(ladder.ladder) for step in (stock.price, stock.fair)):
        raise Refusal("kabu.edition.start", place=place, least=ladder.black, most=len(ladder.ladder) - 1)
