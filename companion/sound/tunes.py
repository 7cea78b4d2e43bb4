"""What each cue sounds like. All but the bad news is in C major, so sounds that overlap agree."""

from typing import NamedTuple

from companion.core.beats import Cue
from companion.sound.synth import (
    BELL,
    HORN,
    MARIMBA,
    WOOD,
    Timbre,
    Wave,
    hertz,
    mix,
    pcm,
    strike,
    swish,
)

# Peaks, as shares of full scale. What is heard every turn is softer, and two sounds at once do not clip.
SOFT, LOUD = 0.35, 0.6
RANK_SECONDS = 0.7  # from one rank of a reveal to the next
COUNT_SECONDS = 0.9  # for each player in the final count


class Tune(NamedTuple):
    ending: bytes
    build: tuple[bytes, ...] = ()  # rising steps that can lead up to it

    def after(self, steps: int) -> bytes:
        """The highest step always comes last. The lowest is repeated if there are too few."""
        build = self.build[:1] * steps + self.build[1:]
        return b"".join((*build[max(0, len(build) - steps) :], self.ending))


def compose() -> dict[Cue, Tune]:
    """It computes for a second or more, so call it in a worker process."""
    ranks = [pcm(_rank(note), 0.45, RANK_SECONDS) for note in ("G4", "A4", "C5", "D5")]
    counts = [pcm(_count(note), SOFT, COUNT_SECONDS) for note in ("C5", "D5", "E5", "G5", "A5")]
    return {
        "die": Tune(pcm(_die(), 0.45)),
        "card": Tune(pcm(_card(), SOFT)),
        "money": Tune(pcm(_notes(BELL, "G5 C6 E6", 0.06, 0.45), SOFT)),
        "reveal": Tune(pcm(_notes(BELL, "C5 E5 G5 C6", 0.035, 1.3), LOUD), tuple(ranks)),
        "warning": Tune(pcm(_warning(), 0.5)),
        "crash": Tune(pcm(_crash(), LOUD)),
        "win": Tune(pcm(_fanfare(), LOUD), tuple(counts)),
    }


def _notes(timbre: Timbre, notes: str, apart: float, seconds: float) -> Wave:
    return mix(
        (apart * index, 1, strike(timbre, hertz(note), seconds)) for index, note in enumerate(notes.split())
    )


def _die() -> Wave:
    """Bounces that come sooner and softer, while the die on the screen tumbles."""
    bounces = ((0, 900), (0.19, 1150), (0.34, 820), (0.46, 1250), (0.55, 980), (0.62, 1100), (0.67, 940))
    return mix((at, 1 - at, strike(WOOD, pitch, 0.06)) for at, pitch in bounces)


def _card() -> Wave:
    """It slides, and is put down."""
    return mix([(0, 1, swish(900, 2800, 0.15)), (0.12, 0.6, strike(WOOD, 420, 0.08))])


def _rank(note: str) -> Wave:
    """A note as the rank appears, then a drum roll that swells towards the next."""
    tap = strike(WOOD, 300, 0.06)
    roll = [(0.28 + 0.05 * index, 0.06 + 0.025 * index, tap) for index in range(8)]
    return mix([(0, 1, strike(MARIMBA, hertz(note), 0.6)), *roll])


def _count(note: str) -> Wave:
    tick = strike(MARIMBA, hertz(note), 0.14)
    return mix((COUNT_SECONDS * index / 6, 0.5 if index else 1, tick) for index in range(6))


def _warning() -> Wave:
    call = _notes(BELL, "A5 Eb5", 0.16, 0.5)
    return mix([(0, 1, call), (0.42, 0.8, call)])


def _crash() -> Wave:
    """Three steps down, and a last note that sags."""
    fall = _notes(HORN, "G4 Gb4 F4", 0.24, 0.45)
    return mix([(0, 0.8, fall), (0.72, 1, strike(HORN, hertz("E4"), 1.1, bend=-0.35))])


def _fanfare() -> Wave:
    return mix(
        [
            (0, 1, _notes(HORN, "G4 C5 E5 G5", 0.11, 0.4)),
            (0.5, 0.6, _notes(HORN, "C5 E5 G5 C6", 0.012, 1.6)),
            (0.75, 0.3, _notes(BELL, "G6 E6 G6 C7", 0.09, 0.7)),
        ]
    )
