"""A Kabu turn in a few lines: what each tile, card, dividend and bankruptcy did, and to whom."""

from collections import Counter
from typing import NamedTuple, assert_never

from companion.core import Entry, Fact, Message
from companion.games.kabu.effects import describe
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import Edition

Settlement = facts.AnnualSettlement | facts.InterimSettlement
Card = facts.TileResolved | facts.EventResolved | facts.EventVoid
Told = Card | Settlement | facts.Bankrupt | facts.Reshuffled


class Happening(NamedTuple):
    fact: Told
    title: Message | Fact
    phrases: list[Message | Fact]


def tell(turn: list[Entry], edition: Edition, hidden: bool) -> list[Happening]:
    """`turn` holds the entries since the roll that the listener may see, the oldest first."""
    parts: list[tuple[Told, list[Entry]]] = []
    for entry in turn:
        if isinstance(entry.fact, Told):
            parts.append((entry.fact, []))
        elif parts:
            parts[-1][1].append(entry)
    return [_happening(fact, results, edition, hidden) for fact, results in parts]


def _happening(fact: Told, results: list[Entry], edition: Edition, hidden: bool) -> Happening:
    match fact:
        case facts.TileResolved(id) | facts.EventResolved(id):
            card = edition.tile(id) if isinstance(fact, facts.TileResolved) else edition.event(id)
            hits = _per_seat(results, facts.ByPayoff, "kabu.story.yen") + _misorders(results, edition)
            return Happening(fact, Message("kabu.story.tile", fact.values), [*describe(card, edition), *hits])
        case facts.EventVoid():
            return Happening(
                fact, Message("kabu.story.tile", fact.values), [Message("kabu.story.void", fact.values)]
            )
        case facts.AnnualSettlement() | facts.InterimSettlement():
            unpaid = [entry.fact.stock for entry in results if isinstance(entry.fact, facts.NoDividend)]
            nobody = [Message("kabu.story.private" if hidden else "kabu.story.nobody")]
            paid = Message(
                "kabu.story.dividends",
                {"paid": _per_seat(results, facts.Dividend, "kabu.story.yen") or nobody},
            )
            return Happening(
                fact, fact, [paid, Message("kabu.story.unpaid", {"stocks": unpaid})] if unpaid else [paid]
            )
        case facts.Bankrupt(stock=stock):
            lost = _per_seat(results, facts.ByBankruptcy, "kabu.story.shares")
            told = Message("kabu.story.lost" if lost else "kabu.story.unheld", {"stock": stock, "lost": lost})
            return Happening(fact, Message("kabu.story.bankrupt"), [fact if hidden and not lost else told])
        case facts.Reshuffled():
            return Happening(fact, Message("kabu.story.reshuffle"), [fact])
        case _:
            assert_never(fact)


def _per_seat(entries: list[Entry], why: type[Fact], key: str) -> list[Message]:
    totals = Counter[int]()
    for entry in entries:
        if entry.owner is not None and isinstance(entry.fact, why):
            totals[entry.owner] += entry.delta
    return [Message(key, {"seat": seat, "delta": delta}) for seat, delta in sorted(totals.items())]


def _misorders(entries: list[Entry], edition: Edition) -> list[Message]:
    phrases = []
    for stock in edition.stocks:
        of_stock = [entry for entry in entries if entry.figure and entry.figure.of == stock.id]
        seats = _per_seat(of_stock, facts.ByMisorder, "kabu.story.shares")
        gains = [each for each in seats if each.values["delta"] > 0]
        if len(gains) > 1:  # they are all equal
            seats = [
                *(each for each in seats if each not in gains),
                Message("kabu.story.others", gains[0].values),
            ]
        if seats:
            phrases.append(Message("kabu.story.split", {"stock": stock.name, "moves": seats}))
    return phrases
