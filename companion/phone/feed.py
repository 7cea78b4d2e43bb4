"""The game's beats as a phone is told them, since its seat's last move.

Each move is worded and encoded once for each language, and a feed only adds the new move to what it had.
"""

from msgspec import Raw, Struct

from companion.core import Decision
from companion.core.beats import Aside, Beat, Throw
from companion.core.memo import memo
from companion.phone import messages
from companion.play.events import APP
from companion.play.moves import Move
from companion.play.notes import Note
from companion.play.play import Play
from companion.table.telling.story import telling
from companion.text import Language, Words

FEED_LINES = 16
KEPT_MOVES = 500


class Feed(Struct, frozen=True):
    lines: tuple[bytes, ...] = ()  # each a `Told`, the oldest first
    small: tuple[bool, ...] = ()  # for each line, whether it is a player's ordinary move
    cut: bool = False  # some lines are left out

    def then(self, more: "Feed") -> "Feed":
        if not more.lines:
            return self
        lines, small, cut = self.lines + more.lines, self.small + more.small, self.cut
        while len(lines) > FEED_LINES:
            # A run of small moves must not push out a bankruptcy, but the latest lines always stay.
            gone = small.index(True) if True in small[: FEED_LINES // 2] else 0
            lines, small, cut = lines[:gone] + lines[gone + 1 :], small[:gone] + small[gone + 1 :], True
        return Feed(lines, small, cut)

    def encoded(self) -> Raw:
        return Raw(b"[%b]" % b",".join(self.lines))


EMPTY = Feed()


class Teller:
    """For one game in one language."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._news: dict[tuple[Move, int | None], Feed] = {}  # what each move adds, for each viewer
        self._feeds: dict[int | None, tuple[Move | None, Feed]] = {}  # the last that each seat was sent
        self._notes: Note | None = None  # the latest of which those two know

    def feed(self, play: Play, seat: int | None) -> Feed:
        """The seat's last move and all since. With no seat, the round or the turn so far."""
        if play.notes is not self._notes:  # a note can add to a move that has been told
            self._news, self._feeds, self._notes = {}, {}, play.notes
        known, feed = self._feeds.get(seat) or (None, EMPTY)
        new, move = [], play.head
        while move is not known:
            new.append(move)
            if not move.parent or _starts_feed(play, move, move.parent, seat):
                feed = EMPTY
                break
            move = move.parent
        viewer = seat if play.hidden else None
        for move in reversed(new):
            feed = feed.then(self._news.get((move, viewer)) or self._tell(play, move, viewer))
        self._feeds[seat] = play.head, feed
        return feed

    def _tell(self, play: Play, move: Move, viewer: int | None) -> Feed:
        if len(self._news) >= KEPT_MOVES:
            self._news.clear()
        shown = [beat for beat in telling(play, move, viewer) if not beat.routine]
        # A bankruptcy that a correction brings has a picture, and stays an event of the game.
        lines = [messages.encode(self.told(beat, move.corrects and not beat.pictures)) for beat in shown]
        small = [beat.seat is not None and not beat.seconds and not beat.opens for beat in shown]
        news = self._news[move, viewer] = Feed(tuple(lines), tuple(small))
        return news

    def told(self, beat: Beat, corrects: bool = False) -> messages.Told:
        say = (Words(self.words.lang, beat.names) if beat.names else self.words).say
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


@memo(lambda play, lang: (play.setup, play.hidden, lang), size=4)
def teller_of(play: Play, lang: Language) -> Teller:
    return Teller(Words(lang, play.setup.players))


def _starts_feed(play: Play, move: Move, parent: Move, seat: int | None) -> bool:
    if seat is None:
        return any(entry.opens for entry in move.entries)
    for action in move.played.actions:
        if isinstance(action, Decision) and action.seat == seat:
            # A player who is still trading has not finished their move, nor seen a pass made for them.
            goes_on = seat in move.prompt.seats and move.prompt.stage == parent.prompt.stage
            rule = play.game.auto_pass
            passed_for = move.played.proxy and rule and rule.action(parent.state, seat) == action
            return not goes_on and not passed_for and move.played.source != APP
    return False
