"""What the simulator counts in Kabu Game: the purchases and the bankruptcies."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from companion.autoplay.bots import Measure, Report, Section, count_cells
from companion.core import Entry, Message, Setup, facts_of
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import Edition
from companion.text import Words


class KabuReport(Report):
    period = "turns"
    decimals = 0

    def __init__(self, setup: Setup[Edition]) -> None:
        super().__init__(setup)
        self._stocks = setup.edition.stocks

    def count(self, entries: Sequence[Entry]) -> Iterator[Hashable]:
        failed = facts_of(entries, facts.Bankrupt)
        yield from (("bankrupt", stock.id) for stock in failed)
        if failed:
            yield "games_with_any"

    def data(self, games: int) -> dict[str, Any]:
        by_stock = {stock.id: self.counts["bankrupt", stock.id] for stock in self._stocks}
        total = sum(by_stock.values())
        counts = {"games_with_any": self.counts["games_with_any"], "by_stock": by_stock}
        return {"bankruptcies": {"total": total, "per_game": round(total / games, 4), **counts}}

    def sections(self, say: Words, games: int) -> Iterator[Section]:
        found = self.data(games)["bankruptcies"]
        counts = [(say.show(stock.name), found["by_stock"][stock.id]) for stock in self._stocks]
        counts += [(say(f"kabu.simulate.{key}"), found[key]) for key in ("total", "games_with_any")]
        headings = ("kabu.simulate.bankruptcies", "kabu.simulate.times", "simulate.heading.per_game")
        yield Section([*map(say, headings)], [(name, *count_cells(count, games)) for name, count in counts])

    def measures(self, entries: Sequence[Entry]) -> Iterator[Measure]:
        bought, failed = _purchases(entries), Counter(each.id for each in facts_of(entries, facts.Bankrupt))
        for stock in self._stocks:
            yield Measure(Message("kabu.compare.purchases"), stock.id, stock.name, bought[stock.id])
            yield Measure(Message("kabu.compare.bankruptcies"), stock.id, stock.name, failed[stock.id])


def _purchases(entries: Sequence[Entry]) -> Counter[object]:
    """By stock, without those that were taken back."""
    trades = defaultdict[int | None, list[Entry]](list)
    for entry in entries:
        if entry.figure and entry.figure.name == "shares":
            if isinstance(entry.fact, facts.Purchase | facts.Sale):
                trades[entry.figure.seat].append(entry)
            elif isinstance(entry.fact, facts.ByTakeBack):
                del trades[entry.figure.seat][-1:]
    return Counter(
        each.figure.of for seat in trades.values() for each in seat if each.figure and each.delta > 0
    )
