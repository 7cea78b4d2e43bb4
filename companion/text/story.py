"""A Kabu turn in a few lines: what each tile, card, dividend and bankruptcy did, and to whom."""

from collections import Counter
from typing import NamedTuple

from companion.games.base import Entry, Message
from companion.games.kabu.edition import Edition
from companion.text.effects import describe

KINDS = {
    f"kabu.{kind}": kind
    for kind in ("tile", "event", "void_event", "annual", "interim", "bankrupt", "reshuffle")
}


class Happening(NamedTuple):
    kind: str
    entry: Entry
    title: Message
    phrases: list[Message]


def tell(turn: list[Entry], edition: Edition, hidden: bool) -> list[Happening]:
    """`turn` holds the entries since the roll that the listener may see, the oldest first."""
    heads = [index for index, entry in enumerate(turn) if entry.key in KINDS]
    story = []
    for start, end in zip(heads, [*heads[1:], len(turn)], strict=False):
        entry, kind = turn[start], KINDS[turn[start].key]
        title = Message(f"story.{kind}", entry.values)
        story.append(
            Happening(kind, entry, title, _phrases(kind, entry, turn[start + 1 : end], edition, hidden))
        )
    return story


def _phrases(kind: str, head: Entry, results: list[Entry], edition: Edition, hidden: bool) -> list[Message]:
    nobody = [Message("story.private" if hidden else "story.nobody")]
    match kind:
        case "tile" | "event":
            card = edition.tile(head.values["id"]) if kind == "tile" else edition.event(head.values["id"])
            hits = _per_seat(results, "kabu.why.payoff", "story.yen") + _misorders(results)
            return describe(card, edition) + hits
        case "annual" | "interim":
            unpaid = [entry.values["stock"] for entry in results if entry.key == "kabu.no_dividend"]
            paid = _per_seat(results, "kabu.why.dividend", "story.yen")
            phrases = [Message("story.dividends", {"paid": paid or nobody})]
            return phrases + ([Message("story.unpaid", {"stocks": unpaid})] if unpaid else [])
        case "bankrupt":
            lost = _per_seat(results, "kabu.why.bankrupt", "story.shares")
            key = "story.lost" if lost else "kabu.bankrupt" if hidden else "story.unheld"
            return [Message(key, {"stock": head.values["stock"], "lost": lost})]
        case "void_event":
            return [Message("story.void", head.values)]
    return [head]


def _per_seat(entries: list[Entry], reason: str, key: str) -> list[Message]:
    totals = Counter[int]()
    for entry in entries:
        if entry.owner is not None and entry.key == reason:
            totals[entry.owner] += entry.delta
    return [Message(key, {"seat": seat, "delta": delta}) for seat, delta in sorted(totals.items())]


def _misorders(entries: list[Entry]) -> list[Message]:
    moves = [entry for entry in entries if entry.key == "kabu.why.misorder"]
    phrases = []
    for stock in dict.fromkeys(entry.values["stock"] for entry in moves):
        of_stock = [entry for entry in moves if entry.values["stock"] == stock]
        seats = _per_seat(of_stock, moves[0].key, "story.shares")
        gains = [each for each in seats if each.values["delta"] > 0]
        if len(gains) > 1:  # they are all equal
            seats = [*(each for each in seats if each not in gains), Message("story.others", gains[0].values)]
        phrases.append(Message("story.split", {"stock": stock, "moves": seats}))
    return phrases
