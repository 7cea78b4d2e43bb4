"""Kabu Game on the phone: what its page is sent."""

from sys import intern

from msgspec import Struct

from companion.core import Card, Draw, Message, Name, facts_of
from companion.core.memo import memo
from companion.games.kabu import GAME, KabuGame
from companion.games.kabu.phone import big_screen
from companion.games.kabu.prices import Prices, bankruptcies, prices
from companion.games.kabu.risks import Threats, threats
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.actions import TakeBack, Trade
from companion.games.kabu.rules.edition import Edition, Sector
from companion.games.kabu.rules.turns import REMEMBERED_TURNS
from companion.games.kabu.rules.view import KabuView
from companion.games.kabu.story.beats import MarketBeat
from companion.phone.part import Page
from companion.play.play import Play
from companion.table.telling.story import pass_ended, this_period
from companion.text import Language, Words


class Listing(Struct, frozen=True):
    name: str
    sector: Sector
    listed: int  # its price at the start, and again after a bankruptcy


class Public(Struct, frozen=True):
    stocks: list[Listing]
    finish: int
    threats: Threats


class Paragraph(Struct, frozen=True):
    title: str
    text: str


class Turn(Struct, frozen=True):
    roll: str
    story: list[Paragraph]
    gain: int  # what the market has done to the seat's worth since the roll
    relisted: dict[str, int]  # how many rolls ago each stock went bankrupt, if that was lately


class Private(Struct, frozen=True, omit_defaults=True):
    turn: Turn | None
    resting: bool
    pass_ended: str | None = None  # when and why, until the seat next decides


class Charts(Struct, frozen=True):
    prices: list[Prices]
    bankruptcies: list[list[int]]  # for each stock, the points of its chart that follow one


def _public(view: KabuView, edition: Edition, lang: Language) -> Public:
    name = Words(lang).show
    stocks = [
        Listing(name(stock.name), stock.sector, edition.yen(stock, stock.price)) for stock in edition.stocks
    ]
    return Public(stocks, edition.finish, threats(view, edition, Words(lang)))


def _private(play: Play[KabuGame], seat: int | None, words: Words) -> Private:
    why = pass_ended(play, seat) if seat is not None and play.pass_ended else None
    return Private(_turn(play, seat, words), seat in play.auto_passing, words.say(why) if why else None)


def _standing(play: Play[KabuGame], seat: int | None, words: Words) -> tuple[object, ...]:
    """Trades add nothing to a turn's story. The analysis's positions all have the last prompt's id."""
    return intern(play.prompt_id), play.head.prompt.stage, play.setup, play.table_options, seat, words.lang


@memo(_standing)
def _turn(play: Play[KabuGame], seat: int | None, words: Words) -> Turn | None:
    if not (turn := this_period(play, seat)):
        return None
    market = [beat for beat in turn if isinstance(beat, MarketBeat)]
    gain = sum(effect.gain for beat in market for effect in beat.effects if effect.seat == seat)
    story = [_paragraph(beat, words) for beat in market]
    return Turn(words.say(turn[0].title), story, gain, _relisted(play))


def _paragraph(beat: MarketBeat, words: Words) -> Paragraph:
    phrases = [*map(words.say, beat.brief), *map(words.effect, beat.effects)]
    return Paragraph(words.say(beat.title), words("list.stop").join(phrases))


def _relisted(play: Play[KabuGame]) -> dict[str, int]:
    found: dict[str, int] = {}
    for move in play.head.back():
        if (ago := play.head.rolls - move.rolls) >= REMEMBERED_TURNS:
            break
        found = {fact.id: ago for fact in facts_of(move.entries, facts.Bankrupt)} | found
    return found


def _charts(play: Play[KabuGame]) -> Charts:
    return Charts(prices(play), list(bankruptcies(play).values()))


def _turn_up(view: KabuView, draw: Draw) -> Message:
    return Message("kabu.ask.tile" if draw.deck == "tile" else "kabu.ask.event")


def _card(edition: Edition, deck: str, card: Card) -> tuple[Name, str]:
    found = edition.tile(int(card)) if deck == "tile" else edition.event(int(card))
    return found.name, f"{deck}.{card}.small"


PART = Page(
    GAME,
    _public,
    _private,
    _charts,
    big=big_screen.market,
    moment=big_screen.moment,
    turn_up=_turn_up,
    card=_card,
    wording=("sector.", "risk."),
    takes_back=(Trade, TakeBack),
)
