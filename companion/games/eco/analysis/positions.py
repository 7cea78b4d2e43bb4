"""What counts in a position of Eco Crazy, and what else a seat could have done there."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import median_low

from msgspec.structs import replace

from companion.analysis.part import Plan, Situation
from companion.core import Action
from companion.games.eco.rules import view
from companion.games.eco.rules.actions import Bid, Bond, Pass, Place
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.state import State

BID_STEPS = 8  # from nothing to all of the seat's money


def opens_round(state: State) -> bool:
    return state.phase == "fund"


def left(state: State) -> float:
    return (state.rounds - state.round + 1) / state.rounds


def score(state: State, seat: int) -> float:
    return state.players[seat].score


def assets(state: State, seat: int) -> Sequence[float]:
    player = state.players[seat]
    # Money counts by whom it can outbid, above all in the last round.
    outbids = sum(
        (player.money - rival.money) / (abs(player.money - rival.money) + 2) for rival in state.players
    )
    cards = sum(map(len, player.bases.values()))
    return player.money, sqrt(player.money), outbids, player.income, player.bad > 0, cards


def alternatives(situation: Situation[State]) -> Iterator[Plan]:
    state, seat = situation.state, situation.seat
    if state.phase == "bid":
        money = state.players[seat].money
        yield from ((Bid(seat, money * step // BID_STEPS),) for step in range(BID_STEPS + 1))
    else:
        choices = list(view.choices(state))
        yield from ((each,) for each in choices if each != Pass(seat) or len(choices) == 1)


def uncover(state: State, later: Sequence[Action]) -> State:
    """Only the cards that were taken are known to have been there. The decks count as whole."""
    if state.options.track_cards:
        return state
    state = replace(state, options=replace(state.options, track_cards=True))
    if not later and not state.ranks:
        return state if state.phase == "over" else replace(state, phase="fund", virtual_bid=None)
    placed = [action.card for action in later if isinstance(action, Place)]
    unknown = max(placed, default=median_low(state.eco_deck))
    offer = (*placed, *[unknown] * OFFER_SIZE)[: max(0, OFFER_SIZE - state.acted)]
    return replace(state, offer=offer, fund=tuple(each.card for each in later if isinstance(each, Bond)))
