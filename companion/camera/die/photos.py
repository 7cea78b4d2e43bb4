"""Teaching and reading from image files, for `companion camera read` and the benchmark."""

from pathlib import Path

import cv2
import numpy as np

from companion import files
from companion.camera.die.detection import as_photo, photograph, scan_tray
from companion.camera.die.limits import MEGABYTES, MEGAPIXELS
from companion.camera.die.matching import Image, Pattern
from companion.camera.die.reading import Reader
from companion.core import FACES, Refusal

SUFFIXES = {".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}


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


def photo_in(image: Image, cropped: bool) -> Image | None:
    """None unless there is one die."""
    if cropped:
        return as_photo(image)
    die = scan_tray(image).die
    return photograph(image, die) if die else None


def teach(folder: Path, cropped: bool) -> tuple[Reader, list[Path]]:
    """A reader of the faces in `folder`, and the files in which it found no die."""
    taught, useless = [], []
    for face, path in _taught_files(folder):
        if (photo := photo_in(load(path), cropped)) is None:
            useless.append(path)
        else:
            taught.append((face, Pattern(photo)))
    if len({face for face, _ in taught}) < 2:
        raise Refusal("camera.cli.no_dice" if useless else "camera.cli.no_photos", path=str(folder))
    return Reader(taught), useless


def _taught_files(folder: Path) -> list[tuple[int, Path]]:
    """A face's folder may be named 1, 01 or １. Hidden files, such as macOS's `._1.jpg`, are not photos."""
    found = []
    for path in folder.glob("*/[!.]*"):
        name = path.parent.name.strip()
        if name.isdecimal() and int(name) in FACES and path.suffix.lower() in SUFFIXES and not path.is_dir():
            found.append((int(name), path))
    return sorted(found)
