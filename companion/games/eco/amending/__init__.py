"""What an amendment needs to know of Eco Crazy."""

from collections import Counter
from typing import TypeVar

from msgspec.structs import replace

from companion.core import Action, Fact, Figure, Message
from companion.core.amending import Amending, Line
from companion.games.eco.rules import facts
from companion.games.eco.rules.actions import Bid, Bond, EcoAction, Pass, Place, Promote
from companion.games.eco.rules.state import State
from companion.games.eco.rules.view import best_promotion

C = TypeVar("C")
CAPTIONS: dict[type[Fact], str] = {
    facts.FundDealt: "eco.amend.fund",
    facts.Offered: "eco.amend.offer",
    facts.BidOpenly: "eco.amend.open_bid",
    facts.Placed: "eco.amend.place",
    facts.TookBond: "eco.amend.take_bond",
    facts.Promoted: "eco.amend.promote",
    facts.Passed: "eco.action.pass",
}


def _sheet(state: State) -> dict[Figure, Line]:
    sheet = {}
    for seat, player in enumerate(state.players):
        for name, sign in (("money", 1), ("ep", 1), ("bad", -1)):
            value = getattr(player, name)
            sheet[Figure(name, seat)] = Line(Message(f"eco.short.{name}"), value, sign * value)
        for base, cards in player.bases.items():
            stack = Message("eco.amend.stack", {"cards": cards}) if cards else None
            label = Message("eco.amend.base", {"base": base})
            sheet[Figure("stack", seat, base)] = Line(label, stack or Message("eco.fix.empty"))
    return sheet


def _nearest(was: State, state: State, action: EcoAction) -> Action | None:
    match action:
        case Bid(seat):
            return replace(action, amount=state.players[seat].money)
        case Place():
            card = _in_its_place(was.offer, state.offer)
            return replace(action, card=card) if card else None
        case Bond():
            bond = _in_its_place(was.fund, state.fund)
            return replace(action, card=bond) if bond else None
        case Promote(seat):
            bases = best_promotion(state, seat)
            return replace(action, bases=bases) if bases else None
    return None


def _in_its_place(was: tuple[C, ...], now: tuple[C, ...]) -> C | None:
    """The card that a player must have taken: the only one, or the only one that differs."""
    new = set(now) if len(set(now)) == 1 else set(Counter(now) - Counter(was))
    return new.pop() if len(new) == 1 else None


PART = Amending(
    sheet=_sheet,
    nearest=_nearest,
    struck=lambda action: Pass(action.seat) if isinstance(action, Bond | Promote) else None,
    seat_figures=("start",),
    captions=CAPTIONS,
    period=lambda number: Message("eco.amend.period", {"number": number}),
)
