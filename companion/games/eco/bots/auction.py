"""How the hard player bids. A bid that rivals can foresee is beaten by one coin, so it mixes several.

It finds the mix by regret matching: again and again, each seat leans towards the bids that would have done
better against the others, until nobody could gain much by changing. A rival whose first bids were not among
those is expected to bid by feel. All of this is public, so one rehearsal serves the whole table.
"""

from collections.abc import Container, Mapping
from itertools import accumulate, pairwise
from operator import add, mul

from companion.core.memo import memo
from companion.games.eco.bots.appraisal import Appraisal
from companion.games.eco.bots.habits import casual_bids
from companion.games.eco.rules.actions import Bid
from companion.games.eco.rules.state import VIRTUAL, State

Row = list[float]  # a number for each of an auction's `bids`, or for those that one seat can pay

MOST_BIDS = 40  # that are weighed; a fortune is tried in steps
REHEARSALS = 48
SLIP = 0.03  # how often a calculating rival still does
TELLING_ROUNDS = 4  # whose bids are studied: each takes a rehearsal of its own
SETTLED = 0.02  # points: when the whole table could gain no more than this, the rehearsal ends
RARE = 0.01  # a bid that is less likely than this is never made


class Auction:
    """What each bid should bring each seat, given how the others are expected to bid."""

    def __init__(self, state: State) -> None:
        purses, self._ties = [player.money for player in state.players], state.tie_order
        steps = range(0, max(purses), max(purses) // MOST_BIDS + 1)
        self.bids = sorted({*steps, *purses, state.virtual_bid or 0})
        self._state = state
        self._results: dict[int, list[Row]] = {}  # by seat and rank
        self._below: dict[int, Row] = {}  # each bidder's chance of bidding less than each bid
        if state.has_virtual:
            self.expect(VIRTUAL, [bid == state.virtual_bid for bid in self.bids])

    def expect(self, seat: int, chances: Row) -> None:
        self._below[seat] = [0, *accumulate(chances)] + [1] * (len(self.bids) - len(chances))

    def worth(self, seat: int) -> Row:
        if seat not in self._results:
            result = Appraisal(self._state, seat).result
            bids = [bid for bid in self.bids if bid <= self._state.players[seat].money]
            self._results[seat] = [[result(rank, bid) for bid in bids] for rank in range(len(self._ties))]
        return self._mean(seat, self._results[seat])

    def chance(self, bid: Bid, ranks: Container[int]) -> float:
        """That it ends at one of these ranks, counted from 0."""
        hits: list[Row] = [[rank in ranks] * len(self.bids) for rank in range(len(self._ties))]
        return self._mean(bid.seat, hits)[self.bids.index(bid.amount)]

    def _mean(self, seat: int, by_rank: list[Row]) -> Row:
        """Each rival in turn is either beaten, or moves the bid down a rank."""
        for rival, below in self._below.items():
            if rival != seat:
                beaten = below[1:] if self._ties.index(seat) < self._ties.index(rival) else below
                by_rank = [
                    [down + (up - down) * p for up, down, p in zip(higher, lower, beaten, strict=False)]
                    for higher, lower in pairwise(by_rank)
                ]
        return by_rank[0]


class Rehearsal(Auction):
    def __init__(self, state: State, prior: float) -> None:
        super().__init__(state)
        self._bidders = [
            _Bidder(_shares(casual_bids(state, seat, self.bids)), habit)
            for seat, habit in enumerate(_habits(state, prior))
        ]
        for seat, bidder in enumerate(self._bidders):
            self.expect(seat, bidder.expected(bidder.latest))
        for turn in range(1, REHEARSALS + 1):
            regret = 0.0
            for seat, bidder in enumerate(self._bidders):
                regret += bidder.learn(self.worth(seat), weight=turn**2)  # the first tries are poor
                self.expect(seat, bidder.expected(bidder.latest))
            if regret < SETTLED:
                for bidder in self._bidders:
                    bidder.total = bidder.latest
                break
        for seat, bidder in enumerate(self._bidders):
            self.expect(seat, bidder.expected(_shares(bidder.total)))

    def mix(self, seat: int) -> Mapping[int, float]:
        """The seat's bids, each with its weight."""
        weights = _shares(self._bidders[seat].total)
        least = min(RARE, max(weights))
        return {bid: share for bid, share in zip(self.bids, weights, strict=False) if share >= least}

    def habit_after(self, state: State, bid: Bid) -> float:
        """The chance that the seat bids by feel, now that it has made this bid."""
        [by_feel], habit = casual_bids(state, bid.seat, [bid.amount]), self._bidders[bid.seat].habit
        calculated = SLIP * by_feel + (1 - SLIP) * self.mix(bid.seat).get(bid.amount, 0)
        return habit * by_feel / (habit * by_feel + (1 - habit) * calculated)


def _habits(state: State, prior: float) -> list[float]:
    past = state.last_auction
    while past and past.round > TELLING_ROUNDS:
        past = past.last_auction
    if not past:
        return [prior] * len(state.players)
    return [rehearse(past, prior).habit_after(past, bid) for _, bid in sorted(past.bids.items())]


class _Bidder:
    def __init__(self, casual: Row, habit: float) -> None:
        self.latest = self._casual = casual
        self.habit = habit  # the chance that it bids by feel
        self.total = self._regrets = [0.0] * len(self.latest)

    def expected(self, mix: Row) -> Row:
        """By the others."""
        return [best + (casual - best) * self.habit for casual, best in zip(self._casual, mix, strict=True)]

    def learn(self, worth: Row, weight: int) -> float:
        """Returns what the best bid would have gained. Counting the newest regrets twice settles sooner."""
        mean = sum(map(mul, worth, self.latest))
        gains = [each - mean for each in worth]
        self._regrets = [each if each > 0 else 0.0 for each in map(add, self._regrets, gains)]
        hopes = [each if each > 0 else 0.0 for each in map(add, self._regrets, gains)]
        if any(hopes):
            self.latest = _shares(hopes)
        self.total = [old + weight * now for old, now in zip(self.total, self.latest, strict=True)]
        return max(gains)


def _shares(weights: Row) -> Row:
    total = sum(weights)
    return [weight / total for weight in weights]


def _position(state: State, prior: float) -> tuple[object, ...]:
    cards = (state.fund, state.offer, state.eco_deck)
    auction = (state.round, state.start, state.virtual_bid, state.last_auction)
    return (state.edition, state.options, state.players, *cards, *auction, prior)


@memo(_position, size=64)
def rehearse(state: State, prior: float) -> Rehearsal:
    """`prior` is the chance that a seat bids by feel, before it has bid at all."""
    return Rehearsal(state, prior)
