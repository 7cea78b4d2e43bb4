"""Three ways to play Kabu Game. Each trades a stock at most once a turn, so its trading always ends."""

from collections.abc import Callable
from random import Random

from companion.core import Action
from companion.games.kabu.bots.portfolio import Portfolio, Seen
from companion.games.kabu.rules import trading
from companion.games.kabu.rules.actions import Done, Liquidate, Trade
from companion.games.kabu.rules.edition import Stock

CASUAL_STAKE = (0.4, 1.0)  # of its cash, on one stock
CASUAL_LEAST = 8  # fees: a smaller purchase does not feel worth its fee


def random(seen: Seen, rng: Random) -> Action:
    """Buying, selling and stopping are equally likely; then any stock, and any number of shares."""
    state, me = seen.state, seen.state.players[seen.seat]
    if state.phase == "liquidate":
        return _forced_sale(seen, lambda _: rng.random())
    stocks, fee = untraded(seen), state.edition.fee
    buys = [(stock.id, 1, most) for stock in stocks if (most := trading.most(state, seen.seat, stock))]
    sales = [
        # The proceeds must cover what the cash lacks of the fee.
        (stock.id, -me.holding(stock).shares, min(-1, (me.cash - fee) // state.price(stock)))
        for stock in stocks
        if stock.id in me.holdings and _can_sell(seen, stock)
    ]
    ranges = rng.choice([*filter(None, (buys, sales)), None])
    if not ranges:
        return Done(seen.seat)
    id, least, most = rng.choice(ranges)
    return Trade(seen.seat, id, rng.randint(least, most))


def easy(seen: Seen, rng: Random) -> Action:
    """Sells what is over-priced and buys something under-priced, with no thought for the cards."""
    state, me = seen.state, seen.state.players[seen.seat]
    if state.phase == "liquidate":
        return _forced_sale(seen, lambda stock: state.market[stock.id].fair - state.market[stock.id].price)
    cheap, gaps = [], []
    for stock in untraded(seen):
        price, fair = state.market[stock.id]
        if price < fair:
            cheap.append(stock)
            gaps.append(fair - price)
        elif price > fair and stock.id in me.holdings and _can_sell(seen, stock):
            return Trade(seen.seat, stock.id, -me.holding(stock).shares)
    if cheap:
        [stock] = rng.choices(cheap, gaps)
        shares = trading.most(state, seen.seat, stock) * round(100 * rng.uniform(*CASUAL_STAKE)) // 100
        if shares and shares * state.price(stock) >= CASUAL_LEAST * state.edition.fee:
            return Trade(seen.seat, stock.id, shares)
    return Done(seen.seat)


def hard(seen: Seen, rng: Random) -> Action:
    """Weighs the cards that could come up next, the fees, and how much risk its standing calls for."""
    portfolio = Portfolio(seen)
    if seen.state.phase == "liquidate":
        return _forced_sale(seen, lambda stock: portfolio.ahead.returns[stock.id])
    trades = portfolio.best_plan([stock.id for stock in untraded(seen)]).trades
    return Trade(seen.seat, *trades[0]) if trades else Done(seen.seat)


def _forced_sale(seen: Seen, liking: Callable[[Stock], float]) -> Liquidate:
    """No more than it must, from the stocks that it likes least."""
    state, me = seen.state, seen.state.players[seen.seat]
    owed, lots = trading.sale_target(state, seen.seat), {}
    for stock in sorted(state.edition.stocks, key=liking):
        if owed > 0 and stock.id in me.holdings:
            lots[stock.id] = min(me.holding(stock).shares, -(-owed // state.price(stock)))
            owed -= lots[stock.id] * state.price(stock)
    return Liquidate(seen.seat, lots)


def untraded(seen: Seen) -> list[Stock]:
    traded = seen.state.players[seen.seat].fees_paid
    return [stock for stock in seen.state.edition.stocks if stock.id not in traded]


def _can_sell(seen: Seen, stock: Stock) -> bool:
    """Whether selling it all would pay the fee."""
    state, me = seen.state, seen.state.players[seen.seat]
    return me.cash + me.holding(stock).shares * state.price(stock) >= state.edition.fee
