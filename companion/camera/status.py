"""What the cameras tell the kiosk."""

from typing import NamedTuple

from companion.core import D12, Action, Die, Message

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
    die: Die
    why: Message
    picture: Picture
    guesses: tuple[int, ...]


class Progress(NamedTuple):
    """How far teaching has come."""

    face: int | None  # to put down next, or None when all are done
    taken: tuple[int, ...]  # photos of each face
    warning: Message | None
    can_keep: bool  # whether the photo that drew the warning may be used anyway
    photo: Picture | None  # the last one


class CameraStatus(NamedTuple):
    """Of the dice tray's camera."""

    fault: Message | None = None  # what to do about it
    working: bool = False  # pictures are coming
    die: Die = D12  # the die that it would read now
    box: Box | None = None
    taught: tuple[tuple[str, int], ...] = ()  # each die's name, with its count of photos
    lesson: Progress | None = None
    question: Question | None = None


class MatQuestion(NamedTuple):
    """A card that is not in the deck, or a dial that the camera will not guess."""

    why: Message
    seat: int | None = None  # whose dial
    picture: str | None = None  # of the card, as the game's art names it
    answers: tuple[tuple[int, Action], ...] = ()  # each amount that the dial may mean


class MatStatus(NamedTuple):
    fault: Message | None = None  # what to do about it
    working: bool = False  # pictures are coming
    prompt: str | None = None  # that the hint and the question are about
    hint: Message | None = None  # for the board
    question: MatQuestion | None = None
    reads: int = 0  # counts those that complete no move, and so make no sound of their own
    # What the set-up page lists
    cards: tuple[tuple[str, bool], ...] = ()  # each one's picture, and whether it is in its place
    dials: tuple[tuple[int, tuple[int, ...]], ...] = ()  # each one's mark and amounts; none during bidding
