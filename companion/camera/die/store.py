"""What the camera has been taught, kept as JSON files in one folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion import files
from companion.camera.die.matching import SIDE
from companion.camera.images import Image
from companion.camera.status import Box
from companion.core import Refusal
from companion.core.registry import known_dice

FORMAT = 1
TAUGHT_A_FACE = 3
LEARNT_A_FACE = 3  # photos added in play. A new one replaces the oldest of these, never a taught one.

Share = Annotated[float, Meta(gt=0, le=1)]


class TrayMarks(Struct, frozen=True):
    """Where the tray is, and how its floor looked there."""

    box: Box
    fills: Share
    area: Share
    centre: tuple[float, float]
    format: int = FORMAT


class Photo(Struct, frozen=True):
    face: Annotated[int, Meta(ge=1, le=12)]
    grey: Annotated[bytes, Meta(min_length=SIDE**2, max_length=SIDE**2)]
    learnt: bool = False

    @property
    def image(self) -> Image:
        return np.frombuffer(self.grey, np.uint8).reshape(SIDE, SIDE)


class TaughtDie(Struct, frozen=True):
    radius: Share  # of the picture's width
    photos: Annotated[tuple[Photo, ...], Meta(min_length=2, max_length=12 * (TAUGHT_A_FACE + LEARNT_A_FACE))]
    format: int = FORMAT

    def with_photo(self, image: Image, face: int | None) -> Self:
        """A copy that has learnt this photo as this face only. With no face, it forgets the photo."""
        grey = image.tobytes()
        photos = [photo for photo in self.photos if not (photo.learnt and photo.grey == grey)]
        if face:
            photos.append(Photo(face, grey, learnt=True))
            for old in [photo for photo in photos if photo.learnt and photo.face == face][:-LEARNT_A_FACE]:
                photos.remove(old)
        return replace(self, photos=tuple(photos))


class Store:
    """A file that cannot be read is left as it is, until the tray is marked or the die taught again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.faults: dict[str, Refusal] = {}
        self.marks: TrayMarks | None = self._read("tray", TrayMarks)
        self.dice: dict[str, TaughtDie] = {
            name: taught for name in known_dice() if (taught := self._read(name, TaughtDie))
        }

    def set_marks(self, marks: TrayMarks) -> None:
        self.marks = marks
        self._write("tray", marks)

    def set_die(self, name: str, taught: TaughtDie) -> None:
        self.dice[name] = taught
        self._write(name, taught)

    def _read(self, name: str, kind: type) -> Any:
        path = self._folder / f"{name}.json"
        try:
            with files.naming_file(Path(path.name)):
                if not os.path.lexists(path):
                    return None
                data = files.read_json(path)
                files.check_format(data, FORMAT)
                return files.convert(data, kind)
        except Refusal as refusal:
            self.faults[name] = refusal
            return None

    def _write(self, name: str, value: Struct) -> None:
        self.faults.pop(name, None)
        with suppress(OSError):  # writing the file will say why
            self._folder.mkdir(exist_ok=True)
        with files.naming_file(Path(f"{name}.json")):
            files.write_text(self._folder / f"{name}.json", msgspec.json.encode(value).decode())
