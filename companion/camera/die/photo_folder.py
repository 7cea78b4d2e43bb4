"""Teaches the die from a folder of photos, for `companion camera read`."""

from pathlib import Path

from companion.camera.die.detection import as_photo, photograph, scan_tray
from companion.camera.die.matching import Pattern
from companion.camera.die.reading import Reader
from companion.camera.image_files import load
from companion.camera.images import Image
from companion.core import FACES, Refusal

SUFFIXES = {".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}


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
