"""Finds the tray's floor by its even colour. Anything that covers part of it, shadows aside, may be a die.

No picture of the empty tray is kept, so a change of light or a nudged tray needs no new set-up.
"""

from collections.abc import Iterator, Sequence
from math import pi
from typing import NamedTuple

import cv2
import numpy as np

from companion.camera.die.matching import SIDE, TOP
from companion.camera.images import WORK, Image, shrunk
from companion.camera.status import Box

Colour = Sequence[float]

MIDDLE = Box(0.25, 0.25, 0.75, 0.75)  # where the tray is taken to be until it is marked
SLACK = 0.08  # how far the floor may reach past the marked box, as a share of the picture
CLOSE_UP = 1.7  # a small tray is searched in a part of the picture that is this many times as wide
SPREAD = 1.1  # the picture's width, divided by the lens's height; near enough for any usual lens
TOP_HEIGHT = 0.8  # of the top face above the die's middle, in radii
FLANK_SLOPE, FLANK_WIDTH = 1.7, 14  # of the faces around it; the width in a photo's pixels
FAINTEST_EDGE = 9
SMALLEST = 4  # a radius in the copy: less is a crumb, or a die too small to read
LONGEST = 1.8  # a blob with a greater `area_ratio` is a hand, or two dice that touch
MARGIN = 1.1  # a photo's side, as a multiple of the blob's diameter
DARK = 40  # nearly every pixel of a dark picture is below this


class Blob(NamedTuple):
    """Something on the floor. Its place and radius, in pixels, are those of the largest circle inside it."""

    x: float
    y: float
    radius: float
    area_ratio: float  # its area divided by that circle's
    at_wall: bool
    slant: tuple[float, float] = (0, 0)  # of the line of sight, as a tangent across and one down

    @property
    def round(self) -> bool:
        return self.area_ratio < LONGEST


class TrayScan(NamedTuple):
    outline: Image  # of the floor, in the frame's pixels
    area: float  # of the floor, as a share of the picture
    fills: float  # how much of the marked box is floor
    blobs: list[Blob]  # the largest first

    @property
    def centre(self) -> tuple[float, float]:
        x, y, w, h = cv2.boundingRect(self.outline)
        return (x + w / 2, y + h / 2)

    def beside(self, radius: float) -> list[Blob]:
        """The blobs that are too large to ignore, given a die of this radius."""

        def least(blob: Blob) -> float:
            """Seams and fittings show as blobs at the wall, mostly long ones."""
            return 0.5 if not blob.at_wall else 0.7 if blob.area_ratio < 1.5 else 0.9

        return [blob for blob in self.blobs if blob.radius > least(blob) * radius]

    @property
    def die(self) -> Blob | None:
        """The one die in the tray, whatever its size."""
        blobs = self.beside(self.blobs[0].radius) if self.blobs else []
        return blobs[0] if len(blobs) == 1 and blobs[0].round else None


def is_dark(small: Image) -> bool:
    """Goes by the brightest pixels, since a well-lit tray may have a black floor."""
    return bool(np.count_nonzero(small > DARK) < 0.001 * small.size)


def surroundings(frame: Image, box: Box) -> tuple[slice, slice]:
    """The rows and columns worth searching. Beside a mat, the die would be a speck in a copy of them all."""
    height, width = frame.shape[:2]
    side = round(CLOSE_UP * max((box.right - box.left) * width, (box.bottom - box.top) * height))
    if side > 0.6 * max(width, height):
        return slice(0, height), slice(0, width)

    def span(middle: float, length: int) -> slice:
        start = max(0, min(length - side, round(middle * length - side / 2)))
        return slice(start, min(length, start + max(1, side)))

    return span((box.top + box.bottom) / 2, height), span((box.left + box.right) / 2, width)


