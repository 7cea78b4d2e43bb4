"""Kabu Game on the phone: what its page is sent."""

from msgspec import Struct

from companion.core.memo import memo
from companion.games.kabu import GAME, KabuGame
from companion.games.kabu.prices import Prices, prices
from companion.games.kabu.rules.edition import Edition, Sector
from companion.games.kabu.rules.view import KabuView
from companion.games.kabu.story import tell
from companion.phone.part import Page
from companion.table.play import Play
from companion.text import Language, Words


class Listing(Struct, frozen=True):
    name: str
    sector: Sector


class Public(Struct, frozen=True):
    stocks: list[Listing]
    finish: int


class Paragraph(Struct, frozen=True):
    title: str
    text: str


class Turn(Struct, frozen=True):
    roll: str
    story: list[Paragraph]


class Private(Struct, frozen=True):
    turn: Turn | None
    resting: bool


class Charts(Struct, frozen=True):
    prices: list[Prices]


@memo(lambda view, edition, lang: (edition, lang))
def _public(view: KabuView, edition: Edition, lang: Language) -> Public:
    name = Words(lang).show
    return Public([Listing(name(stock.name), stock.sector) for stock in edition.stocks], edition.finish)


def _private(play: Play[KabuGame], seat: int | None, words: Words) -> Private:
    return Private(_turn(play, seat if play.hidden else None, words), seat in play.auto_passing)


# Trades add nothing to the story, so it stands as long as the prompt does.
@memo(lambda play, seat, words: (play.prompt_id, play.setup, play.table_options, seat, words.lang))
def _turn(play: Play[KabuGame], seat: int | None, words: Words) -> Turn | None:
    turn = play.this_period(seat)
    story = [
        Paragraph(words.say(each.title), words("list.stop").join(map(words.say, each.phrases)))
        for each in tell(turn, play.edition, play.hidden)
    ]
    return Turn(words.say(turn[0]), story) if turn else None


def _charts(play: Play[KabuGame]) -> Charts:
    return Charts(prices(play))


PART = Page(GAME, _public, _private, _charts, wording=("sector.",))
