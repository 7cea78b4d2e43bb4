"""What a Kabu seat's holdings are worth once risk is counted, and the trade that improves them most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.autoplay.observation import Observation
from companion.games.kabu.bots.forecast import Forecast, forecast
from companion.games.kabu.rules.actions import KabuAction
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.rules.state import Options, State

Seen = Observation[KabuAction, State, Edition, Options]

CAUTION = 1.0  # the weight of variance against expected return, when level with the best rival
NERVE = 2.0  # the power by which a lead adds to that, and a deficit takes from it
GIFT = 2.0  # Fat Finger costs more than the shares: rivals get them
SHORTLIST = 3  # stocks that are considered for buying


class Plan(NamedTuple):
    cash: int
    shares: dict[str, int]
    trades: tuple[tuple[str, int], ...] = ()


class Portfolio:
    def __init__(self, seen: Seen) -> None:
        state, me = seen.state, seen.state.players[seen.seat]
        self.edition = seen.setup.edition
        self.safe_shares = self.edition.misorder_shares - 1
        self.ahead: Forecast = forecast(state)
        self.prices = {stock.id: state.price(stock) for stock in self.edition.stocks}
        self.worth = max(1, state.worth(seen.seat))
        self.now = Plan(me.cash, {id: holding.shares for id, holding in me.holdings.items()})
        # Only first place counts, so a leader protects its lead and the others gamble.
        rivals = [state.worth(seat) for seat in range(len(state.players)) if seat != seen.seat]
        best_rival = self.worth if seen.hidden else max(rivals)
        self.caution: float = CAUTION * (2 * self.worth / (self.worth + best_rival)) ** NERVE

    def best_plan(self, stocks: Sequence[str]) -> Plan:
        """At most a sale and then a purchase, among these stocks."""
        shortlist = sorted(stocks, key=self.ahead.returns.__getitem__)[-SHORTLIST:]
        starts = [self.now, *self._sales(stocks)]
        plans = [*starts, *(plan for start in starts for plan in self._purchases(start, shortlist))]
        return max(plans, key=self._merit)

    def _sales(self, stocks: Sequence[str]) -> Iterator[Plan]:
        for id, held in self.now.shares.items():
            for kept in dict.fromkeys((0, self.safe_shares, held // 2)):
                if (
                    id in stocks
                    and kept < held
                    and (plan := self._after(self.now, id, kept - held)).cash >= 0
                ):
                    yield plan

    def _purchases(self, start: Plan, stocks: Sequence[str]) -> Iterator[Plan]:
        for id in stocks:
            held = start.shares.get(id, 0)
            if held == self.now.shares.get(id, 0):
                most = (start.cash - self.edition.fee) // self.prices[id]
                for shares in dict.fromkeys((most, most // 2, self.safe_shares - held)):
                    if 0 < shares <= most:
                        yield self._after(start, id, shares)

    def _after(self, plan: Plan, id: str, shares: int) -> Plan:
        return Plan(
            plan.cash - shares * self.prices[id] - self.edition.fee,
            {**plan.shares, id: plan.shares.get(id, 0) + shares},
            (*plan.trades, (id, shares)),
        )

    def _merit(self, plan: Plan) -> float:
        """The expected worth after the next roll, less a charge for its variance, with today's as 1."""
        ahead, worth = self.ahead, self.worth
        capped = max(0, plan.cash - self.edition.payoff_cap) / worth
        mean = plan.cash / worth - ahead.payoff * capped
        variance = ahead.payoff * capped**2
        exposed = 0.0
        for id, shares in plan.shares.items():
            stake = shares * self.prices[id] / worth
            mean += stake * ahead.returns[id]
            variance += stake**2 * ahead.variances[id]
            exposed += GIFT * stake * (shares > self.safe_shares)
        return mean - ahead.misorder * exposed - self.caution * (variance + ahead.misorder * exposed**2)
