"""Loads a photo, for `companion camera`."""

from pathlib import Path

import cv2
import numpy as np

from companion import files
from companion.camera.images import Image
from companion.camera.limits import MEGABYTES, MEGAPIXELS
from companion.core import Refusal


def load(path: Path) -> Image:
    with files.naming_file(path):
        try:
            image = cv2.imdecode(np.frombuffer(_read(path), np.uint8), cv2.IMREAD_COLOR)
        except OSError as error:
            raise Refusal("file.unreadable", cause=error.strerror) from None
        except cv2.error as error:
            if "CV_IO_MAX_IMAGE" in str(error):
                raise Refusal("photo.too_many_pixels", limit=MEGAPIXELS) from None
            image = None
        if image is None:
            raise Refusal("camera.cli.not_image")
    return image


def _read(path: Path) -> bytes:
    limit = MEGABYTES * 2**20
    if path.stat().st_size <= limit:
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe does not say its size
        if len(data) <= limit:
            return data
    raise Refusal("photo.too_big", limit=MEGABYTES)
