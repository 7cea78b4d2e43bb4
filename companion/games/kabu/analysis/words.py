"""Kabu Game's decisions and awards, in the game's own numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from companion.analysis.part import Contest, Plan, Situation
from companion.core import Entry, Fact, Message
from companion.games.kabu.rules import facts, market
from companion.games.kabu.rules.actions import Done
from companion.games.kabu.rules.edition import Effect, Misorder, Payoff, SuddenDeath
from companion.games.kabu.rules.state import State

MOST_NAMED = 3  # trades in one sentence


def _traded(situation: Situation[State], plan: Plan) -> State:
    """Before Done, which may pass the turn and forget the fees."""
    return situation.after(tuple(action for action in plan if not isinstance(action, Done)))


def describe(situation: Situation[State], plan: Plan) -> Message:
    state, seat = situation.state, situation.seat
    before, after = state.players[seat], _traded(situation, plan).players[seat]
    changes = [
        (each, after.holding(each).shares - before.holding(each).shares) for each in state.edition.stocks
    ]
    trades = [
        Message(
            "kabu.analysis.buy" if shares > 0 else "kabu.analysis.sell",
            {"stock": stock.name, "shares": abs(shares), "price": state.price(stock)},
        )
        for stock, shares in sorted(changes, key=lambda change: change[1] > 0)
        if shares
    ]
    if len(trades) > MOST_NAMED or len(after.fees_paid) > len(trades):
        return Message("kabu.analysis.many", {"count": max(len(trades), len(after.fees_paid))})
    if trades:
        return Message("analysis.plan", {"actions": trades})
    return Message("kabu.analysis.hold" if before.holdings else "kabu.analysis.cash", {"cash": before.cash})


def explain(situation: Situation[State], better: Plan) -> Message | None:
    """The first fact that tells the two plans apart."""
    state, edition = situation.state, situation.state.edition
    played, other = (_traded(situation, plan).players[situation.seat] for plan in (situation.played, better))
    if len(played.fees_paid) > len(other.fees_paid) + 1 and edition.fee:
        return Message("kabu.analysis.why.fees", {"fees": len(played.fees_paid) * edition.fee})
    more = {each.id: played.holding(each).shares - other.holding(each).shares for each in edition.stocks}
    for stock in sorted(edition.stocks, key=lambda each: -abs(more[each.id]) * state.price(each)):
        markers, shares = state.market[stock.id], played.holding(stock).shares
        values = {"stock": stock.name, "shares": shares, "price": state.price(stock)}
        values |= {"fair": edition.yen(stock, markers.fair), "safe": edition.misorder_shares - 1}
        if more[stock.id] > 0:
            if market.in_sudden_death_gap(edition, state.options, stock, markers) and _may_come(
                state, SuddenDeath()
            ):
                return Message("kabu.analysis.why.sudden_death", values)
            if other.holding(stock).shares == edition.misorder_shares - 1 and _may_come(state, Misorder()):
                return Message("kabu.analysis.why.misorder", values)
            if markers.price > markers.fair:
                return Message("kabu.analysis.why.dear", values)
        elif more[stock.id] < 0 and markers.price < markers.fair:
            return Message("kabu.analysis.why.cheap", values)
    if played.cash > max(edition.payoff_cap, other.cash) and _may_come(state, Payoff()):
        return Message("kabu.analysis.why.payoff", {"cash": played.cash, "cap": edition.payoff_cap})
    return None


def _may_come(state: State, effect: Effect) -> bool:
    in_deck = any(effect in state.edition.event(id).effects for id in state.deck)
    return in_deck or any(effect in tile.effects for tile in state.edition.tiles)


def amount(yen: float) -> Message:
    """To two figures: it is an estimate."""
    return Message("kabu.analysis.yen", {"yen": round(round(yen), 2 - len(str(round(yen))))})


def contests(ledger: Sequence[Entry], end: State) -> Iterator[Contest]:
    def totals(figure: str, why: type[Fact], sign: int) -> Counter[int]:
        found = Counter[int]()
        for each in ledger:
            if each.figure and each.figure.name == figure and isinstance(each.fact, why):
                found[each.figure.seat or 0] += max(0, sign * each.delta)
        return +found

    yield _contest("dividends", totals("cash", facts.Dividend, 1))
    yield _contest("survivor", totals("shares", facts.ByBankruptcy, -1))
    yield _contest("giver", totals("shares", facts.ByMisorder, -1))
    yield _contest("fees", totals("cash", facts.Fee, -1))
    yield _contest("buyer", totals("shares", facts.Purchase, 1))


def _contest(name: str, values: Mapping[int, int]) -> Contest:
    return Contest(f"kabu.analysis.award.{name}.title", f"kabu.analysis.award.{name}.reason", values)
