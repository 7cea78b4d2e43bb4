"""The turn in brief, beside the prompt: the die, the tile and the card, and what the last of them did."""

from functools import partial

from msgspec.structs import replace

from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk.turn import Turn
from companion.games.kabu.kiosk.words import draw_phrases, draw_words
from companion.games.kabu.story.beats import Bankruptcy, CardPlayed, MarketBeat
from companion.kiosk.board.die import draw_die
from companion.kiosk.board.frame import Board
from companion.kiosk.render import motion, theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect

HEIGHT = 52
AGAIN_SECONDS = 6


def draw_recap(board: Board[KabuGame], p: Painter, rect: Rect, turn: Turn) -> None:
    """A tap on it shows each of them at full size."""
    if not (throw := turn.throw) or board.host.timeline.covers_board:  # the moment tells it
        return
    rect = rect.middle(rect.w, HEIGHT)
    w = board.w
    cards = [beat for beat in turn.market if isinstance(beat, CardPlayed)]
    die, *cells, words = rect.cols(46, *[52] * len(cards), None, gap=5)
    draw_die(p, die.middle(46, 46), throw.shows, spins=False)
    for cell, card in zip(cells, cards, strict=True):
        with p.animated(cell, motion.flip(), when=card in turn.latest and not card.seconds):
            board.picture(p, cell, f"{card.deck}.{card.id}.small")
    told = [beat for beat in turn.market if not isinstance(beat, Bankruptcy)]
    beat = told[-1] if told else throw
    if told:
        p.touch(rect, "recap", partial(_show_again, board, turn.market))
    if p.large:
        draw_words(p, words.inset(3, 0), w.say(beat.title), (26, 22, 20), bold=True)
        return
    title, details = words.inset(3, -2).rows(22, None, gap=0)
    draw_words(p, title, w.say(beat.title), (20, 17), bold=True)
    ruins = [each.title for each in turn.market if isinstance(each, Bankruptcy)]
    phrases = [*map(w.say, (*ruins, *beat.brief))]
    draw_phrases(p, w, details, phrases, 17, theme.MUTED)


def _show_again(board: Board[KabuGame], beats: list[MarketBeat]) -> None:
    shown = [beat for beat in beats if beat.seconds or not isinstance(beat, Bankruptcy)]
    board.host.timeline.show(replace(beat, seconds=AGAIN_SECONDS) for beat in shown)
