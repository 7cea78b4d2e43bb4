"""Kabu Game on the big screen: what its view is sent."""

from msgspec import Struct

from companion.core.beats import Beat
from companion.games.kabu import KabuGame
from companion.games.kabu.prices import bankruptcies, prices
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.story.beats import Bankruptcy, MarketBeat
from companion.play.play import Play
from companion.text import Words


class History(Struct, frozen=True):
    price: list[int]  # at the start, and after each turn
    fair: list[int]
    bankruptcies: list[int]  # the points that follow one


class Market(Struct, frozen=True):
    histories: list[History]
    squares: int  # in a lap
    settlements: list[int]


class Swing(Struct, frozen=True):
    stock: str
    before: int
    after: int


class Strike(Struct, frozen=True):
    """What the market did in a moment."""

    swings: list[Swing]
    bankrupt: list[str]
    losses: list[tuple[int, int]]  # each seat, and what the bankruptcies that share the moment did to it
    notes: list[str]  # about those bankruptcies


def market(play: Play[KabuGame], words: Words) -> Market:
    crashes = bankruptcies(play).values()
    histories = [History(each.price, each.fair, at) for each, at in zip(prices(play), crashes, strict=True)]
    return Market(histories, play.edition.squares, sorted(play.edition.settlements))


def moment(beat: Beat, edition: Edition, words: Words) -> Strike | None:
    if not isinstance(beat, MarketBeat):
        return None
    bankrupt = [each.stock for each in (beat, *beat.ruins) if isinstance(each, Bankruptcy)]
    swings = [
        Swing(stock.id, edition.yen(stock, before), edition.yen(stock, after))
        for stock in edition.stocks
        if (before := beat.before[stock.id].price) != (after := beat.after[stock.id].price)
        and stock.id not in bankrupt
    ]
    losses = [(change.seat, change.gain) for ruin in beat.ruins for change in ruin.changes]
    return Strike(swings, bankrupt, losses, [words.say(ruin.title) for ruin in beat.ruins])
