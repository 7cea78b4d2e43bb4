"""Finds a game's cards, dials and mat in a picture, by their markers."""

import math
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from companion.art import dial
from companion.art.geometry import Box, Point, around
from companion.art.pieces import Mat, Pieces
from companion.camera.images import Image
from companion.camera.mat.markers import MarkerFinder
from companion.camera.mat.sightings import Bid, Corners, Pose, Seen, Sighting, middle

SURE = 0.3  # of the step between two digits: a pointer further than this from both is between them
LEAST_SPREAD = 0.2  # of the mat, between the markers seen. With less, its far side would be a guess.
MAT_SLACK = 12  # mm. Tape and lenses move a marker less than this; panels in the wrong order, much more.
PIVOT_SLACK = 9  # mm from where its plate puts it. The pointers of the next dial are at least 27 away.


class PieceReader:
    """It keeps nothing from one picture to the next."""

    def __init__(self, pieces: Pieces, edition: Any) -> None:
        self._cards, self._mat, self._dials = pieces.cards(edition), pieces.mat, pieces.dials
        dials = [self._dials.pointer, *self._dials.plates] if self._dials else []
        self._finder = MarkerFinder([*self._cards, *self._mat.markers, *dials])

    def read(self, image: Image) -> Seen:
        """The image is grey or BGR, of any size."""
        found = self._finder.find(image)
        sightings = [Sighting(piece, at) for code, piece in self._cards.items() for at in found[code]]
        # With two mats in view, there is no telling which marker is whose.
        on_mat = {code: found[code][0] for code in self._mat.markers if len(found[code]) == 1}
        return Seen(
            sightings=(*sightings, *self._bids(found)),
            mat_corners=tuple(on_mat[code] for code in self._mat.corners if code in on_mat),
            pose=_pose(self._mat, on_mat),
            bare=tuple(slot for code, slot in self._mat.slots.items() if code in on_mat),
        )

    def _bids(self, found: dict[int, list[Corners]]) -> Iterator[Sighting]:
        if self._dials:
            for mark, code in enumerate(self._dials.plates):
                for plate in found[code]:
                    if amounts := _amounts(plate, found[self._dials.pointer]):
                        yield Sighting(Bid(mark, amounts), plate)


def _pose(mat: Mat, found: dict[int, Corners]) -> Pose | None:
    markers = mat.markers
    printed = np.array([corner for code in found for corner in markers[code].corners], np.float32)
    if len(found) < 3 or cv2.contourArea(cv2.convexHull(printed)) < LEAST_SPREAD * mat.box.w * mat.box.h:
        return None
    seen = np.array([corner for at in found.values() for corner in at])
    matrix, _ = cv2.findHomography(printed, seen)
    if matrix is None:
        return None
    pose = Pose(tuple(matrix.ravel().tolist()), tuple(np.linalg.inv(matrix).ravel().tolist()))
    fits = all(math.dist(pose.to_mat(at), place) < MAT_SLACK for at, place in zip(seen, printed, strict=True))
    return pose if fits else None


def _amounts(plate: Corners, pointers: list[Corners]) -> tuple[int, ...]:
    """Empty unless both of the plate's pointers are in view."""
    amounts = [0]
    for unit, pivot in dial.PIVOTS.items():
        near = [p for p in pointers if math.dist(_beside(plate, dial.MARKER, middle(p)), pivot) < PIVOT_SLACK]
        if len(near) != 1:
            return ()
        # The line from the pivot to the plate's marker is fixed. The pointer sees it turn the other way.
        fixed = _bearing(dial.MARKER.centre[0] - pivot[0], dial.MARKER.centre[1] - pivot[1])
        steps = 10 * (fixed - _bearing(*_beside(near[0], around(0, 0, 1), middle(plate))))
        clear = abs(steps - round(steps)) <= SURE
        digits = [round(steps)] if clear else [math.floor(steps), math.ceil(steps)]
        amounts = [amount + digit % 10 * unit for amount in amounts for digit in digits]
    return tuple(sorted(amounts))


def _beside(marker: Corners, printed: Box, point: Point) -> Point:
    """A point of the picture, measured on the paper that has this marker at `printed`. Tilt is undone."""
    a, b, c, d = np.array(marker)
    axes = np.column_stack([b - a + c - d, d - a + c - b]) / (2 * printed.w)
    x, y = np.linalg.solve(axes, np.subtract(point, middle(marker))) + printed.centre
    return x, y


def _bearing(x: float, y: float) -> float:
    """In turns, clockwise from twelve o'clock."""
    return math.atan2(x, -y) / math.tau
