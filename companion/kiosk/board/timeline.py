"""What the board is showing of the last move, and since when: its moments in turn, and then the board."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from companion.core.beats import Beat, Cue
from companion.core.guide import Lesson
from companion.kiosk.render.painter import AT_REST

CUE_SECONDS = 0.35  # between the sounds of one move
MOST_CUES = 3


class Sounds(Protocol):
    def play(self, cue: Cue, steps: int) -> None: ...

    def hush(self) -> None: ...


class Timeline:
    def __init__(self, clock: Callable[[], float], sounds: Sounds, calm: bool = False) -> None:
        self.calm = calm  # moments are still shown, but nothing moves
        self._clock, self._sounds = clock, sounds
        self._moments: deque[Beat] = deque()
        self._cues: deque[tuple[float, Cue, int]] = deque()
        self._began = -AT_REST
        self._unsaid: list[Lesson] = []  # that were still waiting their turn when play went on

    @property
    def moment(self) -> Beat | None:
        return self._moments[0] if self._moments else None

    @property
    def lessons(self) -> int:
        return sum(isinstance(beat, Lesson) for beat in self._moments)

    @property
    def time(self) -> float:
        """Seconds into the moment, or since the board came back."""
        return AT_REST if self.calm else self._clock() - self._began

    def show(self, beats: Iterable[Beat]) -> None:
        """In place of whatever was being shown."""
        beats = list(beats)
        if self._moments:
            self._sounds.hush()
        waiting = [*self._moments][1:]
        self._unsaid += [beat for beat in waiting if isinstance(beat, Lesson) and beat not in beats]
        self._moments = deque(beat for beat in beats if beat.seconds)
        self._began = self._clock()
        self._cues = deque(
            (self._began + index * CUE_SECONDS, cue, 0 if self.calm else steps)
            for index, (cue, steps) in enumerate(_cues(beats))
        )

    def teach(self, lessons: Sequence[Lesson], catch_up: bool) -> None:
        """After the moments, and in place of any other lessons but those that are left to `catch_up` on."""
        unsaid = [lesson for lesson in self._unsaid if catch_up and lesson not in lessons]
        moments = (beat for beat in self._moments if not isinstance(beat, Lesson))
        self._moments, self._unsaid = deque((*moments, *unsaid, *lessons)), []

    def stop(self) -> None:
        self.show(())
        self._began = -AT_REST

    def skip(self) -> None:
        """On to the next moment, or back to the board."""
        self.show([*self._moments][1:])

    def tick(self) -> bool:
        """True if a moment has ended."""
        now = self._clock()
        timed = None if isinstance(self.moment, Lesson) else self.moment
        if ended := bool(timed and now - self._began >= timed.seconds):
            self.skip()
        while self._cues and self._cues[0][0] <= now:
            self._sounds.play(*self._cues.popleft()[1:])
        return ended


def _cues(beats: list[Beat]) -> list[tuple[Cue, int]]:
    """Those up to the first moment, which drowns the rest. One that builds is alone, to keep in step."""
    first = next((index for index, beat in enumerate(beats) if beat.seconds), len(beats))
    cues = [*dict.fromkeys((beat.cue, beat.steps) for beat in beats[: first + 1] if beat.cue)]
    return [(cue, steps) for cue, steps in cues if steps][-1:] or cues[-MOST_CUES:]
