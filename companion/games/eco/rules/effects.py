"""What a bond does to the player who takes it."""

from collections.abc import Mapping
from typing import assert_never

from msgspec import Struct

from companion.games.eco.rules.bonds import (
    BondKind,
    Counted,
    GainEp,
    GainMoney,
    LoseBad,
    Pay,
    Shame,
)
from companion.games.eco.rules.edition import Edition


class Taker(Struct, frozen=True):
    """The player just before they take the bond. Every effect counts from this, so their order is nothing."""

    round: int
    bid: int
    bad: int
    bases: Mapping[int, tuple[int, ...]]


def gains(edition: Edition, kind: BondKind, taker: Taker) -> dict[str, int]:
    """What the bond adds to each of the player's figures."""
    found: dict[str, int] = {}
    bad_left = taker.bad
    for effect in edition.effects[kind, taker.bad > 0]:
        match effect:
            case GainMoney():
                figure, amount = "money", _total(edition, effect, taker)
            case Pay():
                figure, amount = "money", -_total(edition, effect, taker)
            case GainEp():
                figure, amount = "ep", _total(edition, effect, taker)
            case LoseBad():
                if not bad_left:
                    continue
                figure, amount = "bad", -min(bad_left, _total(edition, effect, taker))
                bad_left += amount
            case Shame():
                figure, amount = "bad", edition.shame(taker.bad)
            case _:
                assert_never(effect)
        found[figure] = found.get(figure, 0) + amount
    return found


def price(edition: Edition, kind: BondKind, taker: Taker) -> int:
    """Our ruling: a player needs this much money in hand to take the bond."""
    total = 0
    for effect in edition.effects[kind, taker.bad > 0]:
        if isinstance(effect, Pay):
            total += _total(edition, effect, taker)
    return total


def rate(edition: Edition, effect: Counted, round: int) -> int:
    """What the effect comes to in this round, before any `per`."""
    return max(0, edition.amount(effect) - (round if effect.less else 0))


def _total(edition: Edition, effect: Counted, taker: Taker) -> int:
    match effect.per:
        case None:
            count = 1
        case "empty_base":
            count = sum(not cards for cards in taker.bases.values())
        case "card":
            count = sum(map(len, taker.bases.values()))
        case "bid" | "round" | "bad":
            count = getattr(taker, effect.per)
    return rate(edition, effect, taker.round) * count
