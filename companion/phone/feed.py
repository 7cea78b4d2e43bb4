"""The game's beats as a phone is told them: since its seat's last move, or all of them for the Ledger.

Each move is worded and encoded once for each language, and a feed only adds the new move to what it had.
"""

from itertools import islice
from typing import NamedTuple

from msgspec import Raw

from companion.core import Decision
from companion.core.beats import Beat, Throw
from companion.core.memo import memo
from companion.phone import messages
from companion.table.commands import APP
from companion.table.history import Move
from companion.table.play import Play
from companion.table.story import beats
from companion.text import Language, Words

FEED_LINES = 16
STORY_LINES = 200
KEPT_MOVES = 2000


class Line(NamedTuple):
    beat: Beat
    encoded: bytes


class Feed(NamedTuple):
    lines: tuple[Line, ...] = ()  # the oldest first
    cut: bool = False  # some are left out

    def after(self, lines: tuple[Line, ...]) -> "Feed":
        kept = [*self.lines, *[line for line in lines if not line.beat.routine]]
        cut = self.cut or len(kept) > FEED_LINES
        while len(kept) > FEED_LINES:
            # A run of small moves must not push out a bankruptcy, but the latest lines always stay.
            older = kept[: FEED_LINES // 2]
            del kept[next((index for index, line in enumerate(older) if _is_small(line.beat)), 0)]
        return Feed(tuple(kept), cut)

    def encoded(self) -> Raw:
        return Raw(b"[%b]" % b",".join([line.encoded for line in self.lines]))


class Teller:
    """For one game in one language."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._lines: dict[tuple[Move, int | None], tuple[Line, ...]] = {}
        self._feeds: dict[int | None, tuple[Move | None, Feed]] = {}  # the last that each seat was sent

    def feed(self, play: Play, seat: int | None) -> Feed:
        """The seat's last move and all since. With no seat, the round or the turn so far."""
        known, feed = self._feeds.get(seat) or (None, Feed())
        new, move = [], play.head
        while move is not known:
            new.append(move)
            if not move.parent or _starts_feed(move, move.parent, seat):
                feed = Feed()
                break
            move = move.parent
        for move in reversed(new):
            feed = feed.after(self._of(play, move, seat))
        self._feeds[seat] = play.head, feed
        return feed

    def story(self, play: Play, seat: int | None) -> list[Raw]:
        """The latest first."""
        lines = (line for move in play.head.back() for line in reversed(self._of(play, move, seat)))
        return [Raw(line.encoded) for line in islice(lines, STORY_LINES)]

    def _of(self, play: Play, move: Move, seat: int | None) -> tuple[Line, ...]:
        viewer = seat if play.hidden else None
        lines = self._lines.get((move, viewer))
        if lines is None:
            if len(self._lines) >= KEPT_MOVES:
                self._lines.clear()
            lines = self._lines[move, viewer] = tuple(map(self._line, beats(play, move, viewer)))
        return lines

    def _line(self, beat: Beat) -> Line:
        return Line(beat, messages.encode(self.told(beat)))

    def told(self, beat: Beat) -> messages.Told:
        say = self.words.say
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
        )


@memo(lambda play, lang: (play.setup, play.hidden, lang), size=4)
def teller_of(play: Play, lang: Language) -> Teller:
    return Teller(Words(lang, play.setup.players))


def _starts_feed(move: Move, parent: Move, seat: int | None) -> bool:
    if seat is None:
        return any(entry.opens for entry in move.entries)
    for action in move.played.actions:
        if isinstance(action, Decision) and action.seat == seat:
            # A player who is still trading has not finished their move, and has not seen an auto-pass.
            goes_on = seat in move.prompt.seats and move.prompt.stage == parent.prompt.stage
            return not goes_on and move.played.source != APP
    return False


def _is_small(beat: Beat) -> bool:
    return beat.seat is not None and not beat.seconds and not beat.opens
