"""The game's beats as a phone is told them, since its seat's last move."""

from typing import NamedTuple

from companion.core import Decision
from companion.core.beats import Aside, Beat, Throw
from companion.core.memo import memo
from companion.phone import messages
from companion.play.events import APP
from companion.play.moves import Move
from companion.play.play import Play
from companion.table.telling.story import telling
from companion.text import Words

FEED_LINES = 16


class Line(NamedTuple):
    told: messages.Told
    small: bool  # it is a player's ordinary move


class Feed(NamedTuple):
    lines: list[messages.Told]  # the oldest first
    cut: bool  # some lines are left out


def feed_for(play: Play, seat: int | None, words: Words) -> Feed:
    """The seat's last move and all since. With no seat, the round or the turn so far."""
    moves = [play.head]
    while (parent := moves[-1].parent) and not _starts_feed(play, moves[-1], parent, seat):
        moves.append(parent)
    viewer = seat if play.hidden else None
    lines = [line for move in reversed(moves) for line in _lines(play, move, viewer, words)]
    cut = len(lines) > FEED_LINES
    while len(lines) > FEED_LINES:
        # A run of small moves must not push out a bankruptcy, but the latest lines always stay.
        del lines[next((at for at in range(FEED_LINES // 2) if lines[at].small), 0)]
    return Feed([line.told for line in lines], cut)


# Most of a feed was in the last one, and wording it again would be half of a broadcast.
@memo(lambda play, move, seat, words: (move, seat, words.lang, play.setup, play.notes, play.hidden), size=500)
def _lines(play: Play, move: Move, seat: int | None, words: Words) -> list[Line]:
    # A bankruptcy that a correction brings has a picture, and stays an event of the game.
    return [
        Line(told(beat, words, move.corrects and not beat.pictures), _is_small(beat))
        for beat in telling(play, move, seat)
        if not beat.routine
    ]


def told(beat: Beat, words: Words, corrects: bool = False) -> messages.Told:
    say = (Words(words.lang, beat.names) if beat.names else words).say
    return messages.Told(
        title=say(beat.title),
        details=[say(detail) for detail in beat.details],
        effects=[messages.Effect(each.seat, say(each.text), each.gain) for each in beat.effects],
        seat=beat.seat,
        pictures=list(beat.pictures),
        die=beat.shows if isinstance(beat, Throw) else None,
        cue=beat.cue,
        moment=beat.seconds > 0 or beat.cue == "crash",
        routine=beat.routine,
        opens=beat.opens,
        aside=corrects or isinstance(beat, Aside),
    )


def _is_small(beat: Beat) -> bool:
    return beat.seat is not None and not beat.seconds and not beat.opens


def _starts_feed(play: Play, move: Move, parent: Move, seat: int | None) -> bool:
    if seat is None:
        return any(entry.opens for entry in move.entries)
    for action in move.played.actions:
        if isinstance(action, Decision) and action.seat == seat:
            # A player who is still trading has not finished their move, nor seen a pass made for them.
            if seat in move.prompt.seats and move.prompt.stage == parent.prompt.stage:
                return False
            rule = play.game.auto_pass
            passed_for = move.played.proxy and rule and rule.action(parent.state, seat) == action
            return not passed_for and move.played.source != APP
    return False
