"""What the computer players weighed in a move of Kabu Game, in words."""

from collections.abc import Iterator
from math import sqrt

from companion.autoplay.bots import Bot, Reason
from companion.core import Action, Message
from companion.games.kabu.bots.portfolio import Portfolio, Seen
from companion.games.kabu.bots.strategies import untraded
from companion.games.kabu.rules import facts, trading
from companion.games.kabu.rules.actions import Liquidate, Trade
from companion.games.kabu.rules.edition import Stock


def explain(strength: Bot, seen: Seen, action: Action) -> Reason:
    edition, hard = seen.state.edition, strength != "easy"
    match action:
        case Trade(_, id, shares):
            stock = edition.stock(id)
            values = {"stock": stock.name, "shares": abs(shares)}
            move = Message("kabu.reason.move.buy" if shares > 0 else "kabu.reason.move.sell", values)
            return Reason(
                move, list(_weighed(seen, stock, shares)) if hard else _by_feel(seen, stock, shares)
            )
        case Liquidate(_, lots):
            sold = [facts.Lot(edition.stock(id).name, shares) for id, shares in lots.items()]
            owed = {"yen": trading.sale_target(seen.state, seen.seat)}
            why = Message("kabu.reason.forced_worst" if hard else "kabu.reason.forced_dearest", owed)
            return Reason(Message("kabu.reason.move.liquidate", {"lots": sold}), [why])
    return Reason(Message("kabu.reason.move.done"), _nothing_pays(seen) if hard else [_nothing_tempts(seen)])


# The easy player


def _by_feel(seen: Seen, stock: Stock, shares: int) -> list[Message]:
    state = seen.state
    prices = {"price": state.price(stock), "fair": state.edition.yen(stock, state.market[stock.id].fair)}
    gap = Message("kabu.reason.cheap" if shares > 0 else "kabu.reason.dear", prices)
    return [gap, Message("kabu.reason.by_feel")] if shares > 0 else [gap]


def _nothing_tempts(seen: Seen) -> Message:
    state = seen.state
    if not any(state.market[stock.id].price < state.market[stock.id].fair for stock in untraded(seen)):
        return Message("kabu.reason.none_cheap")
    return Message("kabu.reason.too_small", {"cash": state.players[seen.seat].cash, "fee": state.edition.fee})


# The hard player


def _weighed(seen: Seen, stock: Stock, shares: int) -> Iterator[Message]:
    portfolio, edition = Portfolio(seen), seen.state.edition
    ahead, held = portfolio.ahead, portfolio.now.shares.get(stock.id, 0)
    yield _outlook(portfolio, stock)
    if (
        ahead.misorder
        and held + shares <= portfolio.safe_shares
        and portfolio.safe_shares <= max(held, held + shares)
    ):
        yield Message(
            "kabu.reason.misorder", {"shares": portfolio.safe_shares, "chance": _percent(ahead.misorder)}
        )
    if shares > 0 and ahead.payoff and portfolio.now.cash > edition.payoff_cap:
        yield Message("kabu.reason.payoff", {"cap": edition.payoff_cap, "chance": _percent(ahead.payoff)})
    match portfolio.best_plan([each.id for each in untraded(seen)]).trades:
        case [first, (id, _)] if first == (stock.id, shares):
            change = _percent(ahead.returns[id] - 1, "+")
            yield Message("kabu.reason.frees_cash", {"stock": edition.stock(id).name, "change": change})
        case _ if shares < 0 and ahead.returns[stock.id] >= 1 and ahead.variances[stock.id]:
            yield Message("kabu.reason.less_risk")
        case _:
            yield Message("kabu.reason.best", {"fee": edition.fee})


def _nothing_pays(seen: Seen) -> list[Message]:
    portfolio, edition = Portfolio(seen), seen.state.edition
    why = [Message("kabu.reason.nothing_pays", {"fee": edition.fee, "cash": portfolio.now.cash})]
    if held := portfolio.now.shares:
        largest = max(held, key=lambda id: held[id] * portfolio.prices[id])
        why.append(_outlook(portfolio, edition.stock(largest)))
    return why


def _outlook(portfolio: Portfolio, stock: Stock) -> Message:
    change, swing = portfolio.ahead.returns[stock.id] - 1, sqrt(portfolio.ahead.variances[stock.id])
    values = {"stock": stock.name, "change": _percent(change, "+"), "swing": _percent(swing)}
    return Message("kabu.reason.outlook", values)


def _percent(share: float, sign: str = "") -> str:
    return f"{share:{sign}.1%}".replace("-", "−")
