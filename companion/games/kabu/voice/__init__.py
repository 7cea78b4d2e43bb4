"""Kabu Game for the ear."""

from collections.abc import Iterable, Iterator

from companion.core import FACES, Message, Setup, facts_of
from companion.core.beats import Beat, Phrase, Throw
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.rules.state import Options
from companion.games.kabu.rules.turns import DIE, FORCED_SALE, STAY
from companion.games.kabu.story.beats import (
    Bankruptcy,
    CardPlayed,
    Dividends,
    FinalStretch,
    ForcedSale,
    Happening,
    KabuScene,
    MarketBeat,
    WorthChange,
)
from companion.games.kabu.story.outcomes import FEW, in_brief
from companion.sound.voice.script import Line, Script, line, tell_plainly

MEANINGS = {STAY: "stays", FORCED_SALE: "must_sell"}


def _say(key: str, kind: str = "", /, **values: object) -> Message:
    return Message(f"kabu.voice.{key}.{kind}" if kind else f"kabu.voice.{key}", values)


def _tell(beat: Beat, scene: KabuScene) -> Iterator[Line]:
    edition = scene.setup.edition
    match beat, beat.title:
        case Throw(), _:
            yield line(*_roll(scene))
        case Happening() as card, _:
            yield line(*_happening(card, scene), big=True)
        case Bankruptcy(stock=id, changes=changes), _:
            stock = edition.stock(id)
            nobody = [] if changes or scene.hidden else [_say("nobody_held")]
            relisted = _say("relisted", yen=edition.yen(stock, stock.price))
            yield line(_say("bankrupt", stock=stock.name), *_gains(changes), *nobody, relisted, big=True)
        case Dividends() as paid, _:
            if scene.after.prompt.kind == "over":
                yield line(_say("last_settlement"), big=True)
            else:
                left = _say("left", squares=edition.finish - scene.after.position)
                yield line(_say("settlement"), *_dividends(paid), *_lead(scene), left, big=True)
        case MarketBeat() as card, _:
            yield line(*_card(card, scene))
        case ForcedSale(seat=seat), _:
            sales = facts_of(scene.entries, facts.Liquidated)
            yield line(_say("forced", seat=seat, yen=sales[0].total) if sales else _say("sold", seat=seat))
        case FinalStretch(), _:
            yield line(_say("final"), *_lead(scene), big=True)
        case _, facts.Bought() | facts.Sold() as trade:
            yield line(_say("buys" if isinstance(trade, facts.Bought) else "sells", **trade.values))
        case _, facts.TookBack(seat, name):
            yield line(_say("takes_back", seat=seat, stock=name))
        case _, facts.NothingToSell(seat):
            yield line(_say("nothing_to_sell", seat=seat))
        case _ if facts_of(scene.entries, facts.StartingCash):
            yield line(_say("welcome", yen=edition.starting_cash))
        case _:
            yield from tell_plainly(beat, scene)


def _roll(scene: KabuScene) -> Iterator[Message]:
    for rolled in facts_of(scene.entries, facts.Rolled)[:1]:
        shows = scene.die.mark(rolled.face)
        yield _say("rolls", seat=rolled.seat, number=shows)
        if rolled.result in MEANINGS:
            yield _say(MEANINGS[rolled.result])
        elif shows != rolled.result:
            yield _say("counts", number=rolled.result)


def _card(card: MarketBeat, scene: KabuScene) -> Iterator[Phrase]:
    """Of what it did to the players, only the greatest gain and the greatest loss."""
    edition = scene.setup.edition
    if isinstance(card, CardPlayed):
        yield _say("card", card=card.title)
        if card.deck == "event" and facts_of(scene.entries, facts.EventVoid):
            yield _say("void")
        elif card.before == card.after and not (card.deck == "tile" and edition.tile(card.id).draw):
            yield _say("unmoved")
    yield from _moves(card, edition)
    gains = [change.gain for change in card.changes]
    extremes = (max(0, 0, *gains), min(0, 0, *gains))
    yield from _gains(change for change in card.changes if change.gain in extremes)


def _happening(card: Happening, scene: KabuScene) -> Iterator[Phrase]:
    yield _say("happening", card=card.title)
    yield _say(card.kind, edition=scene.setup.edition)
    if card.kind != "swap":
        yield from _moves(card, scene.setup.edition)
    yield from _gains(card.changes)
    if card.kind == "sudden_death" and not facts_of(scene.entries, facts.Bankrupt):
        yield _say("all_survive")
    elif card.kind in ("payoff", "misorder") and not card.changes and not scene.hidden:
        yield _say("spared")


def _moves(beat: MarketBeat, edition: Edition) -> Iterator[Message]:
    for way, sign in (("up", 1), ("down", -1)):
        priced = [id for id, now in beat.after.items() if (now.price - beat.before[id].price) * sign > 0]
        valued = [id for id, now in beat.after.items() if (now.fair - beat.before[id].fair) * sign > 0]
        if len(priced) > FEW:
            yield _say("price", way, stocks=in_brief(edition, priced))
        else:
            for stock in map(edition.stock, priced):
                yen = edition.yen(stock, beat.after[stock.id].price)
                yield _say("stock", way, stock=stock.name, yen=yen)
        if valued and valued == priced:
            yield _say("fair", "too")
        elif valued:
            yield _say("fair", way, stocks=in_brief(edition, valued))


def _gains(changes: Iterable[WorthChange]) -> Iterator[Message]:
    for change in sorted(changes, key=lambda change: -abs(change.gain)):
        if change.gain:
            yield _say("gains" if change.gain > 0 else "loses", seat=change.seat, yen=abs(change.gain))


def _dividends(paid: Dividends) -> Iterator[Phrase]:
    if not paid.changes:
        yield paid.details[0]
    for change in paid.changes:
        yield _say("receives", seat=change.seat, yen=change.gain)


def _lead(scene: KabuScene) -> Iterator[Message]:
    worths = [player.account.worth for player in scene.after.players if player.account]
    if worths and worths.count(max(worths)) == 1:
        yield _say("leads", seat=worths.index(max(worths)), yen=max(worths))


def _ask(scene: KabuScene, seats: tuple[int, ...]) -> Iterator[Message]:
    prompt = scene.after.prompt
    match prompt.kind:
        case "tile" | "event" as deck:
            yield _say("ask", deck)
        case "trade" if prompt.seats[1:]:
            yield _say("ask", "trades")
        case "roll" | "trade" | "liquidate" as kind:
            yield _say("ask", kind, seat=seats[0], edition=scene.setup.edition)


def _foreseen(setup: Setup[Edition, Options]) -> Iterator[Message]:
    edition = setup.edition
    for number in (*DIE.marks, *FACES):
        yield _say("rolls", seat=0, number=number)
    yield from (_say("counts", number=number) for number in range(1, FORCED_SALE))
    yield from (_say("card", card=edition.tile(id).name) for id in edition.tile_ids)
    yield from (_say("card", card=edition.event(id).name) for id in edition.event_ids)
    for stock in edition.stocks:
        yield _say("bankrupt", stock=stock.name)
        yield _say("buys", seat=0, shares=1, stock=stock.name)
        yield _say("stock", "up", stock=stock.name, yen=edition.yen(stock, stock.price))


PART = Script(_tell, _ask, _foreseen)
