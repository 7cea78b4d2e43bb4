"""Where a game of Kabu stands."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.core import Data, Draft, Fact, Figure, Message, clockwise, figure_named, places_of, put
from companion.games.kabu.rules.actions import Trade
from companion.games.kabu.rules.edition import Edition, Stock

Phase = Literal["roll", "tile", "event", "trade", "liquidate", "over"]


class Options(Data, frozen=True):
    trade_together: bool = False
    forced_sale_fee: bool = False
    spare_stable: bool = False


class Markers(NamedTuple):
    """Steps on the sector's ladder."""

    price: int
    fair: int


class Holding(NamedTuple):
    shares: int = 0
    cost: int = 0  # what these shares were bought for, without fees
    free: int = 0  # how many of them came from Fat Finger


NO_SHARES = Holding()
CASH_CHANGE = Message("kabu.change.cash")


class Player(Struct, frozen=True):
    cash: int = 0
    holdings: dict[str, Holding] = {}  # only stocks that are held
    fees_paid: frozenset[str] = frozenset()  # on these stocks, this turn
    last_deal: "Deal | None" = None  # that can still be taken back

    def holding(self, stock: Stock) -> Holding:
        return self.holdings.get(stock.id, NO_SHARES)


class Deal(NamedTuple):
    """A trade made this turn, and the player as they were before it."""

    trade: Trade
    before: Player


class State(Struct, frozen=True):
    options: Options
    edition: Edition
    players: tuple[Player, ...]
    market: dict[str, Markers]
    deck: tuple[int, ...]  # event cards not yet drawn
    shuffles: int = 0
    tiles: dict[int, int] = {}  # each square's face-up tile
    position: int = 0  # counted over all the laps
    turn: int = 0  # the turn player's seat
    turns: int = 0  # how many have passed
    phase: Phase = "roll"
    colour: str = "any"  # of the event card that would take effect
    done: frozenset[int] = frozenset()
    earlier_markets: tuple[dict[str, Markers], ...] = ()  # before each recent roll, the oldest first

    @property
    def square(self) -> int:
        return self.position % self.edition.squares

    @property
    def traders(self) -> tuple[int, ...]:
        """Those not yet done, clockwise from the turn player."""
        return clockwise(self.turn, len(self.players), self.done)

    @property
    def places(self) -> tuple[int, ...]:
        return places_of([self.worth(seat) for seat in range(len(self.players))])

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase != "over":
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    def price(self, stock: Stock) -> int:
        return self.edition.yen(stock, self.market[stock.id].price)

    def worth(self, seat: int) -> int:
        player = self.players[seat]
        return player.cash + sum(
            holding.shares * self.price(self.edition.stock(id)) for id, holding in player.holdings.items()
        )


class KabuDraft(Draft[State]):
    """Numbers change only here, so that each change has its ledger entry."""

    def pay(self, seat: int, yen: int, why: Fact) -> None:
        cash = self.state.players[seat].cash
        self.update(seat, cash=cash + yen)
        self.book(figure_named("cash", seat), cash, cash + yen, why, CASH_CHANGE, owner=seat)

    def add_shares(self, seat: int, stock: Stock, shares: int, why: Fact, each: int = 0) -> None:
        """New shares cost `each`. Shares that leave take their part of the cost, and of the free ones."""
        held, cost, free = self.state.players[seat].holding(stock)
        left = held + shares
        if shares >= 0:
            holding = Holding(left, cost + shares * each, free if each else free + shares)
        else:
            holding = Holding(left, cost * left // held, free * left // held)
        self.hold(seat, stock, holding, why)

    def hold(self, seat: int, stock: Stock, holding: Holding, why: Fact) -> None:
        player = self.state.players[seat]
        holdings = {**player.holdings, stock.id: holding}
        if not holding.shares:
            del holdings[stock.id]
        self.update(seat, holdings=holdings)
        figure = figure_named("shares", seat, stock.id)
        change = Message("kabu.change.shares", {"of": stock.name})
        self.book(figure, player.holding(stock).shares, holding.shares, why, change, owner=seat)

    def update(self, seat: int, **fields: Any) -> None:
        players = self.state.players
        self.state = replace(self.state, players=put(players, seat, replace(players[seat], **fields)))

    def mark(self, stock: Stock, markers: Markers, why: Fact, fair_why: Fact | None = None) -> None:
        market = self.state.market
        before = market[stock.id]
        self.state = replace(self.state, market={**market, stock.id: markers})
        if markers.price != before.price:
            self._book_marker(stock, "price", before.price, markers.price, why)
        if markers.fair != before.fair:
            self._book_marker(stock, "fair", before.fair, markers.fair, fair_why or why)

    def _book_marker(self, stock: Stock, marker: str, before: int, after: int, why: Fact) -> None:
        values = {"of": stock.name, "yen": self.state.edition.yen(stock, after)}
        self.book(
            figure_named(marker, None, stock.id), before, after, why, Message(f"kabu.change.{marker}", values)
        )

    def move_time(self, position: int, why: Fact) -> None:
        edition = self.state.edition
        laps = min(edition.laps - 1, position // edition.squares)
        change = Message(
            "kabu.change.position", {"year": laps + 1, "square": position - laps * edition.squares}
        )
        self.book(figure_named("position"), self.state.position, position, why, change)
        self.set(position=position)


def figures(state: State) -> dict[Figure, int]:
    found = {Figure("position"): state.position}
    for id, markers in state.market.items():
        found |= {Figure(name, of=id): step for name, step in markers._asdict().items()}
    for seat, player in enumerate(state.players):
        found[Figure("cash", seat)] = player.cash
        found |= {Figure("shares", seat, s.id): player.holding(s).shares for s in state.edition.stocks}
    return found
