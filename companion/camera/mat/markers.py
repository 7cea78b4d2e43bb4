"""Finds printed markers in a picture, with OpenCV's ArUco detector."""

import math
from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from companion.art.markers import INNER
from companion.camera.images import Image
from companion.camera.mat.sightings import Corners, middle

DICTIONARY = cv2.aruco.DICT_5X5_1000
OUTLINES = 64, 440  # in pixels. A marker with a longer outline is found in a smaller copy of the picture.
SHRINK = 3
PATCH = 8  # pixels. Light is evened out over five of these each way, which is most of a marker.
FAINTEST = 30  # grey levels. Less contrast than this is not stretched in full, since it is mostly noise.


class MarkerFinder:
    """It knows only the codes in use and corrects no cell, so clutter is very unlikely to pass for one."""

    def __init__(self, codes: Sequence[int]) -> None:
        self._codes = codes
        patterns = cv2.aruco.getPredefinedDictionary(DICTIONARY).bytesList[list(codes)]
        self._dictionary = cv2.aruco.Dictionary(patterns, INNER, 0)

    def find(self, image: Image) -> dict[int, list[Corners]]:
        """Wherever each code lies."""
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) if image.ndim == 3 else image
        found: dict[int, list[Corners]] = defaultdict(list)
        scale = 1
        while min(grey.shape) >= 4 * PATCH:
            grey = cv2.GaussianBlur(grey, (3, 3), 0.8)  # against noise, and against jagged smaller copies
            detector = cv2.aruco.ArucoDetector(self._dictionary, _settings(max(grey.shape)))
            quads, indices, _ = detector.detectMarkers(_evened(_sharpened(grey)))
            for quad, index in zip(quads, () if indices is None else map(int, indices.ravel()), strict=True):
                corners = tuple((x, y) for x, y in ((quad.reshape(4, 2) + 0.5) * scale - 0.5).tolist())
                if not any(_is_same(corners, other) for other in found[self._codes[index]]):
                    found[self._codes[index]].append(corners)
            grey = cv2.resize(grey, None, fx=1 / SHRINK, fy=1 / SHRINK)
            scale *= SHRINK
        return found


def _is_same(one: Corners, other: Corners) -> bool:
    """A marker of middling size is found in two copies of the picture."""
    return math.dist(middle(one), middle(other)) < math.dist(*one[:2]) / 2


def _settings(longer_side: int) -> cv2.aruco.DetectorParameters:
    settings = cv2.aruco.DetectorParameters()
    settings.minMarkerPerimeterRate, settings.maxMarkerPerimeterRate = (
        each / longer_side for each in OUTLINES
    )
    # With the light evened out, one threshold does the work of the usual three.
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 15
    settings.adaptiveThreshConstant = 15
    # Blur rounds the corners, and runs each cell's edge into the next.
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemovePixelPerCell = 8
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.3
    settings.maxErroneousBitsInBorderRate = 0.05  # one cell
    return settings


def _sharpened(grey: Image) -> Image:
    """Brings back a lone cell, which blur has washed towards its neighbours."""
    return cv2.addWeighted(grey, 2, cv2.blur(grey, (9, 9)), -1, 0)


def _evened(grey: Image) -> Image:
    """Stretches each neighbourhood from black to white, which undoes dim light, shadows and most glare."""
    small = cv2.resize(grey, None, fx=1 / PATCH, fy=1 / PATCH)
    near = np.ones((5, 5), np.uint8)
    lightest, darkest = (cv2.blur(extreme(small, near), near.shape) for extreme in (cv2.dilate, cv2.erode))
    span = np.maximum(lightest - darkest, FAINTEST)
    black, span = (cv2.resize(each, grey.shape[::-1]) for each in (cv2.subtract(lightest, span), span))
    return cv2.divide(cv2.subtract(grey, black), span, scale=255)
