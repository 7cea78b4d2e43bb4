"""Buying, selling and the forced sale."""

from msgspec import Struct

from companion.core import Refusal
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.actions import Liquidate, Trade
from companion.games.kabu.rules.edition import Stock
from companion.games.kabu.rules.state import Deal, KabuDraft, State


class Quote(Struct, frozen=True):
    """The terms on which a seat can trade a stock now."""

    fee: int
    most: int  # shares that it can buy


def quote(state: State, seat: int, stock: Stock) -> Quote:
    return Quote(fee_for(state, seat, stock), most(state, seat, stock))


def fee_for(state: State, seat: int, stock: Stock) -> int:
    return 0 if stock.id in state.players[seat].fees_paid else state.edition.fee


def most(state: State, seat: int, stock: Stock) -> int:
    return max(0, state.players[seat].cash - fee_for(state, seat, stock)) // state.price(stock)


def trade(draft: KabuDraft, order: Trade) -> None:
    state, seat, shares = draft.state, order.seat, order.shares
    player, stock = state.players[seat], state.edition.stock(order.stock)
    fee, price = fee_for(state, seat, stock), state.price(stock)
    if shares == 0:
        raise Refusal("kabu.refuse.no_shares")
    _check_held(state, seat, stock, -shares)
    if shares * price + fee > player.cash:
        raise Refusal("kabu.refuse.cash", seat=seat, cost=shares * price + fee, cash=player.cash)
    traded, why = (facts.Bought, facts.Purchase()) if shares > 0 else (facts.Sold, facts.Sale())
    draft.note(traded(seat, stock.name, abs(shares), price), owner=seat)
    draft.add_shares(seat, stock, shares, why, each=price)
    draft.pay(seat, -shares * price, why)
    draft.pay(seat, -fee, facts.Fee(stock.name))
    draft.update(seat, fees_paid=player.fees_paid | {stock.id}, last_deal=Deal(order, player))


def take_back(draft: KabuDraft, seat: int) -> None:
    state, deal = draft.state, draft.state.players[seat].last_deal
    if deal is None:
        raise Refusal("kabu.refuse.take_back", seat=seat)
    stock = state.edition.stock(deal.trade.stock)
    draft.note(facts.TookBack(seat, stock.name), owner=seat)
    draft.hold(seat, stock, deal.before.holding(stock), facts.ByTakeBack())
    draft.pay(seat, deal.before.cash - state.players[seat].cash, facts.ByTakeBack())
    draft.update(seat, fees_paid=deal.before.fees_paid, last_deal=deal.before.last_deal)


def sale_target(state: State, seat: int) -> int:
    """What a forced sale must raise. A seat with less sells all that it has."""
    return min(state.edition.forced_sale, state.worth(seat) - state.players[seat].cash)


def liquidate(draft: KabuDraft, sale: Liquidate) -> None:
    state, seat = draft.state, sale.seat
    lots = [(state.edition.stock(id), shares) for id, shares in sale.shares.items()]
    for stock, shares in lots:
        if shares <= 0:
            raise Refusal("kabu.refuse.no_shares")
        _check_held(state, seat, stock, shares)
    total = sum(shares * state.price(stock) for stock, shares in lots)
    if total < sale_target(state, seat):
        raise Refusal("kabu.refuse.sale", seat=seat, total=total, needed=state.edition.forced_sale)
    sold = tuple(facts.Lot(stock.name, shares) for stock, shares in lots)
    draft.note(facts.Liquidated(seat, sold, total), owner=seat)
    for stock, shares in lots:
        draft.add_shares(seat, stock, -shares, facts.ByForcedSale())
    draft.pay(seat, total, facts.ByForcedSale())
    if state.options.forced_sale_fee:
        for stock, _ in lots:
            draft.pay(seat, -min(state.edition.fee, draft.state.players[seat].cash), facts.Fee(stock.name))


def _check_held(state: State, seat: int, stock: Stock, shares: int) -> None:
    held = state.players[seat].holding(stock).shares
    if shares > held:
        raise Refusal("kabu.refuse.held", seat=seat, stock=stock.name, shares=shares, held=held)
