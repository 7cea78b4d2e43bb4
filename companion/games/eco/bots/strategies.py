"""Ways to play Eco Crazy. None reads another player's bid, even one that is already open."""

from collections.abc import Callable
from random import Random

from companion.autoplay.bots import Bot
from companion.core import Action
from companion.games.eco.bots.appraisal import Appraisal, Seen
from companion.games.eco.bots.auction import rehearse
from companion.games.eco.bots.habits import CASUAL_SHARE, appeal
from companion.games.eco.rules.actions import Bid
from companion.games.eco.rules.view import choices

CASUAL_MONEY = 0.25  # in points
# The chance that a rival bids by feel, before it has bid at all. Most do, but hard must also stand up to
# someone who studies it, which a hint need not.
PRIORS: dict[Bot, float] = {"hard": 0.02, "hint": 0.7}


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
    if state.phase == "bid":
        money = state.players[seen.seat].money
        share = (
            1
            if state.round == state.rounds
            else rng.uniform(*CASUAL_SHARE) * appeal(state.edition, state.offer)
        )
        return Bid(seen.seat, min(money, round(money * share)))
    return max(choices(state), key=valuer("easy", Appraisal(state, seen.seat)))


def hard(seen: Seen, rng: Random, prior: float = PRIORS["hard"]) -> Action:
    """Puts a price in points on money and income, and draws its bid from those that are hard to counter."""
    state = seen.state
    if state.phase == "bid":
        mix = rehearse(state, prior).mix(seen.seat)
        return Bid(seen.seat, rng.choices(list(mix), list(mix.values()))[0])
    return max(choices(state), key=valuer("hard", Appraisal(state, seen.seat)))


def hint(seen: Seen, rng: Random) -> Action:
    return hard(seen, rng, PRIORS["hint"])


def valuer(strength: Bot, appraisal: Appraisal) -> Callable[[Action], float]:
    """The points that a player of that strength sees in a card, a bond or a promotion."""
    if strength != "easy":
        return lambda action: appraisal.points(appraisal.gain(action))
    state = appraisal.state
    penalty, coin = state.edition.shame_penalty, 0 if state.round == state.rounds else CASUAL_MONEY

    def face_value(action: Action) -> float:
        gain = appraisal.gain(action)
        return gain.ep - penalty * gain.bad + coin * gain.money

    return face_value
