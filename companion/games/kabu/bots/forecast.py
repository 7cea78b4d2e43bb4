"""What each Kabu stock should return over the next roll, from the cards that could come up."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple, TypeVar, assert_never

from companion.core import FACES
from companion.core.memo import memo
from companion.games.kabu.rules import market, turns
from companion.games.kabu.rules.edition import (
    Converge,
    Event,
    Misorder,
    Move,
    Payoff,
    Stock,
    SuddenDeath,
    Swap,
    Tile,
)
from companion.games.kabu.rules.state import Markers, State

CARRY = 0.3  # the part of a gap to the fair price that is counted on after the next roll
MOST_EFFECTS = 500  # that are weighed from one pile; a larger pile is sampled, to stay quick

C = TypeVar("C", Tile, Event)


class Forecast(NamedTuple):
    returns: dict[str, float]  # what ¥1 in each stock should become
    variances: dict[str, float]
    payoff: float  # the chances of those two happenings
    misorder: float


class Odds(NamedTuple):
    cards: list[tuple[Tile | Event, float]]  # each with its chance of taking effect
    settlement: float
    finish: float


# Every trade of a turn has the same forecast. Without this, simulating hard players takes twice as long.
@memo(lambda state: (state.edition, state.options, state.position, state.tiles, state.deck, state.market))
def forecast(state: State) -> Forecast:
    """A tile and the event that it draws are each weighed from today's markers, and then added."""
    stocks, odds = state.edition.stocks, _odds(state)
    board = _Board(state, carry=CARRY * (1 - odds.finish))
    now = {stock.id: board.value(stock, board.markers[stock.id]) for stock in stocks}
    values = {stock.id: now[stock.id] + odds.settlement * market.dividend(state, stock) for stock in stocks}
    squares = dict.fromkeys(now, 0.0)
    for card, chance in odds.cards:
        for id, value in board.values_after(card).items():
            values[id] += chance * (value - now[id])
            squares[id] += chance * (value - now[id]) ** 2
    return Forecast(
        {stock.id: values[stock.id] / state.price(stock) for stock in stocks},
        {stock.id: squares[stock.id] / state.price(stock) ** 2 for stock in stocks},
        payoff=sum(chance for card, chance in odds.cards if Payoff() in card.effects),
        misorder=sum(chance for card, chance in odds.cards if Misorder() in card.effects),
    )


def _odds(state: State) -> Odds:
    edition = state.edition
    tiles: dict[int | None, float] = defaultdict(float)  # None: one that is face down
    draws: dict[str | None, float] = defaultdict(float)
    settlement = finish = 0.0
    each = 1 / len(FACES)
    for result in turns.DIE.marks:
        match turns.finds(state, result):
            case "event":
                draws["any"] += each
            case "tile" | "new_tile":
                tiles[state.tiles.get(turns.destination(state, result) % edition.squares)] += each
            case "settlement":
                settlement += each
            case "finish":
                settlement += each
                finish += each

    unseen = tiles.pop(None, 0)
    face_down = _sample([tile for tile in edition.tiles if unseen and tile.id not in state.tiles.values()])
    turned = [(tile, tiles[tile.id]) for tile in edition.tiles if tile.id in tiles]
    turned += [(tile, unseen / len(face_down)) for tile in face_down]
    for tile, chance in turned:
        draws[tile.draw] += chance

    deck = _sample([event for event in edition.events if event.id in state.deck])
    red, blue = draws["red"], draws["blue"]
    by_colour = {"red": red, "blue": blue, "purple": red + blue, "yellow": 0}
    drawn = [(event, (draws["any"] + by_colour[event.colour]) / len(deck)) for event in deck]
    return Odds([*turned, *drawn], settlement, finish)


def _sample(pile: Sequence[C]) -> Sequence[C]:
    return pile[:: sum(len(card.effects) for card in pile) // MOST_EFFECTS + 1]


class _Board:
    """The markers alone. The rules move them too, but write a ledger, which is too slow here."""

    def __init__(self, state: State, carry: float) -> None:
        self.edition = state.edition
        self.options = state.options
        self.markers = state.market
        self.stocks = {stock.id: stock for stock in self.edition.stocks}
        self.targets = cache(self.edition.targets)
        # A fair price matters only as far as this edition's tiles pull prices towards it.
        self.carry = dict.fromkeys(self.stocks, 0.0)
        tiles = _sample(self.edition.tiles)
        for tile in tiles:
            pulls = (effect.on for effect in tile.effects if isinstance(effect, Converge) and effect.steps)
            for id in {stock.id for on in pulls for stock in self.targets(on)}:
                self.carry[id] += carry / len(tiles)

    def value(self, stock: Stock, markers: Markers) -> float:
        sector, (price, fair) = self.edition.sectors[stock.sector], markers
        if price < sector.black:
            return 0
        return sector.ladder[price] + self.carry[stock.id] * (sector.ladder[fair] - sector.ladder[price])

    def values_after(self, card: Tile | Event) -> dict[str, float]:
        """A share's value in each stock that the card changes."""
        markers, dead = dict(self.markers), set()
        for effect in card.effects:
            match effect:
                case Move() | Converge():
                    for stock in self.targets(effect.on):
                        markers[stock.id] = market.moved(self.edition, stock, markers[stock.id], effect)
                case Swap():
                    markers = {id: market.swapped(at) for id, at in markers.items()}
                case SuddenDeath():
                    in_gap = partial(market.in_sudden_death_gap, self.edition, self.options)
                    dead |= {id for id, at in markers.items() if in_gap(self.stocks[id], at)}
                case Payoff() | Misorder():  # they move no marker
                    pass
                case _:
                    assert_never(effect)
        moved = {id: self.value(self.stocks[id], at) for id, at in markers.items() if at != self.markers[id]}
        return moved | dict.fromkeys(dead, 0)
