"""What the board is showing of the last move, and since when: its moments in turn, and then the board."""

from collections import deque
from collections.abc import Callable, Iterable

from companion.core.beats import Beat, Cue
from companion.core.guide import Lesson
from companion.kiosk.paint import AT_REST

CUE_SECONDS = 0.35  # between the sounds of one move
MOST_CUES = 3


class Timeline:
    def __init__(self, clock: Callable[[], float], sound: Callable[[Cue], object]) -> None:
        self.calm = False  # moments are still shown, but nothing moves
        self._clock, self._sound = clock, sound
        self._moments: deque[Beat] = deque()
        self._cues: deque[tuple[float, Cue]] = deque()
        self._began = -AT_REST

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
        self._moments = deque(beat for beat in beats if beat.seconds)
        self._began = self._clock()
        # What comes after a moment has been drowned by it.
        first = next((index for index, beat in enumerate(beats) if beat.seconds), len(beats))
        cues = [*dict.fromkeys(beat.cue for beat in beats[: first + 1] if beat.cue)][-MOST_CUES:]
        self._cues = deque((self._began + index * CUE_SECONDS, cue) for index, cue in enumerate(cues))

    def teach(self, lessons: Iterable[Lesson]) -> None:
        """After the moments, and in place of any other lessons."""
        self._moments = deque((*(beat for beat in self._moments if not isinstance(beat, Lesson)), *lessons))

    def stop(self) -> None:
        self.show(())
        self._began = -AT_REST

    def skip(self) -> None:
        """On to the next moment, or back to the board."""
        self._moments.popleft()
        self.show(self._moments)

    def tick(self) -> bool:
        """True if a moment has ended."""
        now = self._clock()
        timed = None if isinstance(self.moment, Lesson) else self.moment
        if ended := bool(timed and now - self._began >= timed.seconds):
            self.skip()
        while self._cues and self._cues[0][0] <= now:
            self._sound(self._cues.popleft()[1])
        return ended