def scan_tray(frame: Image, box: Box | None = None, slack: float = SLACK) -> TrayScan:
    if not box:
        return _scan(frame, None, slack)
    rows, columns = surroundings(frame, box)
    crop, left, top = frame[rows, columns], columns.start, rows.start
    if crop.shape == frame.shape:
        return _scan(frame, box, slack)
    inner = (np.multiply(box, frame.shape[1::-1] * 2) - (left, top) * 2) / (crop.shape[1::-1] * 2)
    scan = _scan(crop, Box(*inner.tolist()), slack)
    blobs = [_top_face(blob._replace(x=blob.x + left, y=blob.y + top), frame) for blob in scan.blobs]
    return TrayScan(
        scan.outline + np.array((left, top), np.int32), scan.area * crop.size / frame.size, scan.fills, blobs
    )


def _top_face(blob: Blob, frame: Image) -> Blob:
    """Beside a mat the die is seen from one side, so its top face lies further out than its middle."""
    height, width = frame.shape[:2]
    scale, rise = SPREAD / max(width, height), TOP_HEIGHT * blob.radius
    across, down = scale * (blob.x - width / 2), scale * (blob.y - height / 2)
    return blob._replace(x=blob.x + rise * across, y=blob.y + rise * down, slant=(across, down))


def _scan(frame: Image, box: Box | None, slack: float) -> TrayScan:
    small = cv2.GaussianBlur(shrunk(frame), (3, 3), 0)
    scale = max(frame.shape[:2]) / WORK
    marked = _within(small, box or MIDDLE)
    allowed = np.zeros(small.shape[:2], np.uint8)
    allowed[_within(small, box or MIDDLE, slack if box else 1)] = 1
    plain, speckle = _plain(small, marked)
    floor = _floor(small, marked, plain & allowed)
    edges, _ = cv2.findContours(floor, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not edges:
        return TrayScan(np.zeros((1, 2), np.int32), 0, 0, [])
    outline = _outline(np.concatenate(edges))
    tray = cv2.fillConvexPoly(np.zeros_like(floor), outline, (1,))
    # Of a die in the floor's own colour, only the numerals show. Closing joins them into one blob.
    islands = cv2.fillPoly(np.zeros_like(floor), edges, (1,)) - floor
    covered = cv2.max(
        cv2.subtract(tray, floor), cv2.morphologyEx(islands, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    )
    shapes = _shapes(covered, small, cv2.mean(small, floor)[:3], speckle)
    blobs = sorted((_measure(*shape, outline, scale) for shape in shapes), key=lambda blob: -blob.radius)
    blobs = [blob for blob in blobs if blob.radius > SMALLEST * scale]
    return TrayScan((outline[:, 0] * scale).astype(np.int32), tray.mean(), tray[marked].mean(), blobs)


def photograph(frame: Image, blob: Blob) -> Image:
    side = max(2, round(2 * MARGIN * blob.radius))
    photo = as_photo(cv2.getRectSubPix(frame, (side, side), (blob.x, blob.y)))
    return _from_above(photo, *blob.slant) if any(blob.slant) else photo


def _from_above(photo: Image, across: float, down: float) -> Image:
    """Undoes a slanting view, which shifts each point of the sloping faces by its depth below the top."""
    y, x = np.indices(photo.shape, np.float32)
    depth = FLANK_SLOPE * np.clip(np.hypot(x - SIDE // 2, y - SIDE // 2) - TOP - 1, 0, FLANK_WIDTH)
    return cv2.remap(
        photo, x - across * depth, y - down * depth, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )


def as_photo(crop: Image) -> Image:
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
    return cv2.resize(
        grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA if len(grey) > SIDE else cv2.INTER_CUBIC
    )


def _within(image: Image, box: Box, slack: float = 0) -> tuple[slice, slice]:
    def span(low: float, high: float, length: int) -> slice:
        start = min(length - 1, max(0, round((low - slack) * length)))
        return slice(start, max(start + 1, round((high + slack) * length)))

    return span(box.top, box.bottom, image.shape[0]), span(box.left, box.right, image.shape[1])


def _brush(size: int) -> Image:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))


def _plain(small: Image, marked: tuple[slice, slice]) -> tuple[Image, float]:
    """A mask of the pixels on no edge, and the contrast below which an edge is only grain or noise."""
    blue, green, red = cv2.split(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    edges = cv2.max(cv2.max(blue, green), red)  # a red die and green felt can be the same grey
    speckle = max(FAINTEST_EDGE, 2.5 * float(np.percentile(edges[marked][::2, ::2], 40)) + 3)
    return (edges <= speckle).astype(np.uint8), speckle


def _floor(small: Image, marked: tuple[slice, slice], plain: Image) -> Image:
    """The plain region that has most of the marked box, with any parts that a sharp shadow cuts off."""
    # Opening keeps the floor from leaking into a die through a gap in its outline.
    plain = cv2.morphologyEx(plain, cv2.MORPH_OPEN, _brush(5))
    count, regions = cv2.connectedComponents(plain, connectivity=4)
    if count < 2:
        return plain
    inside = np.bincount(regions[marked].ravel(), minlength=count)
    inside[0] = 0
    main = int(inside.argmax())
    floor = (regions == main).astype(np.uint8) & plain
    candidates = (inside > 0.05 * inside[main]) & (inside > 0.8 * np.bincount(regions.ravel()))
    for region in set(np.flatnonzero(candidates)) - {main}:
        mask = (regions == region).astype(np.uint8)
        if 1 / 3 < _brightness(np.array(cv2.mean(small, mask)[:3]), cv2.mean(small, floor)[:3]) < 3:
            floor |= mask
    return cv2.dilate(floor, _brush(3))  # an edge is found on both sides of where it is


def _brightness(colours: Image, floor_colour: Colour) -> Image:
    """Each colour's brightness relative to the floor's, or 0 if its hue is not the floor's."""
    ratios = (colours + 10.0) / np.add(floor_colour, 10)
    return np.where(ratios.max(-1) < 1.2 * ratios.min(-1), ratios.mean(-1), 0)


def _outline(points: Image) -> Image:
    """The floor's whole outline, restoring any part that a die at a wall or in a corner hides."""
    hull = cv2.convexHull(points)
    if len(hull) <= 4:
        return hull
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 1, 2)
    return corners if cv2.contourArea(corners) < 1.08 * cv2.contourArea(hull) else hull


def _shapes(
    covered: Image, small: Image, floor_colour: Colour, speckle: float
) -> Iterator[tuple[Image, Image]]:
    """Each blob without its shadow, as a mask and the position of the mask's top left corner."""
    solid = cv2.morphologyEx(covered, cv2.MORPH_OPEN, _brush(2 * SMALLEST + 1), borderValue=(0,))
    for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, w, h = cv2.boundingRect(contour)
        patch, corner = small[top : top + h, left : left + w], np.array([left, top])
        inside: Image = cv2.fillPoly(np.zeros((h, w), np.uint8), [contour - corner], (1,))
        brightness = _brightness(patch, floor_colour)
        ink = cv2.morphologyEx(patch[..., 1], cv2.MORPH_BLACKHAT, _brush(5)) > 10 + floor_colour[1] / 10
        differs = np.abs(patch - np.array(floor_colour)).max(-1) > 1.3 * speckle
        body: Image = inside & ((differs & ((brightness < 0.45) | (brightness > 1.15))) | ink)
        if np.count_nonzero(body) > SMALLEST**2:
            hull = cv2.fillConvexPoly(np.zeros_like(body), cv2.convexHull(cv2.findNonZero(body)), (1,))
            yield np.pad(hull & inside, 1), corner - 1


def _measure(mask: Image, corner: Image, outline: Image, scale: float) -> Blob:
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    radius = float(depth.max())
    x, y = (np.argwhere(depth > radius - 1).mean(0)[::-1] + corner).tolist()
    area_ratio = np.count_nonzero(mask) / (pi * radius**2)
    rim = (cv2.convexHull(cv2.findNonZero(mask)).reshape(-1, 2) + corner).tolist()
    at_wall = min(cv2.pointPolygonTest(outline, point, measureDist=True) for point in rim) < 2.5
    return Blob((x + 0.5) * scale - 0.5, (y + 0.5) * scale - 0.5, (radius - 0.5) * scale, area_ratio, at_wall)
