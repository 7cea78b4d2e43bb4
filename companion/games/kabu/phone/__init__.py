"""Kabu Game on the phone: what its page is sent."""

from companion.core.memo import memo
from companion.games.kabu import KabuGame
from companion.games.kabu.prices import prices
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.rules.view import KabuView
from companion.games.kabu.story import tell
from companion.phone.part import Json, Page
from companion.table.play import Play
from companion.text import Language, Words


@memo(lambda view, edition, lang: (edition, lang))
def _public(view: KabuView, edition: Edition, lang: Language) -> Json:
    name = Words(lang).show
    stocks = [{"name": name(stock.name), "sector": stock.sector} for stock in edition.stocks]
    return {"stocks": stocks, "finish": edition.finish}


def _private(play: Play[KabuGame], seat: int | None, words: Words) -> Json:
    return {"turn": _turn(play, seat if play.hidden else None, words), "resting": seat in play.auto_passing}


# Trades add nothing to the story, so it stands as long as the prompt does.
@memo(lambda play, seat, words: (play.prompt_id, play.setup, play.table_options, seat, words.lang))
def _turn(play: Play[KabuGame], seat: int | None, words: Words) -> Json | None:
    turn = play.this_period(seat)
    story = [
        {"title": words.say(each.title), "text": words("list.stop").join(map(words.say, each.phrases))}
        for each in tell(turn, play.edition, play.hidden)
    ]
    return {"roll": words.say(turn[0]), "story": story} if turn else None


PART = Page(_public, _private, lambda play: {"prices": prices(play)})
