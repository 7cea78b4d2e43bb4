"""What the board is showing of the last move, and since when: its moments in turn, and then the board."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple, Protocol

from companion.core.beats import Beat, Cue, Throw
from companion.core.guide import Lesson
from companion.kiosk.board.die import TUMBLE_SECONDS
from companion.kiosk.render.painter import AT_REST
from companion.play.moves import Move

CUE_SECONDS = 0.35  # between the sounds of one move
MOST_CUES = 3
OVERRUN_SECONDS = 12  # that the next moment waits for the voice, at most
THROW_SECONDS = TUMBLE_SECONDS + 0.25  # the die lies still for long enough to be read


class Sounds(Protocol):
    def play(self, cue: Cue, steps: int) -> None: ...

    def hush(self) -> None: ...


class Tumble(NamedTuple):
    """A die that the app rolled. What it brought waits until it has landed."""

    before: Move
    face: int


class Timeline:
    def __init__(self, clock: Callable[[], float], sounds: Sounds, calm: bool = False) -> None:
        self.calm = calm  # moments are still shown, but nothing moves
        self._clock, self._sounds = clock, sounds
        self._moments: deque[Beat] = deque()
        self._cues: deque[tuple[float, Cue, int]] = deque()
        self._began = -AT_REST  # still to come, while a die tumbles
        self._tumble: Tumble | None = None
        self._news = False  # the moments lead to the prompt, and are not being shown again
        self._ticked: tuple[object, ...] = (None, False)
        self._unsaid: list[Lesson] = []  # that were still waiting their turn when play went on

    @property
    def moment(self) -> Beat | None:
        return self._moments[0] if self._moments else None

    @property
    def waiting(self) -> tuple[Beat, ...]:
        """The moments that follow the one that is on."""
        return tuple(beat for beat in [*self._moments][1:] if not isinstance(beat, Lesson))

    @property
    def lesson_below(self) -> Lesson | None:
        """A lesson about the board takes the prompt's place, and not the board's."""
        return self.moment if isinstance(self.moment, Lesson) and not self.moment.about_keys else None

    @property
    def covers_board(self) -> bool:
        return bool(self.moment and not self.lesson_below)

    @property
    def lessons(self) -> int:
        return sum(isinstance(beat, Lesson) for beat in self._moments)

    @property
    def time(self) -> float:
        """Seconds into the tumble or the moment, or since the board came back."""
        return AT_REST if self.calm else self._elapsed + (THROW_SECONDS if self.tumble else 0)

    @property
    def _elapsed(self) -> float:
        return round(self._clock() - self._began, 6)

    @property
    def tumble(self) -> Tumble | None:
        return self._tumble if self._elapsed < 0 and not self.calm else None

    @property
    def suspense(self) -> float:
        """Seconds until the die lands, or until the moment that is on comes to its point."""
        if self.calm or not self._news:
            return 0
        point = self.moment.build_up if self.moment and not self.tumble else 0
        return max(0, round(point - self._elapsed, 6))

    @property
    def holds_prompt(self) -> bool:
        """Whether the prompt rests on something that has yet to be shown."""
        to_come = any(beat.build_up for beat in [*self._moments][1:])
        return self.suspense > 0 or (to_come and self._news and not self.calm)

    def has_shown(self, moment: Beat | None, begun: bool = False) -> bool:
        """Whether the die has landed, and this moment has come to its point or, if asked, has `begun`."""
        if self.tumble or any(moment is later for later in [*self._moments][1:]):
            return False
        return begun or moment is not self.moment or not self.suspense

    def tell(self, beats: Sequence[Beat], tumble: Tumble | None = None) -> None:
        """Show the moves that have just led to the prompt."""
        if tumble and not self.calm:
            self.show(beat for beat in beats if not isinstance(beat, Throw))
            self._postpone(THROW_SECONDS)
            self._cues.appendleft((self._clock(), "die", 0))
        else:
            self.show(beats)
        self._tumble, self._news = tumble, True

    def finish(self) -> None:
        """Cut the suspense short. A moment with none gives way to the next."""
        if not self.suspense:
            self.skip()
            return
        if not self.tumble and self.moment and self.moment.cue:
            self._sounds.hush()
            self._cues = deque([(self._clock(), self.moment.cue, 0)])
        self._postpone(-self.suspense)

    def _postpone(self, seconds: float) -> None:
        self._began += seconds
        self._cues = deque((at + seconds, cue, steps) for at, cue, steps in self._cues)

    def show(self, beats: Iterable[Beat]) -> None:
        """In place of whatever was being shown."""
        beats = list(beats)
        if self._moments:
            self._sounds.hush()
        waiting = [*self._moments][1:]
        self._unsaid += [beat for beat in waiting if isinstance(beat, Lesson) and beat not in beats]
        self._moments = deque(beat for beat in beats if beat.seconds)
        self._began, self._news = self._clock(), False
        self._cues = deque(
            (self._began + index * CUE_SECONDS, cue, 0 if self.calm else steps)
            for index, (cue, steps) in enumerate(_cues(beats))
        )

    def teach(self, lessons: Sequence[Lesson], due: Container[str] | None) -> None:
        """After the moments, and in place of other lessons. Each unsaid one comes first once it is `due`.

        With None, the unsaid ones are forgotten.
        """
        new = {lesson.id for lesson in lessons}
        unsaid = {each.id: each for each in self._unsaid if due is not None and each.id not in new}
        late = [unsaid.pop(id) for id in list(unsaid) if due and id in due]
        moments = (beat for beat in self._moments if not isinstance(beat, Lesson))
        self._moments, self._unsaid = deque((*moments, *late, *lessons)), [*unsaid.values()]

    def stop(self) -> None:
        self.show(())
        self._began = -AT_REST

    def skip(self) -> None:
        """On to the next moment, or back to the board."""
        (self.tell if self._news else self.show)([*self._moments][1:])

    def tick(self, speaking: bool = False) -> bool:
        """True if a tumble, a build-up or a moment has ended."""
        now = self._clock()
        timed = None if isinstance(self.moment, Lesson) else self.moment
        overrun = OVERRUN_SECONDS if speaking and len(self._moments) > 1 else 0
        if ended := bool(timed and self._elapsed >= timed.seconds + overrun):
            self.skip()
        while self._cues and self._cues[0][0] <= now:
            self._sounds.play(*self._cues.popleft()[1:])
        before, self._ticked = self._ticked, (self.tumble, self.holds_prompt)
        return ended or before != self._ticked


def _cues(beats: list[Beat]) -> list[tuple[Cue, int]]:
    """Those up to the first moment, which drowns the rest. One that builds is alone, to keep in step."""
    first = next((index for index, beat in enumerate(beats) if beat.seconds), len(beats))
    cues = [*dict.fromkeys((beat.cue, beat.steps) for beat in beats[: first + 1] if beat.cue)]
    return [(cue, steps) for cue, steps in cues if steps][-1:] or cues[-MOST_CUES:]
