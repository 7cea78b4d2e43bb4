"""A lesson: three photos of each face, each checked as it is taken."""

from math import dist
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from companion.camera.die.detection import Blob, photograph
from companion.camera.die.matching import Pattern, Search, blur
from companion.camera.die.reading import best_scores
from companion.camera.die.store import TAUGHT_A_FACE, Photo, TaughtDie
from companion.camera.die.throws import SettledFrame
from companion.camera.images import Image, picture
from companion.camera.status import Progress
from companion.core import FACES, Die, Message

SHARP = 0.5  # focused photos measure 0.65 to 0.9; blurred by half a stroke's width, 0.45 to 0.55
USUAL_AGREEMENT = 0.87  # between two photos of one face, until this die's own is known


def has_glare(photo: Image) -> bool:
    """A burnt-out patch, thicker than a numeral, on a die that is not white itself."""
    middle = photo[20:-20, 20:-20]
    patch = cv2.erode((middle >= 245).astype(np.uint8), np.ones((7, 7), np.uint8), borderValue=(0,))
    return bool(patch.any() and np.median(middle) < 190)


def sharpness(photo: Image) -> float:
    """The ratio of fine detail to coarse, which does not depend on contrast."""
    fine, medium, coarse = (blur(photo.astype(np.float32), sigma)[20:-20, 20:-20] for sigma in (1, 2, 4))
    return float(np.std(fine - medium) / (np.std(medium - coarse) + 1e-3))


class Shot(NamedTuple):
    face: int
    pattern: Pattern
    blob: Blob
    radius: float  # as a share of the picture's width
    agreement: float | None  # with the earlier photos of its face


class Lesson:
    def __init__(self, die: Die) -> None:
        self.die = die
        self.warning: Message | None = None
        self.held: Shot | None = None  # a photo that drew a warning; left out unless the person keeps it
        self.last: Image | None = None
        self._shots: list[Shot] = []

    @property
    def taken(self) -> tuple[int, ...]:
        return tuple(sum(shot.face == face for shot in self._shots) for face in FACES)

    @property
    def face(self) -> int | None:
        return next((face for face in FACES if self.taken[face - 1] < TAUGHT_A_FACE), None)

    @property
    def radius(self) -> float | None:
        return median(shot.radius for shot in self._shots) if self._shots else None

    def progress(self) -> Progress:
        photo = None if self.last is None else picture(self.last)
        return Progress(self.face, self.taken, self.warning, self.held is not None, photo)

    def see(self, settled: SettledFrame) -> bool:
        """Returns whether something was put down for the lesson."""
        if not (settled.thrown or (settled.again and self.warning)) or not settled.blobs or not self.face:
            return False
        if settled.several:
            self.last, self.held, self.warning = None, None, Message("camera.warn.several")
        else:
            self.offer(photograph(settled.frame, settled.blobs[0]), settled.blobs[0], settled.frame.shape[1])
        return True

    def offer(self, photo: Image, blob: Blob, width: int) -> None:
        if not (face := self.face):
            return
        taught = [(shot.face, shot.pattern) for shot in self._shots]
        scores = best_scores(photo, taught, Search([each for _, each in taught])) if taught else {}
        shot = Shot(face, Pattern(photo), blob, blob.radius / width, scores.get(face))
        self.last, self.held, self.warning = photo, shot, self._fault(shot, scores)
        if not self.warning:
            self.keep()

    def keep(self) -> None:
        if self.held:
            self._shots.append(self.held)
        self.held = self.warning = None

    def again(self, face: int) -> None:
        self._shots = [shot for shot in self._shots if shot.face != face]
        self.last = self.held = self.warning = None

    def result(self) -> TaughtDie:
        assert self.radius
        shots = sorted(self._shots, key=lambda shot: shot.face)
        return TaughtDie(self.radius, tuple(Photo(shot.face, shot.pattern.photo.tobytes()) for shot in shots))

    def _fault(self, shot: Shot, scores: dict[int, float]) -> Message | None:
        photo, blob = shot.pattern.photo, shot.blob
        if has_glare(photo):
            return Message("camera.warn.glare")
        if sharpness(photo) < SHARP:
            return Message("camera.warn.blur")
        own = [other for other in self._shots if other.face == shot.face]
        usual = median([each.agreement for each in self._shots if each.agreement] or [USUAL_AGREEMENT])
        best = next(iter(scores), shot.face)
        if self.die.mark(best) != self.die.mark(shot.face) and scores[best] > usual - 0.08:
            return Message("camera.warn.other", {"mark": self.die.mark(best)})
        if own and scores.get(shot.face, 0) < usual - 0.17:
            return Message("camera.warn.unlike", {"mark": self.die.mark(shot.face)})
        if any(dist(blob[:2], other.blob[:2]) < 1.5 * blob.radius for other in own):
            return Message("camera.warn.spot")
        return None
