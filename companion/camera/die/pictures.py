"""Pictures for the kiosk to show."""

import cv2

from companion.camera.die.detection import scan_tray
from companion.camera.die.throws import SettledFrame
from companion.camera.images import GOLD, GREEN, Image, picture, shrunk
from companion.camera.status import Box, Picture

COARSE = 10  # cells across a blurred picture, each about as wide as a dial


def preview(frame: Image, box: Box | None, only_tray: bool = False) -> Picture:
    """With the floor and the die outlined, so that a person can see what the camera makes of them."""
    image = shrunk(frame, 480)
    if only_tray:
        image = _blurred_around(image, box)
    if box:
        scan, scale = scan_tray(frame, box), image.shape[1] / frame.shape[1]
        cv2.polylines(image, [(scan.outline * scale).astype("int32")], True, GREEN, 2, cv2.LINE_AA)
        if die := scan.die:
            x, y, radius = (round(length * scale) for length in die[:3])
            cv2.circle(image, (x, y), radius + 5, GOLD, 2, cv2.LINE_AA)
    return picture(image)


def _blurred_around(image: Image, box: Box | None) -> Image:
    """Enough is left to find the tray by, but not to read a dial."""
    height, width = image.shape[:2]
    coarse = cv2.resize(image, (COARSE, max(1, COARSE * height // width)), interpolation=cv2.INTER_AREA)
    blurred = cv2.resize(coarse, (width, height))
    if box:
        rows = slice(round(box.top * height), round(box.bottom * height))
        columns = slice(round(box.left * width), round(box.right * width))
        blurred[rows, columns] = image[rows, columns]
    return blurred


def evidence(settled: SettledFrame, box: Box) -> Picture:
    """A close-up of a lone die, or else the whole tray."""
    height, width = settled.frame.shape[:2]
    if len(settled.blobs) == 1:
        blob = settled.blobs[0]
        centre, side = (blob.x, blob.y), 2.8 * blob.radius * blob.area_ratio
    else:
        centre = ((box.left + box.right) / 2 * width, (box.top + box.bottom) / 2 * height)
        side = 1.05 * max((box.right - box.left) * width, (box.bottom - box.top) * height)
    return picture(shrunk(cv2.getRectSubPix(settled.frame, (round(side),) * 2, centre), 360))
