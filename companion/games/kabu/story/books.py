"""Follows the markers and the accounts through one move's entries, to say what each beat of it was worth."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from companion.core import Entry, Message
from companion.games.kabu.rules.state import Markers
from companion.games.kabu.story.beats import KabuScene, WorthChange


class Books:
    """Only the accounts that the viewer may see are in it."""

    def __init__(self, scene: KabuScene) -> None:
        self._edition = scene.setup.edition
        accounts = {
            seat: player.account for seat, player in enumerate(scene.before.players) if player.account
        }
        if scene.seat is not None and scene.own_before:
            accounts[scene.seat] = scene.own_before.account
        self.market = {stock.id: stock.markers for stock in scene.before.stocks}
        self._cash = {seat: account.cash for seat, account in accounts.items()}
        self._shares = {
            seat: Counter({id: holding.shares for id, holding in account.holdings.items()})
            for seat, account in accounts.items()
        }

    def enter(self, entries: list[Entry]) -> tuple[WorthChange, ...]:
        """What they did to each player whom they touched."""
        before = {
            seat: (self._worth(seat), self._cash[seat], self._shares[seat].copy()) for seat in self._cash
        }
        market = self.market
        for entry in entries:
            self._apply(entry)
        changes = (self._change(seat, market, *was) for seat, was in before.items())
        return tuple(change for change in changes if change.gain or change.shares)

    def _apply(self, entry: Entry) -> None:
        match entry.figure:
            case ("cash", int(seat), _):
                self._cash[seat] = entry.after
            case ("shares", int(seat), str(stock)):
                self._shares[seat][stock] = entry.after
            case ("price" | "fair" as marker, _, str(stock)):
                self.market = {**self.market, stock: self.market[stock]._replace(**{marker: entry.after})}

    def _change(
        self, seat: int, market: dict[str, Markers], worth: int, cash: int, shares: Counter[str]
    ) -> WorthChange:
        now, held = self._worth(seat), self._shares[seat]
        moved = {id: (shares[id], held[id]) for id in self.market if shares[id] != held[id]}
        lots = [
            Message(
                "kabu.story.holding", {"stock": self._edition.stock(id).name, "before": old, "after": new}
            )
            for id, (old, new) in moved.items()
        ]
        gains = [] if lots else list(self._gains(held, market))
        key = (
            "worth_on_each" if gains[1:] else "worth_on" if gains else "worth_and_shares" if lots else "worth"
        )
        text = Message(
            f"kabu.story.{key}", {"delta": now - worth, "after": now, "lots": lots, "gains": gains}
        )
        return WorthChange(seat, text, now - worth, now, (cash, self._cash[seat]), moved)

    def _gains(self, held: Counter[str], before: dict[str, Markers]) -> Iterator[Message]:
        """On each holding whose price has moved."""
        yen = self._edition.yen
        for stock in self._edition.stocks:
            rise = yen(stock, self.market[stock.id].price) - yen(stock, before[stock.id].price)
            if gain := held[stock.id] * rise:
                yield Message("kabu.story.gain_on", {"stock": stock.name, "gain": gain})

    def _worth(self, seat: int) -> int:
        edition = self._edition
        return self._cash[seat] + sum(
            shares * edition.yen(edition.stock(id), self.market[id].price)
            for id, shares in self._shares[seat].items()
        )


def combined(changes: Iterable[WorthChange]) -> list[WorthChange]:
    """One for each player, from changes to different stocks. It keeps only the last one's text."""
    found: dict[int, WorthChange] = {}
    for change in changes:
        first = found.get(change.seat)
        found[change.seat] = (
            replace(change, gain=first.gain + change.gain, shares=first.shares | change.shares)
            if first
            else change
        )
    return list(found.values())
