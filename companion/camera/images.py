"""What the die's and the mat's readers both do with an image."""

from typing import Any

import cv2
from numpy.typing import NDArray

from companion.camera.status import Picture

Image = NDArray[Any]  # grey, or blue, green and red

WORK = 320  # the longer side of a copy that is small enough to search in every frame
GREEN, GOLD = (160, 224, 127), (87, 208, 255)  # of what is drawn over a live picture


def shrunk(frame: Image, longest: int = WORK) -> Image:
    """Halving is several times quicker than any other averaging."""
    while max(frame.shape[:2]) >= 2 * longest and min(frame.shape[:2]) > 1:
        frame = cv2.resize(frame, (frame.shape[1] // 2, frame.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    scale = longest / max(frame.shape[:2])
    return cv2.resize(frame, (max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))))


def picture(image: Image) -> Picture:
    """For the kiosk to show."""
    rgb = cv2.cvtColor(image, cv2.COLOR_GRAY2RGB if image.ndim == 2 else cv2.COLOR_BGR2RGB)
    return Picture(rgb.shape[1], rgb.shape[0], rgb.tobytes())
