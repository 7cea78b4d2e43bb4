"""Finds printed markers in a picture, with OpenCV's ArUco detector."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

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
        both = np.concatenate([patterns, *map(_mirrored, patterns)])
        self._dictionary = cv2.aruco.Dictionary(both, INNER, 0)
        self._symmetric = {code for code, each in zip(codes, patterns, strict=True) if _is_symmetric(each)}

    def find(self, image: Image) -> dict[int, list[Corners]]:
        """Wherever each code lies. Some webcams mirror their picture, and then most markers are mirrored.

        The others are left out: in a true picture, a mirrored marker shows through a card that is face down.
        """
        upright, mirrored = list[tuple[int, Corners]](), list[tuple[int, Corners]]()
        for index, (a, b, c, d) in self._detect(image):
            code = self._codes[index % len(self._codes)]
            if index < len(self._codes):
                upright.append((code, (a, b, c, d)))
            if index >= len(self._codes) or code in self._symmetric:
                mirrored.append((code, (b, a, d, c)))
        found: dict[int, list[Corners]] = defaultdict(list)
        for code, corners in max(upright, mirrored, key=len):
            if not any(_is_same(corners, other) for other in found[code]):
                found[code].append(corners)
        return found

    def _detect(self, image: Image) -> Iterator[tuple[int, Corners]]:
        """Each marker's place in the dictionary, and in the picture."""
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) if image.ndim == 3 else image
        scale = 1
        while min(grey.shape) >= 4 * PATCH:
            grey = cv2.GaussianBlur(grey, (3, 3), 0.8)  # against noise, and against jagged smaller copies
            detector = cv2.aruco.ArucoDetector(self._dictionary, _settings(max(grey.shape)))
            quads, indices, _ = detector.detectMarkers(_evened(_sharpened(grey)))
            for quad, index in zip(quads, () if indices is None else map(int, indices.ravel()), strict=True):
                yield index, tuple((x, y) for x, y in ((quad.reshape(4, 2) + 0.5) * scale - 0.5).tolist())
            grey = cv2.resize(grey, None, fx=1 / SHRINK, fy=1 / SHRINK)
            scale *= SHRINK


def _cells(pattern: Image) -> Image:
    return cv2.aruco.Dictionary.getBitsFromByteList(pattern[None], INNER)


def _mirrored(pattern: Image) -> Image:
    return cv2.aruco.Dictionary.getByteListFromBits(cv2.flip(_cells(pattern), 1))


def _is_symmetric(pattern: Image) -> bool:
    cells = _cells(pattern)
    return any(np.array_equal(np.rot90(cells, turns), cells[:, ::-1]) for turns in range(4))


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
