"""Bidding by feel: how the easy player does it, and what the hard one expects of a rival who does."""

from collections.abc import Sequence

from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.state import State

CASUAL_SHARE = (0.25, 0.75)  # of its money, for an average offer
WILD = 0.07  # how often such a rival bids just anything


def appeal(edition: Edition, offer: Sequence[int]) -> float:
    """What the offer would score, as a multiple of what an average one does."""
    base = max(edition.bases)
    return (base + sum(offer) / len(offer)) / (base + edition.mean_card) if offer else 1


def casual_range(edition: Edition, offer: Sequence[int], money: int) -> range:
    least, most = (min(money, round(money * (share * appeal(edition, offer)))) for share in CASUAL_SHARE)
    return range(least, most + 1)


def casual_bids(state: State, seat: int, bids: Sequence[int]) -> list[float]:
    """The chance of each bid that the seat can pay, if it bids by feel."""
    money = state.players[seat].money
    last = state.round == state.rounds
    usual = range(money, money + 1) if last else casual_range(state.edition, state.offer, money)
    inside = (1 - WILD) / (usual.stop - usual.start)
    return [WILD / (money + 1) + inside * (bid in usual) for bid in bids if bid <= money]
