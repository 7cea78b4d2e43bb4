"""What the mat's picture looks like: what is wrong with it, and a copy marked up for the set-up page."""

from collections.abc import Iterable
from math import dist
from typing import Literal

import cv2
import numpy as np

from companion.art import dial
from companion.art.geometry import Box, Point, around
from companion.art.pieces import MAT_MARKER, SMALLEST_MARKER, Mat
from companion.camera.images import GOLD, GREEN, Image, picture, shrunk
from companion.camera.mat.sightings import GOOD_SIZE, Bid, Seen, Sighting
from companion.camera.status import Picture

WIDTH = 640
DIM = 60  # nine pixels in ten of a dark picture are below this
BURNT = 250
WASHED_OUT = 0.8  # of the paper's brightness
GLARE_PIXELS = 12  # in the copy, after its thin highlights are taken out
SHUTTER = (60, 45, 35)

Flaw = Literal["dark", "no_mat", "corners", "far", "glare"]


def flaw(frame: Image, seen: Seen, mat: Mat) -> Flaw | None:
    grey = cv2.cvtColor(shrunk(frame), cv2.COLOR_BGR2GRAY)
    if np.percentile(grey, 90) < DIM:
        return "dark"
    if not seen.mat_corners:
        return "no_mat"
    if max(dist(*corners[:2]) for corners in seen.mat_corners) < GOOD_SIZE * MAT_MARKER / SMALLEST_MARKER:
        return "far"
    if not seen.pose:
        return "corners"
    pose = seen.pose

    def mask(boxes: Iterable[Box]) -> Image:
        outlines = [_scaled(pose.outline(box), len(grey) / len(frame)) for box in boxes]
        return cv2.fillPoly(np.zeros_like(grey), outlines, (1,))

    places, paper = mask(mat.slots.values()), np.percentile(grey[mask([mat.box]) > 0], 75)
    burnt = cv2.erode(np.where(grey >= max(BURNT, paper + 10), places, 0), np.ones((3, 3), np.uint8))
    # Paper is nearly as bright as a glint, so glare may show only as a marker that has lost its black.
    hidden = [slot for slot in mat.slots.values() if slot not in seen.bare]
    hidden = [slot for slot in hidden if not any(pose.is_in(each, slot) for each in seen.sightings)]
    middles = (grey[mask([around(*slot.centre, 0.6 * MAT_MARKER)]) > 0] for slot in hidden)
    washed_out = any(middle.size and middle.min() > WASHED_OUT * paper for middle in middles)
    return "glare" if washed_out or np.count_nonzero(burnt) > GLARE_PIXELS else None


def preview(frame: Image, seen: Seen, mat: Mat, hide_dials: bool) -> Picture:
    """The places are outlined in green, and each piece that is recognised has a gold ring."""
    image = shrunk(frame, WIDTH)
    scale = len(image) / len(frame)
    outlines = [_scaled(corners, scale) for corners in seen.mat_corners]
    if pose := seen.pose:
        boxes = [mat.box, *(place.box for place in mat.places), *([mat.dials] if mat.dials else [])]
        outlines += [_scaled(pose.outline(box), scale) for box in boxes]
    cv2.polylines(image, outlines, True, GREEN, 2, cv2.LINE_AA)
    for sighting in seen.sightings:
        centre, radius = _scaled([sighting.centre], scale)[0].tolist(), round(sighting.size * scale)
        if hide_dials and isinstance(sighting.what, Bid):
            cv2.fillPoly(image, [_scaled(_plate(sighting), scale)], SHUTTER)
        for colour, thickness in ((SHUTTER, 6), (GOLD, 3)):
            cv2.circle(image, centre, radius, colour, thickness, cv2.LINE_AA)
    return picture(image)


def _plate(sighting: Sighting) -> list[Point]:
    a, b, _, d = np.array(sighting.corners)
    across, down = (b - a) / dial.MARKER.w, (d - a) / dial.MARKER.h
    return [a + (x - dial.MARKER.x) * across + (y - dial.MARKER.y) * down for x, y in dial.PLATE.corners]


def _scaled(points: Iterable[Point], scale: float) -> Image:
    return np.multiply(list(points), scale).round().astype(np.int32)
