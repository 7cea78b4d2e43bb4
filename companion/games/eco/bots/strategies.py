"""Three ways to play Eco Crazy. None reads another player's bid, even one that is already open."""

from collections.abc import Iterator
from random import Random

from companion.core import Action
from companion.games.eco.bots.appraisal import Appraisal, Gain, Seen
from companion.games.eco.rules.actions import Bid
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.state import VIRTUAL
from companion.games.eco.rules.view import choices

CASUAL_SHARE = (0.25, 0.75)  # of its money, for an average offer
CASUAL_MONEY = 0.25  # in points

MOST_BIDS = 60  # that are weighed; a fortune is tried in steps
WILD = 0.6  # how often a rival is expected to bid just anything
USUAL_SHARE = 0.5  # of a rival's money, with many rounds to go
USUAL_SPREAD = 0.5  # either side of its usual bid
WHIM = 0.2  # points of noise, so that people cannot learn to bid one more


def random(seen: Seen, rng: Random) -> Action:
    """Any kind of action, and then any action of that kind."""
    if seen.state.phase == "bid":
        return Bid(seen.seat, rng.randint(0, seen.state.players[seen.seat].money))
    legal = list(choices(seen.state))
    kind = rng.choice(sorted({action.kind for action in legal}))
    return rng.choice([action for action in legal if action.kind == kind])


def easy(seen: Seen, rng: Random) -> Action:
    """Bids by feel and takes what pays most now, with no thought for income or for rivals."""
    state = seen.state
    last_round = state.round == state.rounds
    if state.phase == "bid":
        money = state.players[seen.seat].money
        share = 1 if last_round else rng.uniform(*CASUAL_SHARE) * _appeal(seen)
        return Bid(seen.seat, min(money, round(money * share)))
    appraisal, penalty = Appraisal(seen), seen.setup.edition.shame_penalty

    def face_value(action: Action) -> float:
        gain = appraisal.gain(action)
        return gain.ep - penalty * gain.bad + (0 if last_round else CASUAL_MONEY * gain.money)

    return max(choices(state), key=face_value)


def hard(seen: Seen, rng: Random) -> Action:
    """Puts a price in points on money and income, and makes the bid with the best expected result."""
    state = seen.state
    appraisal = Appraisal(seen)
    if state.phase != "bid":
        return max(choices(state), key=lambda action: appraisal.points(appraisal.gain(action)))

    def expected(bid: int) -> float:
        chances = enumerate(_rank_chances(seen, bid))
        return sum(chance * _result(appraisal, rank, bid) for rank, chance in chances if chance)

    money = state.players[seen.seat].money
    bids = [*range(0, money, money // MOST_BIDS + 1), money]
    return Bid(seen.seat, max(bids, key=lambda bid: expected(bid) + rng.uniform(0, WHIM)))


def _appeal(seen: Seen) -> float:
    """What the offer would score, as a multiple of what an average one does."""
    edition, offer = seen.setup.edition, seen.state.offer
    usual, base = edition.mean_card, max(edition.bases)
    return (base + sum(offer) / len(offer)) / (base + usual) if offer else 1


def _result(appraisal: Appraisal, rank: int, bid: int) -> float:
    """The points of a rank, counted from 0, if those above it take what this seat likes best."""
    paid = Gain(money=-bid, bad=appraisal.shame(rank))
    if rank < OFFER_SIZE:
        return max(appraisal.points(paid, gain) for gain in appraisal.placings[rank])
    kinds = appraisal.affordable(bid, paid.bad)
    fund = [appraisal.points(paid, appraisal.bond(kind, bid, paid.bad)) for kind in kinds]
    left = sorted(fund, reverse=True)[rank - OFFER_SIZE :]
    return max([appraisal.points(paid, appraisal.promotion(bid)), *left[:1]])


def _rank_chances(seen: Seen, bid: int) -> list[float]:
    """The chance that no rival ranks above the bid, that one does, and so on."""
    chances = [1.0]
    for above in _threats(seen, bid):
        chances = [
            same * (1 - above) + fewer * above
            for same, fewer in zip([*chances, 0], [0, *chances], strict=True)
        ]
    return chances


def _threats(seen: Seen, bid: int) -> Iterator[float]:
    """Each rival's chance of ranking above the bid."""
    state = seen.state
    ties = state.tie_order
    tie = ties.index(seen.seat)
    # Money is worth nothing at the end, so rivals part with more of it as that nears.
    share = USUAL_SHARE + (1 - USUAL_SHARE) / (state.rounds - state.round + 1) ** 2
    for seat, rival in enumerate(state.players):
        if seat != seen.seat:
            yield _bids_at_least(bid + (ties.index(seat) > tie), rival.money, share)
    if state.has_virtual:
        yield float((state.virtual_bid or 0) >= bid + (ties.index(VIRTUAL) > tie))


def _bids_at_least(needed: int, money: int, share: float) -> float:
    if not 0 < needed <= money:
        return float(needed <= 0)
    usual = share * money
    reasoned = 0.5 + (usual - needed + 0.5) / (2 * USUAL_SPREAD * usual)
    return WILD * (1 - needed / (money + 1)) + (1 - WILD) * min(1, max(0, reasoned))
