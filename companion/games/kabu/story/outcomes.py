"""What a tile or a card really did to the markers, which is not always what it says."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from companion.core import Entry, Message
from companion.core.beats import Abridged
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import (
    SECTORS,
    Converge,
    Edition,
    Event,
    Move,
    SuddenDeath,
    Swap,
    Tile,
)
from companion.games.kabu.rules.market import courses
from companion.games.kabu.rules.state import Markers

FEW = 2  # stocks, whose prices even a brief telling has room for


class Outcome(NamedTuple):
    marker: str
    way: str  # "up", "down" or "same"
    course: facts.Course | None

    @property
    def bounced(self) -> bool:
        return self.course in ("top", "bottom")

    @property
    def rank(self) -> tuple[bool, ...]:
        """The least expected comes first: a marker that ended against the card, and then any other bounce."""
        against = (self.way, self.course) in (("down", "top"), ("up", "bottom"))
        return (not against, not self.bounced, self.way == "same", self.marker != "price")


def outcomes(entries: list[Entry]) -> dict[tuple[str, str], Outcome]:
    """By stock and marker. A marker that several effects moved is told once, from its start to its end."""
    starts: dict[tuple[str, str], int] = {}
    found = {}
    for entry in entries:
        if entry.figure and isinstance(entry.fact, facts.ByCard):
            key = (str(entry.figure.of), entry.figure.name)
            steps = entry.after - starts.setdefault(key, entry.before)
            course = entry.fact.course if isinstance(entry.fact, facts.ByCourse) else None
            if steps != entry.delta:  # the last effect's course does not explain the whole move
                course = None
            found[key] = Outcome(key[1], "up" if steps > 0 else "down" if steps else "same", course)
    return found


def unmoved(
    edition: Edition, card: Tile | Event, market: dict[str, Markers]
) -> dict[tuple[str, str], Outcome]:
    """For each marker that the card acts on, its outcome if it has no entry. Sudden Death ends the beat."""
    found: dict[tuple[str, str], Outcome] = {}
    for effect in takewhile(lambda effect: effect != SuddenDeath(), card.effects):
        if isinstance(effect, Swap):
            found |= {(stock.id, "price"): Outcome("price", "same", "fair") for stock in edition.stocks}
        elif isinstance(effect, Move | Converge):
            acts_on = effect.marker if isinstance(effect, Move) else "price"
            for stock in edition.targets(effect.on):
                taken = courses(edition, stock, market[stock.id], effect)
                for marker, course in zip(Markers._fields, taken, strict=True):
                    if acts_on in (marker, "both"):
                        found[stock.id, marker] = Outcome(
                            marker, "same", None if course == "towards" else course
                        )
    return found


def tell(
    edition: Edition, found: dict[tuple[str, str], Outcome], market: dict[str, Markers]
) -> Iterator[Message]:
    """One phrase for the stocks that fared alike."""
    groups: dict[Outcome, list[str]] = defaultdict(list)
    for (id, _), outcome in found.items():
        groups[outcome].append(id)
    few = len({id for id, _ in found}) <= FEW
    for outcome in sorted(groups, key=lambda each: each.rank):
        (marker, way, course), ids = outcome, groups[outcome]
        key = f"kabu.story.outcome.{way}_{course or 'plain'}"
        stocks = [
            Message(
                "kabu.story.stock_at" if way == "same" else "kabu.story.stock_to",
                {"stock": stock.name, "yen": edition.yen(stock, getattr(market[stock.id], marker))},
            )
            for stock in map(edition.stock, ids)
        ]
        brief = stocks if few or outcome.bounced else in_brief(edition, ids)
        values = {"marker": marker, "stocks": stocks}
        yield Abridged(key, values, brief=Message(key, values | {"stocks": brief}))


def in_brief(edition: Edition, ids: list[str]) -> list[object]:
    """Whole sectors and a few names, or else only how many."""
    if len(ids) == len(edition.stocks):
        return [Message("kabu.story.every_stock")]
    members = {sector: {stock.id for stock in edition.targets(sector)} for sector in SECTORS}
    whole = [sector for sector, each in members.items() if each and each <= set(ids)]
    others = [stock.name for stock in map(edition.stock, ids) if stock.sector not in whole]
    if len(others) > FEW:
        return [Message("kabu.story.some_stocks", {"count": len(ids)})]
    return [*(Message("kabu.story.sector", {"sector": sector}) for sector in whole), *others]
