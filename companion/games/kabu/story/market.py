"""The beats of tiles, event cards, bankruptcies and settlements."""

from typing import Any, Literal

from msgspec.structs import replace

from companion.core import Entry, Message, facts_of
from companion.core.beats import Beat, Phrase
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import AnyEffect, Misorder, Payoff, SuddenDeath, Swap, Tile
from companion.games.kabu.story import outcomes
from companion.games.kabu.story.beats import (
    Bankruptcy,
    CardPlayed,
    Dividends,
    Happening,
    KabuScene,
    MarketBeat,
)
from companion.games.kabu.story.books import Books

BEFORE_A_CRASH = 4  # seconds for the card that causes it
Kind = Literal["sudden_death", "payoff", "swap", "misorder"]
HAPPENINGS: dict[AnyEffect, Kind] = {
    SuddenDeath(): "sudden_death",
    Payoff(): "payoff",
    Swap(): "swap",
    Misorder(): "misorder",
}


def card_played(
    scene: KabuScene, books: Books, entries: list[Entry], deck: Literal["tile", "event"], id: int
) -> CardPlayed:
    edition, fact = scene.setup.edition, entries[0].fact
    card = edition.tile(id) if deck == "tile" else edition.event(id)
    fields = _market(books, entries)
    fields |= {"deck": deck, "id": id, "pictures": (f"{deck}.{id}",)}
    title = Message("kabu.story.card", {"card": card.name})
    if isinstance(fact, facts.EventVoid):
        void = Message("kabu.story.void", {"wanted": fact.colour, "colour": edition.event(id).colour})
        return CardPlayed(title=title, details=(void,), cue="card", **fields)
    found = outcomes.unmoved(edition, card, fields["before"]) | outcomes.outcomes(entries)
    kinds = [HAPPENINGS[effect] for effect in card.effects if effect in HAPPENINGS]
    details: list[Phrase] = [Message(f"kabu.effect.{kind}", {"edition": edition}) for kind in kinds]
    details += outcomes.tell(edition, found, fields["after"])
    if isinstance(card, Tile) and card.draw:
        details.append(Message(f"kabu.effect.draw_{card.draw}"))
    details = details or [Message("kabu.effect.none")]
    if kind := next(iter(kinds), None):
        if not scene.hidden and not fields["changes"] and kind in ("payoff", "misorder"):
            details.append(Message("kabu.story.spared"))
        if kind == "sudden_death" and not facts_of(scene.entries, facts.Bankrupt):
            details.append(Message("kabu.story.all_survive"))
        return Happening(title=title, details=tuple(details), kind=kind, cue="warning", seconds=6, **fields)
    draws = isinstance(card, Tile) and card.draw
    fields["plain"] = not draws and all(each.way != "same" and not each.course for each in found.values())
    return CardPlayed(
        title=title, details=tuple(details), cue="card", seconds=5 if deck == "event" else 0, **fields
    )


def resumes(entry: Entry, last: Entry) -> bool:
    """Whether a card's effects go on here, after its Sudden Death has bankrupted a stock."""
    return isinstance(entry.fact, facts.ByCard) and isinstance(
        last.fact, facts.Bankrupt | facts.ByBankruptcy | facts.Relisted
    )


def card_resumed(scene: KabuScene, books: Books, entries: list[Entry], fact: facts.ByCard) -> MarketBeat:
    fields = _market(books, entries)
    details = outcomes.tell(scene.setup.edition, outcomes.outcomes(entries), fields["after"])
    return MarketBeat(
        title=Message("kabu.story.card", fact.values), details=tuple(details), cue="card", **fields
    )


def bankruptcy(scene: KabuScene, books: Books, entries: list[Entry], fact: facts.Bankrupt) -> Bankruptcy:
    fields = _market(books, entries)
    held = "kabu.story.shares_lost" if fields["changes"] or scene.hidden else "kabu.story.nobody_held"
    edition = scene.setup.edition
    stock, (price, fair) = edition.stock(fact.id), fields["before"][fact.id]
    why = "kabu.story.in_black" if price < edition.sectors[stock.sector].black else "kabu.story.below_fair"
    cause = Message(why, {"yen": edition.yen(stock, price), "steps": fair - price})
    relisted = Message("kabu.story.relisted", {"yen": edition.yen(stock, stock.price)})
    pictures = (f"stock.{fact.id}",)
    return Bankruptcy(
        title=fact,
        details=(cause, Message(held), relisted),
        stock=fact.id,
        pictures=pictures,
        cue="crash",
        seconds=4.5,
        **fields,
    )


def dividends(scene: KabuScene, books: Books, entries: list[Entry]) -> Dividends:
    fields = _market(books, entries)
    details = [Message("kabu.story.paid" if fields["changes"] or scene.hidden else "kabu.story.nobody_paid")]
    if unpaid := [fact.stock for fact in facts_of(scene.entries, facts.NoDividend)]:
        details.append(Message("kabu.story.unpaid", {"stocks": unpaid}))
    fields["rates"] = {stock.id: stock.dividend for stock in scene.after.stocks if stock.dividend}
    return Dividends(title=entries[0].fact, details=tuple(details), cue="money", seconds=5, **fields)


def one_crash(beats: list[Beat]) -> list[Beat]:
    """A move's bankruptcies share one moment: Sudden Death's, or else the first one's."""
    ruins = [beat for beat in beats if isinstance(beat, Bankruptcy)]
    if not ruins:
        return beats
    sudden = (beat for beat in beats if isinstance(beat, Happening) and beat.kind == "sudden_death")
    lead: MarketBeat = next(sudden, None) or ruins[0]

    def timed(beat: Beat) -> Beat:
        if beat is lead:
            return replace(lead, ruins=tuple(ruin for ruin in ruins if ruin is not lead))
        return replace(beat, seconds=0 if beat in ruins else min(beat.seconds, BEFORE_A_CRASH))

    return [timed(beat) for beat in beats]


def _market(books: Books, entries: list[Entry]) -> dict[str, Any]:
    before, changes = books.market, books.enter(entries)
    return {"effects": changes, "changes": changes, "before": before, "after": books.market}
