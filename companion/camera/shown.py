"""What the camera shows of itself. The kiosk reads these through its own protocols."""

from typing import NamedTuple

from companion.core import Message

SOURCE = "camera"  # its name in the journal and on the dice screen


class Box(NamedTuple):
    """In fractions of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float


class Picture(NamedTuple):
    width: int
    height: int
    rgb: bytes  # the top row first


class Question(NamedTuple):
    """A throw that the camera will not guess."""

    prompt: str | None  # None on trial
    kind: str
    why: Message
    picture: Picture
    guesses: tuple[int, ...]


class Progress(NamedTuple):
    """How far teaching has come."""

    face: int | None  # to put down next, or None when all are done
    taken: tuple[int, ...]  # photos of each face
    warning: Message | None
    can_keep: bool  # the photo that was warned of
    photo: Picture | None  # the last one


class Shown(NamedTuple):
    fault: Message | None = None  # what to do about it
    working: bool = False  # pictures are coming
    kind: str = "d12"  # of die that it would read now
    box: Box | None = None
    taught: tuple[tuple[str, int], ...] = ()  # each kind of die, with its count of photos
    lesson: Progress | None = None
    question: Question | None = None
