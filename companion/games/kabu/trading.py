"""Buying, selling and the forced sale."""

from msgspec import Struct

from companion.games.base import Message, Refusal
from companion.games.kabu.actions import Liquidate, Trade
from companion.games.kabu.edition import Stock
from companion.games.kabu.state import Deal, KabuDraft, State

FEE = 1_000
SALE_TARGET = 30_000


class Quote(Struct, frozen=True):
    """The terms on which a seat can trade a stock now."""

    fee: int
    most: int  # shares that it can buy


def quote(state: State, seat: int, stock: Stock) -> Quote:
    fee = 0 if stock.id in state.players[seat].fees_paid else FEE
    return Quote(fee, max(0, state.players[seat].cash - fee) // state.price(stock))


def trade(draft: KabuDraft, order: Trade) -> None:
    state, seat, shares = draft.state, order.seat, order.shares
    player, stock = state.players[seat], state.edition.stock(order.stock)
    fee, price = quote(state, seat, stock).fee, state.price(stock)
    if shares == 0:
        raise Refusal("kabu.refuse.no_shares")
    _check_held(state, seat, stock, -shares)
    if shares * price + fee > player.cash:
        raise Refusal("kabu.refuse.cash", seat=seat, cost=shares * price + fee, cash=player.cash)
    side = "buy" if shares > 0 else "sell"
    draft.note(f"kabu.{side}", owner=seat, seat=seat, stock=stock.name, shares=abs(shares), price=price)
    draft.add_shares(seat, stock, shares, f"kabu.why.{side}", each=price)
    draft.pay(seat, -shares * price, f"kabu.why.{side}")
    draft.pay(seat, -fee, "kabu.why.fee", stock=stock.name)
    draft.update(seat, fees_paid=player.fees_paid | {stock.id}, last_deal=Deal(order, player))


def take_back(draft: KabuDraft, seat: int) -> None:
    state, deal = draft.state, draft.state.players[seat].last_deal
    if deal is None:
        raise Refusal("kabu.refuse.take_back", seat=seat)
    stock = state.edition.stock(deal.trade.stock)
    draft.note("kabu.take_back", owner=seat, seat=seat, stock=stock.name)
    draft.hold(seat, stock, deal.before.holding(stock), "kabu.why.take_back")
    draft.pay(seat, deal.before.cash - state.players[seat].cash, "kabu.why.take_back")
    draft.update(seat, fees_paid=deal.before.fees_paid, last_deal=deal.before.last_deal)


def sale_target(state: State, seat: int) -> int:
    """What a forced sale must raise: ¥30,000, or all that the seat has."""
    return min(SALE_TARGET, state.worth(seat) - state.players[seat].cash)


def liquidate(draft: KabuDraft, sale: Liquidate) -> None:
    state, seat = draft.state, sale.seat
    lots = [(state.edition.stock(id), shares) for id, shares in sale.shares.items()]
    for stock, shares in lots:
        if shares <= 0:
            raise Refusal("kabu.refuse.no_shares")
        _check_held(state, seat, stock, shares)
    total = sum(shares * state.price(stock) for stock, shares in lots)
    if total < sale_target(state, seat):
        raise Refusal("kabu.refuse.sale", seat=seat, total=total, needed=SALE_TARGET)
    sold = [Message("kabu.lot", {"stock": stock.name, "shares": shares}) for stock, shares in lots]
    draft.note("kabu.liquidate", owner=seat, seat=seat, lots=sold, total=total)
    for stock, shares in lots:
        draft.add_shares(seat, stock, -shares, "kabu.why.forced")
    draft.pay(seat, total, "kabu.why.forced")
    if state.options.forced_sale_fee:
        for stock, _ in lots:
            draft.pay(seat, -min(FEE, draft.state.players[seat].cash), "kabu.why.fee", stock=stock.name)


def _check_held(state: State, seat: int, stock: Stock, shares: int) -> None:
    held = state.players[seat].holding(stock).shares
    if shares > held:
        raise Refusal("kabu.refuse.held", seat=seat, stock=stock.name, shares=shares, held=held)
