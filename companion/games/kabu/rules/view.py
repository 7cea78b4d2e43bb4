"""What may be seen of Kabu Game, and what may be chosen."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from companion.core import FACES, Prompt, Roll, put
from companion.games.kabu.rules import market, trading, turns
from companion.games.kabu.rules.actions import Done, KabuAction, Liquidate, TakeBack, Trade
from companion.games.kabu.rules.edition import Stock
from companion.games.kabu.rules.state import Markers, Player, State
from companion.games.kabu.rules.trading import Quote


class Landing(Struct, frozen=True):
    """Where a result of the die would leave the marker, and what would follow."""

    result: int
    faces: tuple[int, ...]
    position: int
    finds: turns.Finds
    tile: int | None


class StockView(Struct, frozen=True):
    id: str
    markers: Markers
    before: Markers  # the last roll
    price: int  # yen, as are the next three
    fair: int
    dividend: int
    history: tuple[int, ...]
    suspended: bool
    sudden_death: bool  # that card would bankrupt it now
    to_black: int | None  # steps that the price can fall before the zone, the last included
    to_orange: int | None  # likewise the fair price


class HoldingView(Struct, frozen=True):
    shares: int
    cost: int
    value: int
    dividend: int
    free: int  # shares that came from Fat Finger

    def cost_of(self, shares: int) -> int:
        """The part of the cost that these shares would take with them."""
        return self.cost - self.cost * (self.shares - shares) // self.shares


class Account(Struct, frozen=True):
    cash: int
    worth: int
    holdings: dict[str, HoldingView]


class Own(Struct, frozen=True):
    account: Account
    quotes: dict[str, Quote]  # while trading is open
    traded: tuple[str, ...]  # the stocks that it has traded this turn
    last_trade: Trade | None  # that can be taken back
    sale_target: int | None  # during its forced sale


class PlayerView(Struct, frozen=True):
    done: bool
    account: Account | None  # None while hidden
    place: int | None  # at the end


class KabuView(Struct, frozen=True):
    prompt: Prompt
    turn: int
    position: int
    year: int
    to_settlement: int  # squares to the next one
    tiles: dict[int, int]
    deck: tuple[int, ...]
    colour: str
    landings: tuple[Landing, ...]
    stocks: tuple[StockView, ...]
    players: tuple[PlayerView, ...]
    traders: tuple[int, ...]
    sale_fee: int  # on each stock in a forced sale
    winners: tuple[int, ...]


def view(state: State, hidden: bool = False) -> KabuView:
    over, trading_open = state.phase == "over", state.phase == "trade"
    return KabuView(
        prompt=turns.prompt(state),
        turn=state.turn,
        position=state.position,
        year=min(state.edition.laps, state.position // state.edition.squares + 1),
        to_settlement=0 if over else _to_settlement(state),
        tiles=state.tiles,
        deck=state.deck,
        colour=state.colour,
        landings=tuple(_landing(state, result) for result in range(7)) if state.phase == "roll" else (),
        stocks=_stocks(state),
        players=tuple(
            PlayerView(
                done=seat in state.done,
                account=None if hidden else _account(state, seat),
                place=state.places[seat] if over else None,
            )
            for seat in range(len(state.players))
        ),
        traders=state.traders if trading_open else (),
        sale_fee=state.edition.fee if state.options.forced_sale_fee else 0,
        winners=state.winners,
    )


def own(state: State, seat: int, sealer: bool = False) -> Own:
    trades = state.phase == "trade" and seat not in state.done
    sells = state.phase == "liquidate" and seat == state.turn
    deal = state.players[seat].last_deal if trades else None
    return Own(
        account=_account(state, seat),
        quotes=_quotes(state, seat) if trades else {},
        traded=tuple(sorted(state.players[seat].fees_paid)),
        last_trade=deal.trade if deal else None,
        sale_target=trading.sale_target(state, seat) if sells else None,
    )


def known(state: State, seat: int, hidden: bool = False) -> State:
    """What a computer plays from. With hidden holdings, its rivals seem to have nothing."""
    players = state.players
    return State(
        options=state.options,
        edition=state.edition,
        players=put((Player(),) * len(players), seat, players[seat]) if hidden else players,
        market=state.market,
        deck=state.deck,
        tiles=state.tiles,
        position=state.position,
        turn=state.turn,
        phase=state.phase,
    )


def _to_settlement(state: State) -> int:
    edition = state.edition
    return min(stop for stop in (*edition.settlements, edition.squares) if stop > state.square) - state.square


def _quotes(state: State, seat: int) -> dict[str, Quote]:
    return {stock.id: trading.quote(state, seat, stock) for stock in state.edition.stocks}


def _landing(state: State, result: int) -> Landing:
    position, finds = turns.destination(state, result), turns.finds(state, result)
    faces = tuple(face for face in FACES if turns.DIE.mark(face) == result)
    tile = state.tiles[position % state.edition.squares] if finds == "tile" else None
    return Landing(result, faces, position, finds, tile)


def _stocks(state: State) -> tuple[StockView, ...]:
    return tuple(_stock(state, stock) for stock in state.edition.stocks)


def _stock(state: State, stock: Stock) -> StockView:
    ladder, markers = state.edition.sectors[stock.sector], state.market[stock.id]
    earlier = [each[stock.id] for each in state.earlier_markets]
    pays = stock.sector != "volatile"
    return StockView(
        id=stock.id,
        markers=markers,
        before=earlier[-1] if earlier else markers,
        price=ladder.ladder[markers.price],
        fair=ladder.ladder[markers.fair],
        dividend=market.dividend(state, stock),
        history=tuple(ladder.ladder[each.price] for each in earlier),
        suspended=market.suspended(state, stock),
        sudden_death=market.in_sudden_death_gap(state.edition, state.options, stock, markers),
        to_black=markers.price - ladder.black + 1 if ladder.black else None,
        to_orange=max(0, markers.fair - ladder.orange + 1) if ladder.orange and pays else None,
    )


def _account(state: State, seat: int) -> Account:
    player = state.players[seat]
    holdings = {}
    for id, (shares, cost, free) in player.holdings.items():
        stock = state.edition.stock(id)
        holdings[id] = HoldingView(
            shares, cost, shares * state.price(stock), shares * market.dividend(state, stock), free
        )
    return Account(player.cash, state.worth(seat), holdings)


def choices(state: State) -> Iterator[KabuAction]:
    match state.phase:
        case "roll":
            yield from map(Roll, FACES)
        case "liquidate":
            holdings = state.players[state.turn].holdings
            yield Liquidate(state.turn, {id: holding.shares for id, holding in holdings.items()})
        case "trade":
            for seat in turns.prompt(state).seats:
                yield from _trades(state, seat)
                if state.players[seat].last_deal:
                    yield TakeBack(seat)
                yield Done(seat)


def _trades(state: State, seat: int) -> Iterator[Trade]:
    player = state.players[seat]
    for stock in state.edition.stocks:
        quote, held = trading.quote(state, seat, stock), player.holding(stock).shares
        for shares in dict.fromkeys((-held, -1, 1, quote.most)):
            if shares and shares >= -held and shares * state.price(stock) + quote.fee <= player.cash:
                yield Trade(seat, stock.id, shares)


def summary(state: State) -> dict[str, Any]:
    return {
        "over": state.phase == "over",
        "turn": state.turn,
        "position": state.position,
        "winners": state.winners,
        "stocks": {id: markers._asdict() for id, markers in state.market.items()},
        "players": [
            {
                "cash": player.cash,
                "shares": {id: holding.shares for id, holding in player.holdings.items()},
                "worth": state.worth(seat),
            }
            for seat, player in enumerate(state.players)
        ],
    }
