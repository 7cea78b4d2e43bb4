"""When each moment and sound of the last moves comes. It keeps the time of the kiosk's `Timeline`."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from companion.core import Roll
from companion.core.beats import Beat, Finale, Throw
from companion.phone.big_screen.messages import Moment, Script, Sound, Total
from companion.phone.feed import told
from companion.phone.part import page_of
from companion.play.moves import Move
from companion.play.play import Play
from companion.table.telling import story
from companion.text import Words

THROW_SECONDS = 1.15
CUE_SECONDS = 0.35
MOST_CUES = 3
MOST_MOVES = 20
MOST_HELD_SECONDS = 15  # longer than the kiosk waits for its voice


class Show:
    """One for the table, so that a screen which connects during a reveal joins it at the right point."""

    def __init__(self, play: Play | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._play, self._clock = play, clock
        self._number, self._began = 0, clock()
        self._beats: Sequence[Beat] = ()
        self._thrown = False
        self._starts: dict[int, float | None] = {}  # of the moments that the kiosk has held, by their ids
        self.revision = 0  # counts the changes to those

    @property
    def elapsed(self) -> float:
        return round(self._clock() - self._began, 3)

    def follow(self, play: Play | None, held: Sequence[Beat] = ()) -> None:
        """A moment that the kiosk has `held` back begins when the kiosk begins it."""
        self._follow_moves(play)
        for beat in (beat for beat in self._beats if beat.seconds):
            was_held = self._starts.get(id(beat), 0) is None
            if (beat in held) != was_held:
                self._starts[id(beat)] = self.elapsed if was_held else None
                self.revision += 1

    def _follow_moves(self, play: Play | None) -> None:
        """The next move ends a moment. A move that the table may not see must not show, even by that."""
        old, self._play = self._play, play
        if not play or (old and play.head is old.head):
            return
        new = takewhile(lambda move: not old or move is not old.head, play.head.back())
        moves = list(islice(new, MOST_MOVES))
        if play.begun and not (old and _went_on(old, play) and moves[-1].parent is old.head):
            self._begin((), thrown=False)
        elif beats := [beat for move in reversed(moves) for beat in story.beats(play, move)]:
            self._begin(beats, _app_rolled(play, moves))

    def _begin(self, beats: Sequence[Beat], thrown: bool) -> None:
        self._number, self._began = self._number + 1, self._clock()
        self._beats, self._thrown, self._starts = beats, thrown, {}

    def script(self, words: Words) -> Script:
        assert self._play
        beats, die, sounds = self._beats, None, []
        start = tumble = suspense = THROW_SECONDS if self._thrown else 0.0
        if self._thrown:
            die = next((beat.shows for beat in beats if isinstance(beat, Throw)), None)
            beats, sounds = [beat for beat in beats if not isinstance(beat, Throw)], [Sound(0, "die", 0)]
        sounds += _sounds(beats, start)
        moments: list[Moment] = []
        for beat in (beat for beat in beats if beat.seconds):
            if moments:
                begun = self._starts.get(id(beat), start)
                start = start + MOST_HELD_SECONDS if begun is None else begun
                moments[-1] = replace(moments[-1], seconds=start - moments[-1].start)
                sounds += _sounds([beat], start)
            moments.append(moment(self._play, beat, words, start))
            suspense = start + beat.build_up if beat.build_up else suspense
            start += beat.seconds
        return Script(self._number, die, tumble, suspense, moments, sounds)


def moment(play: Play, beat: Beat, words: Words, start: float = 0) -> Moment:
    totals = [
        Total(each.seat, each.place, each.value, words.say(each.text), words.say(each.made_of))
        for each in (beat.totals if isinstance(beat, Finale) else ())
    ]
    extra = page_of(play.game.name).moment(beat, play.edition, words)
    return Moment(start, beat.seconds, beat.steps, beat.build_up, told(beat, words), totals, extra)


def _went_on(old: Play, play: Play) -> bool:
    return play.id == old.id and (play.rewound is None or play.rewound is old.rewound)


def _app_rolled(play: Play, moves: list[Move]) -> bool:
    move = play.recent_moves[0]
    return bool(move.played.by_app and move.parent and move in moves and isinstance(move.actions[0], Roll))


def _sounds(beats: Sequence[Beat], start: float) -> Iterator[Sound]:
    """Those up to the first moment, which drowns the rest. One that builds is alone, to keep in step."""
    first = next((index for index, beat in enumerate(beats) if beat.seconds), len(beats))
    cues = [*dict.fromkeys((beat.cue, beat.steps) for beat in beats[: first + 1] if beat.cue)]
    for index, (cue, steps) in enumerate([each for each in cues if each[1]][-1:] or cues[-MOST_CUES:]):
        yield Sound(start + index * CUE_SECONDS, cue, steps)
