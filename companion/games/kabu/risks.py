"""What a happening would cost a player after a trade, so that the order can say so first."""

from typing import NamedTuple

from msgspec import Struct

from companion.games.kabu.rules.edition import AnyEffect, Edition, Event, Misorder, Payoff, SuddenDeath, Tile
from companion.games.kabu.rules.view import Account, KabuView
from companion.text import Words


class Threat(Struct, frozen=True):
    """A tile or an event card with a happening's effect."""

    card: str  # its name
    drawn: bool  # so it cannot come before the reshuffle
    limit: int  # the edition's number for that effect


class Threats(Struct, frozen=True):
    """An edition may lack any of them."""

    misorder: Threat | None
    sudden_death: Threat | None
    payoff: Threat | None


class Risk(NamedTuple):
    kind: str  # a key under "kabu.risk"
    threat: Threat
    amount: int  # shares, or yen for Payoff

    def words(self, w: Words) -> str:
        kind = "drawn" if self.threat.drawn else self.kind
        return w(
            f"kabu.risk.{kind}", card=self.threat.card, shares=self.amount, yen=w.show(self.amount, "yen")
        )


def threats(view: KabuView, edition: Edition, w: Words) -> Threats:
    def threat(effect: AnyEffect, limit: int) -> Threat | None:
        cards: tuple[Tile | Event, ...] = (*edition.events, *edition.tiles)
        found = [
            Threat(w.show(card.name), isinstance(card, Event) and card.id not in view.deck, limit)
            for card in cards
            if effect in card.effects
        ]
        return min(found, key=lambda each: each.drawn, default=None)

    return Threats(
        threat(Misorder(), edition.misorder_shares),
        threat(SuddenDeath(), edition.sudden_death_gap),
        threat(Payoff(), edition.payoff_cap),
    )


def of_holding(view: KabuView, threats: Threats, seat: int, stock: str, shares: int) -> Risk | None:
    """The worst that could befall that many shares. It reads only the holdings that the view shows."""
    risks = []
    if threats.sudden_death and any(each.sudden_death for each in view.stocks if each.id == stock):
        risks.append(Risk("sudden_death", threats.sudden_death, shares))
    if (threat := threats.misorder) and shares >= threat.limit:
        others = [player.account for other, player in enumerate(view.players) if other != seat]
        lost = shares - shares % len(others)
        largest = all(account and held(account, stock) < shares for account in others)
        risks.append(
            Risk("misorder", threat, lost) if largest and lost else Risk("largest", threat, threat.limit)
        )
    return min(risks, key=lambda risk: risk.threat.drawn, default=None)


def of_cash(threats: Threats, cash: int) -> Risk | None:
    threat = threats.payoff
    return Risk("payoff", threat, cash - threat.limit) if threat and cash > threat.limit else None


def held(account: Account, stock: str) -> int:
    holding = account.holdings.get(stock)
    return holding.shares if holding else 0
