"""What the simulator counts in Eco Crazy: the bids, and how often each bond is taken when it is there."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from companion.autoplay.bots import Measure, Report, Section, count_cells
from companion.core import Entry, Message, Setup, facts_of
from companion.games.eco.rules import facts
from companion.games.eco.rules.edition import Edition
from companion.text import Words

OTHERS = ("promotions", "passes")


class EcoReport(Report):
    def __init__(self, setup: Setup[Edition]) -> None:
        super().__init__(setup)
        self._names = {kind.id: kind.name for kind in setup.edition.kinds_in_deck}

    def count(self, entries: Sequence[Entry]) -> Iterator[Hashable]:
        for entry in entries:
            match None if entry.figure else entry.fact:
                case facts.FundDealt(cards):
                    yield from (("offered", card) for card in cards)
                case facts.TookBond(_, card):
                    yield "taken", card
                case facts.Promoted():
                    yield "promotions"
                case facts.Passed():
                    yield "passes"

    def data(self, games: int) -> dict[str, Any]:
        bonds = {}
        for kind in self._names:
            offered, taken = self.counts["offered", kind], self.counts["taken", kind]
            bonds[kind] = {"offered": offered, "taken": taken, "rate": round(taken / max(1, offered), 4)}
        return {"bonds": bonds, **{name: self.counts[name] for name in OTHERS}}

    def sections(self, say: Words, games: int) -> Iterator[Section]:
        rows = []
        for kind, bond in self.data(games)["bonds"].items():
            taken, each = count_cells(bond["taken"], games)
            rows.append(
                (say.show(self._names[kind]), f"{bond['offered']:,}", taken, f"{bond['rate']:.1%}", each)
            )
        for name in OTHERS:
            taken, each = count_cells(self.counts[name], games)
            rows.append((say(f"eco.simulate.{name}"), "", taken, "", each))
        headings = [say(f"eco.simulate.{key}") for key in ("choice", "offered", "taken", "taken_rate")]
        yield Section([*headings, say("simulate.heading.per_game")], rows)

    def measures(self, entries: Sequence[Entry]) -> Iterator[Measure]:
        bids = [reveal.results[0].amount for reveal in facts_of(entries, facts.Revealed)]
        for name, value in (("mean_bid", sum(bids) / max(1, len(bids))), ("top_bid", max(bids, default=0))):
            yield Measure(Message("eco.compare.bids"), name, Message(f"eco.compare.{name}"), value)
        counts = Counter(self.count(entries))
        for kind, label in self._names.items():
            offered, taken = counts["offered", kind], counts["taken", kind]
            yield Measure(Message("eco.compare.times"), kind, label, taken)
            if offered:  # never, at a table that does not track the cards
                yield Measure(Message("eco.compare.shares"), kind, label, min(1, taken / offered), share=True)
        others = Message("eco.compare.others")
        for name in OTHERS:
            yield Measure(others, name, Message(f"eco.simulate.{name}"), counts[name])
        shame = sum(entry.delta for entry in entries if isinstance(entry.fact, facts.Shame))
        yield Measure(others, "shame", Message("eco.compare.shame"), shame)
