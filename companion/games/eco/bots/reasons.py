"""What the computer players weighed in a move of Eco Crazy, in words."""

from msgspec.structs import asdict

from companion.autoplay.bots import Bot, Reason
from companion.core import Action, Message
from companion.games.eco.bots.appraisal import Appraisal, Seen
from companion.games.eco.bots.auction import rehearse
from companion.games.eco.bots.habits import casual_range
from companion.games.eco.bots.strategies import CASUAL_MONEY, PRIORS, valuer
from companion.games.eco.rules.actions import Bid, Bond, Place, Promote
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.state import State
from companion.games.eco.rules.view import choices

EVEN = 50  # per cent
LEVEL = 0.05  # points that are not worth a mention


def explain(strength: Bot, seen: Seen, action: Action) -> Reason:
    if isinstance(action, Bid):
        why = (
            _casual_bid(seen.state, action)
            if strength == "easy"
            else _mixed_bid(strength, seen.state, action)
        )
    else:
        why = _choice(strength, seen, action)
    return Reason(_move(seen.state, action), why)


def _casual_bid(state: State, bid: Bid) -> list[Message]:
    if state.round == state.rounds:
        return [Message("eco.reason.last_round")]
    money = state.players[bid.seat].money
    usual = casual_range(state.edition, state.offer, money)
    values = {"money": money, "cards": state.offer, "least": usual[0], "most": usual[-1]}
    return [Message("eco.reason.by_feel", values)] if money else [Message("eco.reason.no_money")]


def _mixed_bid(strength: Bot, state: State, bid: Bid) -> list[Message]:
    if not (money := state.players[bid.seat].money):
        return [Message("eco.reason.no_money")]
    rehearsal, appraisal = rehearse(state, PRIORS[strength]), Appraisal(state, bid.seat)
    shamed = [rank for rank in range(len(state.tie_order)) if appraisal.shame(rank)]
    card, shame = (round(100 * rehearsal.chance(bid, ranks)) for ranks in (range(OFFER_SIZE), shamed))
    why = [Message("eco.reason.chances", {"card": card, "shame": shame})]
    if card < EVEN and bid.amount < money:
        why.insert(0, Message("eco.reason.too_dear"))
    if not appraisal.rounds_left:
        why.append(Message("eco.reason.last_round"))
    elif kept := money - bid.amount:
        why.append(Message("eco.reason.keeps", {"money": kept, "rounds": appraisal.rounds_left}))
    if len(mix := rehearsal.mix(bid.seat)) > 1:
        why.append(Message("eco.reason.mixed", {"count": len(mix), "least": min(mix), "most": max(mix)}))
    return why


def _choice(strength: Bot, seen: Seen, action: Action) -> list[Message]:
    state, appraisal = seen.state, Appraisal(seen.state, seen.seat)
    value = valuer(strength, appraisal)
    why = [Message("eco.reason.brings", {"gains": _gains(appraisal, action)})]
    if not (others := [other for other in choices(state) if other != action]):
        return [*why, Message("eco.reason.only")]
    second = max(others, key=value)
    lead = value(action) - value(second)
    values = {"move": _move(state, second), "gains": _gains(appraisal, second), "lead": f"{lead:.1f}"}
    why.append(Message("eco.reason.level" if lead < LEVEL else "eco.reason.second", values))
    if strength != "easy" and appraisal.rounds_left:
        why.append(Message("eco.reason.far_sighted", {"rounds": appraisal.rounds_left}))
    elif appraisal.rounds_left:
        why.append(Message("eco.reason.short_sighted", {"money": round(1 / CASUAL_MONEY)}))
    return why


def _gains(appraisal: Appraisal, action: Action) -> list[Message]:
    gain = asdict(appraisal.gain(action))
    figures = [name for name in ("ep", "money", "bad", "income") if gain[name]]
    found = [Message(f"eco.choice.{name}", {"delta": gain[name]}) for name in figures]
    return found or [Message("eco.reason.nothing")]


def _move(state: State, action: Action) -> Message:
    match action:
        case Bid(_, amount):
            return Message("eco.reason.move.bid", {"amount": amount})
        case Place(_, card, base):
            return Message("eco.reason.move.place", {"card": card, "base": base})
        case Bond(_, kind):
            return Message("eco.reason.move.bond", {"bond": state.edition.kinds[kind].name})
        case Promote(_, bases):
            return Message("eco.reason.move.promote", {"bases": bases})
    return Message("eco.choice.pass")
