"""What counts in a position of Kabu Game, and what else a seat could have done there."""

from collections.abc import Iterator, Sequence
from math import log, sqrt
from random import Random

from msgspec.structs import replace

from companion.analysis.part import Plan, Situation
from companion.games.kabu.rules import trading
from companion.games.kabu.rules.actions import Done, Liquidate, Trade
from companion.games.kabu.rules.state import Holding, Player, State

LAST_SQUARES = 2  # the finish takes a roll or two to reach, however near it is
SPREAD = 0.4  # of the logarithm of a rival's hidden worth, by the end


def opens_trading(state: State) -> bool:
    return state.phase == "trade" and not state.done and not any(each.fees_paid for each in state.players)


def left(state: State) -> float:
    return 1 - state.position / (state.edition.finish + LAST_SQUARES)


def score(state: State, seat: int) -> float:
    """Worth grows by multiplying."""
    return log(state.worth(seat) + _small_change(state))


def assets(state: State, seat: int) -> Sequence[float]:
    edition, player = state.edition, state.players[seat]
    invested = upside = 0
    for id, holding in player.holdings.items():
        stock = edition.stock(id)
        invested += holding.shares * state.price(stock)
        upside += holding.shares * (edition.yen(stock, state.market[id].fair) - state.price(stock))
    worth = player.cash + invested + _small_change(state)
    return invested / worth, upside / worth, len(player.holdings) * edition.fee / worth


def _small_change(state: State) -> int:
    return state.edition.starting_cash // 10 + 1


def alternatives(situation: Situation[State]) -> Iterator[Plan]:
    state, seat, played = situation.state, situation.seat, situation.played
    if state.phase == "liquidate":
        yield from _forced_sales(state, seat)
        return
    *trades, done = played
    yield (Done(seat),)
    for stock in dict.fromkeys(each.stock for each in trades if isinstance(each, Trade)):
        yield tuple(each for each in played if not isinstance(each, Trade) or each.stock != stock)
    safe = state.edition.misorder_shares - 1
    for id, holding in situation.after(tuple(trades)).players[seat].holdings.items():
        yield (*trades, Trade(seat, id, -holding.shares), done)
        if holding.shares > safe:
            yield (*_fewer(tuple(trades), Trade(seat, id, safe - holding.shares)), done)


def _fewer(trades: Plan, sale: Trade) -> Plan:
    """Buying fewer shares is better than buying and selling them."""
    for index, each in enumerate(trades):
        if isinstance(each, Trade) and each.stock == sale.stock and each.shares + sale.shares:
            return (*trades[:index], replace(each, shares=each.shares + sale.shares), *trades[index + 1 :])
    return (*trades, sale)


def _forced_sales(state: State, seat: int) -> Iterator[Plan]:
    target = trading.sale_target(state, seat)
    for id in state.players[seat].holdings:
        yield (Liquidate(seat, {id: -(-target // state.price(state.edition.stock(id)))}),)


def imagine(state: State, seat: int, rng: Random) -> State:
    """Each rival is about as rich as the seat, and holds one stock that looks cheap."""
    edition, worth = state.edition, state.worth(seat)
    appeal = [
        1 + max(0, state.market[each.id].fair - state.market[each.id].price) ** 2 for each in edition.stocks
    ]

    def rival() -> Player:
        if not state.turns:
            return Player(edition.starting_cash)
        cash = worth * round(100 * rng.lognormvariate(0, SPREAD * sqrt(1 - left(state)))) // 100
        [stock] = rng.choices(edition.stocks, appeal)
        shares = cash * rng.randint(50, 100) // 100 // state.price(stock)
        holdings = {stock.id: Holding(shares)} if shares else {}
        return Player(cash - shares * state.price(stock), holdings)

    players = (player if index == seat else rival() for index, player in enumerate(state.players))
    return replace(state, players=tuple(players))
