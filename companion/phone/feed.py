"""The game's beats as a phone is told them, since its seat's last move."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.core import Decision
from companion.core.beats import Aside, Beat, PassEnded, Throw
from companion.core.memo import memo
from companion.phone import messages
from companion.play.events import APP
from companion.play.moves import Move
from companion.play.play import Play
from companion.table.telling.story import passes_ended, telling
from companion.text import Language, Words

FEED_LINES = 16


class Line(NamedTuple):
    told: messages.Told
    small: bool  # it is a player's ordinary move
    woken: tuple[int, ...] = ()  # the seats whose auto-pass it says has ended


class Feed(NamedTuple):
    lines: tuple[Line, ...] = ()  # the oldest first
    cut: bool = False  # some lines are left out


def feed_for(play: Play, seat: int | None, words: Words) -> Feed:
    """The seat's last move and all since. With no seat, the round or the turn so far."""
    last_feeds = _last_feeds(play, words.lang)
    known, feed = last_feeds.get(seat, (None, Feed()))
    new, move = [], play.head
    while move is not known:
        new.append(move)
        if not move.parent or _starts_feed(play, move, move.parent, seat):
            feed = Feed()
            break
        move = move.parent
    viewer = seat if play.hidden else None
    lines = [*feed.lines, *(line for move in reversed(new) for line in _lines(play, move, viewer, words))]
    lines = _passes_joined(lines, words)
    cut = feed.cut or len(lines) > FEED_LINES
    while len(lines) > FEED_LINES:
        # A run of small moves must not push out a bankruptcy, but the latest lines always stay.
        del lines[next((at for at in range(FEED_LINES // 2) if lines[at].small), 0)]
    feed = Feed(tuple(lines), cut)
    last_feeds[seat] = play.head, feed
    return feed


def _passes_joined(lines: list[Line], words: Words) -> list[Line]:
    """One short line, in the place of the last. A seat is told its own reason beside its keys."""
    if not (places := [at for at, line in enumerate(lines) if line.woken]):
        return lines
    ended = passes_ended(seat for line in lines for seat in line.woken)
    joined = Line(messages.Told(words.say(ended.title), routine=True, aside=True), True, ended.seats)
    return [joined if line.woken else line for at, line in enumerate(lines) if at not in places[:-1]]


@memo(lambda play, lang: (lang, play.setup, play.notes, play.hidden, play.die), size=4)
def _last_feeds(play: Play, lang: Language) -> dict[int | None, tuple[Move, Feed]]:
    """Each seat's, with its last move. Telling every feed afresh would double the time of a broadcast."""
    return {}


@memo(
    lambda play, move, seat, words: (move, seat, words.lang, play.setup, play.notes, play.hidden, play.die),
    size=50,
)
def _lines(play: Play, move: Move, seat: int | None, words: Words) -> list[Line]:
    # A bankruptcy that a correction brings has a picture, and stays an event of the game.
    return [
        Line(
            told(replace(beat, details=beat.brief), words, move.corrects and not beat.pictures),
            _is_small(beat),
            beat.seats if isinstance(beat, PassEnded) else (),
        )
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
