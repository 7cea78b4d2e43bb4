"""How large a photo may be, so that none can use up a Pi's memory."""

import os

MEGABYTES = 100
MEGAPIXELS = 70  # the largest camera modules have 64


def limit_pixels() -> None:
    """Call before OpenCV is loaded. It then refuses a larger picture by its header, before decoding it."""
    os.environ["OPENCV_IO_MAX_IMAGE_PIXELS"] = str(MEGAPIXELS * 10**6)
