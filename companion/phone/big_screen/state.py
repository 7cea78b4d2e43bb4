"""What the big screen is sent: a watcher's state, and the key `big`."""

from itertools import islice

from msgspec.structs import replace

from companion.core import GameOver
from companion.core.beats import Finale, Scene
from companion.phone import page
from companion.phone.big_screen.messages import Big, Moment
from companion.phone.big_screen.show import Show, moment
from companion.phone.feed import told
from companion.phone.part import page_of
from companion.play.play import Play
from companion.table.telling import story
from companion.text import Language, Words

NEWS_LINES = 6


def big_for(play: Play, show: Show, lang: Language) -> Big:
    words, game = Words(lang, play.setup.players), play.game
    news = (beat for beat in story.told(play) if not beat.routine and (beat.cue or not beat.opens))
    return Big(
        news=[told(replace(beat, details=beat.brief), words) for beat in islice(news, NEWS_LINES)],
        script=show.script(words),
        has_view=page.find(game.name, "table/view.js") is not None,
        scores=None if play.hidden else game.standing(play.head.state),
        finale=_finale(play, words) if play.over else None,
        game=page_of(game.name).big(play, words),
    )


def _finale(play: Play, words: Words) -> Moment | None:
    """Told afresh from the game as it stands, since a correction may have changed the result."""
    ends = (entry for move in play.head.back() for entry in move.entries if entry.fact == GameOver())
    scene = Scene(play.game, play.setup, (play.head.state, play.head.state), islice(ends, 1))
    finale = next(
        (beat for beat in story.story_of(play.game.name).tell(scene) if isinstance(beat, Finale)), None
    )
    return moment(play, finale, words) if finale else None
