"""Says which face a photo shows, or that it cannot be sure."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from companion.camera.die.matching import Pattern, Search, strokes
from companion.camera.images import Image
from companion.core import D12, Die

FITS = 12  # how many of the rough search's best matches are fitted exactly
FITS_A_FACE = 4  # the most for one face, so that the runner-up is always fitted too
CHANCE = 0.55  # what some wrong face scores on any die, even if it has not been taught
LEAST_MARGIN, MOST_MARGIN = 0.34, 0.5
ALLOWANCE = 0.33  # how far below the taught photos' own margin a throw may fall


class Reading(NamedTuple):
    scores: dict[int, float]  # of the likeliest faces, the best first
    needed: float

    @property
    def guesses(self) -> tuple[int, ...]:
        return tuple(self.scores)[:3]

    @property
    def score(self) -> float:
        return max(self.scores.values())

    @property
    def margin(self) -> float:
        """How much of the way from the runner-up to a perfect match the best face goes.

        Poor light lowers every score but leaves this much the same. A face never taught has none.
        """
        second = max([CHANCE, *list(self.scores.values())[1:]])
        return (self.score - second) / max(1 - second, 0.1)

    @property
    def face(self) -> int | None:
        return self.guesses[0] if self.margin >= self.needed else None


class Reader:
    """Reads one taught die. Faces that bear the same mark are all read as the first of them."""

    def __init__(self, taught: Sequence[tuple[int, Pattern]], die: Die = D12) -> None:
        self._taught = [(die.first_alike(face), pattern) for face, pattern in taught]
        self._search = Search([pattern for _, pattern in taught])
        # Crisp, even numerals make wrong faces look better too, so such a die needs a wider margin.
        counts = Counter(face for face, _ in taught)
        samples = {face: pattern for face, pattern in reversed(taught) if counts[face] > 1}
        scores = [best_scores(each.photo, self._taught, self._search, each) for each in samples.values()]
        margins = [Reading(each, 0).margin for each in scores]
        self._needed = min(MOST_MARGIN, max(LEAST_MARGIN, median(margins or [0]) - ALLOWANCE))

    def read(self, photo: Image) -> Reading:
        """A webcam may have begun to mirror its picture since the die was taught."""
        reading = self._compare(photo)
        if reading.face:
            return reading
        mirrored = self._compare(photo[:, ::-1])
        return mirrored if mirrored.face and mirrored.score > reading.score else reading

    def _compare(self, photo: Image) -> Reading:
        return Reading(best_scores(photo, self._taught, self._search), self._needed)


def best_scores(
    photo: Image, taught: Sequence[tuple[int, Pattern]], search: Search, without: Pattern | None = None
) -> dict[int, float]:
    image, fits = strokes(photo), Counter[int]()
    best: dict[int, float] = {}
    for index, pose in search.leads(image):
        face, pattern = taught[index]
        if pattern is not without and fits[face] < FITS_A_FACE:
            fits[face] += 1
            best[face] = max(best.get(face, 0), pattern.fit(image, pose))
            if fits.total() == FITS:
                break
    return dict(sorted(best.items(), key=lambda item: -item[1]))
