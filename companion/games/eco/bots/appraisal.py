"""What each choice in Eco Crazy brings a seat, and what that is worth in points at the end."""

from functools import cached_property
from math import exp
from statistics import fmean

from msgspec import Struct

from companion.autoplay.observation import Observation
from companion.core import Action
from companion.games.eco.rules import effects, rounds
from companion.games.eco.rules.actions import Bond, EcoAction, Place, Promote
from companion.games.eco.rules.bonds import BondKind
from companion.games.eco.rules.edition import OFFER_SIZE, Edition
from companion.games.eco.rules.state import Options, State

Seen = Observation[EcoAction, State, Edition, Options]

THRIFT = 1.5  # a seat's first coin, against the table's average one
ENDGAME = 2.2  # how much dearer money is with one round left, when the largest purse takes the best card
PATIENCE = 0.65  # a coin of future income, against one in hand
STAIN = 0.1  # the chance, each round, of more bad reputation, which is dearer for a seat that has some
BONDS_TAKEN = 2  # in a usual round
STACKED = 0.05  # points a round for a card that could be promoted
PARDON_PURSE = 16  # the money at the end that is the most about two times in three


class Gain(Struct, frozen=True, gc=False):
    ep: float = 0
    money: int = 0
    bad: int = 0
    income: int = 0
    cards: int = 0


NOTHING = Gain()


class Appraisal:
    """One seat's reckoning, at one moment."""

    def __init__(self, state: State, seat: int) -> None:
        self.state, self.seat, self.edition = state, seat, state.edition
        self.me = state.players[seat]

    def gain(self, action: Action) -> Gain:
        if isinstance(action, Place):
            return self.placing(action.card, action.base)
        if isinstance(action, Bond):
            return self.bond(action.card, self.state.bid_of(self.seat))
        if isinstance(action, Promote):
            return Gain(ep=sum(len(self.me.bases[base]) for base in action.bases))
        return NOTHING

    def placing(self, card: float, base: int) -> Gain:
        stack = self.me.bases[base]
        lost = 0 if card in stack else len(stack)
        return Gain(ep=base + card, income=0 if stack else -base, cards=1 - lost)

    @cached_property
    def placings(self) -> list[list[Gain]]:
        """What 1st could do with the higher card, and 2nd with the other."""
        offer = self.state.offer or [self._usual_card] * OFFER_SIZE
        return [[self.placing(card, base) for base in self.me.bases] for card in sorted(offer, reverse=True)]

    def bond(self, kind: BondKind, bid: int, shame: int = 0) -> Gain:
        return Gain(**effects.gains(self.edition, kind, self._taker(bid, shame)))

    def result(self, rank: int, bid: int) -> float:
        """The points of a rank, counted from 0, if those above it take what this seat likes best."""
        paid = Gain(money=-bid, bad=self.shame(rank))
        if rank < OFFER_SIZE:
            return max([self.points(paid, gain) for gain in self.placings[rank]])
        taker = self._taker(bid, paid.bad)
        fund = self.state.fund or tuple(
            dict.fromkeys(self.edition.bond_deck)
        )  # untracked, any could be there
        points = {
            kind: self.points(paid, self.bond(kind, bid, paid.bad))
            for kind in set(fund)
            if effects.price(self.edition, kind, taker) <= self.me.money - bid
        }
        left = sorted([points[kind] for kind in fund if kind in points], reverse=True)[rank - OFFER_SIZE :]
        return max([self.points(paid, self.promotion(bid)), *left[:1]])

    def _taker(self, bid: int, shame: int = 0) -> effects.Taker:
        return effects.Taker(self.state.round, bid, self.me.bad + shame, self.me.bases)

    def promotion(self, bid: int) -> Gain:
        return Gain(ep=max(cards for cards in self._promotable if cards * self.edition.promotion_bid <= bid))

    def shame(self, rank: int) -> int:
        """The bad reputation that comes with a rank, counted from 0."""
        shamed = rounds.is_shamed(self.state.options, rank, len(self.state.players) + self.state.has_virtual)
        return self.edition.shame(self.me.bad) if shamed else 0

    @cached_property
    def rounds_left(self) -> int:
        return self.state.rounds - self.state.round

    def points(self, gain: Gain, also: Gain = NOTHING) -> float:
        """Only differences mean anything: what no choice can change is left out."""
        me, left, edition = self.me, self.rounds_left, self.edition
        bad = me.bad + gain.bad + also.bad
        money, income = me.money + gain.money + also.money, me.income + gain.income + also.income
        later = self._buys(money + PATIENCE * left * income) if left else self._pardon(money + income, bad)
        dearer = edition.shame_penalty * (edition.shame(bad) - edition.first_shame)
        lasting = STACKED * (gain.cards + also.cards) - STAIN * dearer
        return gain.ep + also.ep - edition.shame_penalty * bad + left * lasting + later

    def _buys(self, budget: float) -> float:
        """The points that a budget should win. Each coin adds less: a round has one card for a seat."""
        most = self.rounds_left * self._prize
        return (1 + ENDGAME / self.rounds_left) * most * (1 - exp(-THRIFT * self._going_rate * budget / most))

    def _pardon(self, money: int, bad: int) -> float:
        """The richest lose some bad reputation at the end, which is all that the last coins are good for."""
        return self.edition.shame_penalty * min(bad, self.edition.pardon) * (1 - exp(-money / PARDON_PURSE))

    @cached_property
    def _going_rate(self) -> float:
        """The points still to be auctioned, for each coin that the table will have to bid."""
        edition, players = self.edition, self.state.players
        paid = {kind.id: max(0, self.bond(kind.id, bid=0).money) for kind in edition.kinds_in_deck}
        bonds = min(BONDS_TAKEN, edition.fund_size) * fmean([paid[kind] for kind in edition.bond_deck])
        # Until the ranks are known, the bids are still in the players' hands.
        money = sum(player.money for player in players) + sum(bid.amount for bid in self.state.bids.values())
        money_to_come = self.rounds_left * (bonds + sum(player.income for player in players))
        return OFFER_SIZE * (self.rounds_left + 1) * self._prize / max(1, money + money_to_come)

    @cached_property
    def _prize(self) -> float:
        return max(self.edition.bases) + self._usual_card

    @cached_property
    def _usual_card(self) -> float:
        return fmean(self.state.eco_deck or self.edition.eco_deck)

    @cached_property
    def _promotable(self) -> set[int]:
        """Every number of cards that some choice of bases holds."""
        totals = {0}
        for stack in self.me.bases.values():
            totals |= {total + len(stack) for total in totals}
        return totals
