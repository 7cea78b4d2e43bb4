"""Eco Crazy's decisions and awards, in the game's own numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from companion.analysis.part import Contest, Plan, Situation
from companion.core import Entry, Message, facts_of
from companion.games.eco.rules import facts, rounds
from companion.games.eco.rules.actions import Bid, Bond, Place, Promote
from companion.games.eco.rules.state import VIRTUAL, State


def describe(situation: Situation[State], plan: Plan) -> Message:
    state = situation.state
    match action := plan[0]:
        case Bid(_, amount):
            return Message("eco.analysis.bid", {"amount": amount})
        case Place(_, card, base):
            return Message("eco.analysis.place", {"card": card, "base": base, "ep": card + base})
        case Bond(_, kind):
            name = state.edition.card_name(kind)
            gains = _gains(state, action)
            return Message(
                "eco.analysis.bond" if gains else "eco.analysis.bond_only", {"bond": name, "gains": gains}
            )
        case Promote():
            return Message("eco.analysis.promote", {"gains": _gains(state, action)})
    return Message("eco.analysis.pass")


def _gains(state: State, action: Bond | Promote) -> list[Message]:
    return [
        Message(
            f"eco.story.gain.{each.figure.name}",
            {"delta": each.delta, "before": each.before, "after": each.after},
        )
        for each in rounds.act(state, action).entries
        if each.figure
    ]


def explain(situation: Situation[State], better: Plan) -> Message | None:
    state, player = situation.state, situation.state.players[situation.seat]
    left = state.rounds - state.round
    match situation.played[0], better[0]:
        case Bid(_, amount), Bid(_, other) if amount > other and left:
            return Message("eco.analysis.why.spent", {"money": player.money - amount, "count": left})
        case Bid(_, amount), Bid(_, other) if amount < other:
            key = "eco.analysis.why.kept" if left else "eco.analysis.why.last"
            return Message(key, {"money": player.money, "card": max(state.offer)})
        case Place(_, _, base), Place(_, _, other) if left and base != other and not player.bases[base]:
            if base > other or player.bases[other]:
                return Message("eco.analysis.why.income", {"base": base, "count": left})
    return None


def contests(ledger: Sequence[Entry], end: State) -> Iterator[Contest]:
    bids = [bid for each in facts_of(ledger, facts.Revealed) for bid in each.results if bid.seat != VIRTUAL]
    rising = sorted(bids, key=lambda bid: bid.amount)
    yield _contest("bidder", {bid.seat: bid.amount for bid in rising if bid.amount})
    yield _contest("bargain", {bid.seat: -bid.amount for bid in rising[::-1] if bid.rank == 1})
    yield _contest("cards", Counter(each.seat for each in facts_of(ledger, facts.Placed)))
    yield _contest("bonds", Counter(each.seat for each in facts_of(ledger, facts.TookBond)))
    yield _contest("clean", {seat: 1 for seat, each in enumerate(end.players) if not each.bad})
    yield _contest("saver", {seat: p.money for seat, p in enumerate(end.players) if p.money})


def _contest(name: str, values: Mapping[int, int]) -> Contest:
    return Contest(f"eco.analysis.award.{name}.title", f"eco.analysis.award.{name}.reason", values)
