"""What the piece reader finds in one picture. Points are in the picture's pixels unless said otherwise."""

import math
from typing import NamedTuple

from companion.art.geometry import Box, Point
from companion.art.pieces import Piece

Corners = tuple[Point, ...]  # four, from the top left and then clockwise, as printed


class Bid(NamedTuple):
    """What a dial shows."""

    mark: int  # the number of its shape and colour. `TableOptions.marks` gives each seat's.
    amounts: tuple[int, ...]  # one, or if a pointer is between two digits, each that it may mean

    @property
    def amount(self) -> int | None:
        return self.amounts[0] if len(self.amounts) == 1 else None


class Sighting(NamedTuple):
    what: Piece | Bid
    corners: Corners  # of its marker; for a dial, the one in the middle of the plate

    @property
    def centre(self) -> Point:
        return middle(self.corners)

    @property
    def size(self) -> float:
        """The marker's shortest side. Reading is reliable from `GOOD_SIZE` up."""
        return min(math.dist(self.corners[side - 1], self.corners[side]) for side in range(4))


GOOD_SIZE = 42  # six pixels for each of a marker's cells


class Pose(NamedTuple):
    """Where the mat lies: a homography each way, as nine numbers, row by row."""

    from_mat: tuple[float, ...]
    from_picture: tuple[float, ...]

    def to_picture(self, point: Point) -> Point:
        return _mapped(self.from_mat, point)

    def to_mat(self, point: Point) -> Point:
        """In millimetres from the mat's top left corner."""
        return _mapped(self.from_picture, point)

    def outline(self, box: Box) -> Corners:
        """A part of the mat, as it lies in the picture."""
        return tuple(self.to_picture(corner) for corner in box.corners)

    def is_in(self, sighting: Sighting, box: Box) -> bool:
        x, y = self.to_mat(sighting.centre)
        return box.x <= x <= box.x + box.w and box.y <= y <= box.y + box.h


class Seen(NamedTuple):
    sightings: tuple[Sighting, ...]  # anywhere in the picture, on the mat or off it
    mat_corners: tuple[Corners, ...]  # the markers in the mat's corners
    pose: Pose | None  # it takes three corners, or fewer with some bare slots
    bare: tuple[Box, ...]  # the mat's slots that are seen to be empty


def middle(corners: Corners) -> Point:
    return sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4


def _mapped(matrix: tuple[float, ...], point: Point) -> Point:
    x, y, w = (matrix[row] * point[0] + matrix[row + 1] * point[1] + matrix[row + 2] for row in (0, 3, 6))
    return x / w, y / w
