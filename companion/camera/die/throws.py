"""Watches the tray, and tells a throw from everything else that changes the picture."""

from math import dist
from typing import Literal, NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace

from companion.camera.die.detection import Blob, TrayScan, is_dark, photograph, scan_tray, surroundings
from companion.camera.die.matching import strokes, unturned_likeness
from companion.camera.die.store import TrayMarks
from companion.camera.images import Image, shrunk
from companion.camera.status import Box

REST_SECONDS = 0.19  # three frames' gaps at 15 a second
TROUBLE_SECONDS = {"dark": 2, "moved": 2, "blocked": 6}  # anything shorter is a flicker or a hand
STILL = 0.85  # a die at rest is at least this like itself from frame to frame
UNTURNED = 0.6  # and at least this like itself after a slide or a change of light
MOST_BLOBS = 4
REMEMBERED = 6

Trouble = Literal["dark", "moved", "blocked"]


def mark_tray(frame: Image, box: Box) -> TrayMarks | None:
    """None if the box does not hold a plain floor."""
    scan = scan_tray(frame, box)
    if scan.fills < 0.5 or is_dark(shrunk(frame)):
        return None
    return TrayMarks(box, float(scan.fills), float(scan.area), _centre(frame, scan))


def follow_tray(frame: Image, marks: TrayMarks) -> TrayMarks | None:
    """The marks shifted to where the tray now is, or None unless its whole floor is in view."""
    for scan in (scan_tray(frame, marks.box, slack=1), scan_tray(frame)):
        (x, y), box = _centre(frame, scan), marks.box
        dx, dy = x - marks.centre[0], y - marks.centre[1]
        box = Box(box.left + dx, box.top + dy, box.right + dx, box.bottom + dy)
        moved = replace(marks, box=box, centre=(x, y))
        if 0.85 < scan.area / marks.area < 1.2 and _in_place(scan_tray(frame, box), moved):
            return moved
    return None


def _centre(frame: Image, scan: TrayScan) -> tuple[float, float]:
    return (scan.centre[0] / frame.shape[1], scan.centre[1] / frame.shape[0])


def _in_place(scan: TrayScan, marks: TrayMarks) -> bool:
    return scan.fills > marks.fills - 0.1 and scan.area < 1.4 * marks.area


class Sighting(NamedTuple):
    """A possible die in one frame: where it lay, and what it looked like."""

    blob: Blob
    strokes: Image
    floor: tuple[float, float]  # where the floor's middle was

    def away_from(self, other: "Sighting") -> float:
        """The distance between the two, in radii."""
        return dist(self.blob[:2], other.blob[:2]) / self.blob.radius

    def like(self, other: "Sighting") -> float:
        return unturned_likeness(self.strokes, other.strokes)

    def carried_from(self, other: "Sighting") -> bool:
        return dist(self.floor, other.floor) > self.blob.radius / 2


class SettledFrame(NamedTuple):
    """The tray has come to rest, with no hand in it."""

    frame: Image
    blobs: list[Blob]
    thrown: bool
    again: bool  # a clearer view of the last throw: a spin has ended, or a finger or a glint has gone

    @property
    def several(self) -> bool:
        return len(self.blobs) > 1 or any(not blob.round for blob in self.blobs)


class ThrowDetector:
    """Counts a throw when a die comes to rest in a new place, or turned a new way.

    A die that is already there in the first frame was not thrown.
    `radius` is the die's, as a share of the picture's width, once it is known.
    """

    def __init__(self, marks: TrayMarks, radius: float | None, trouble: Trouble | None = None) -> None:
        self.radius = radius
        self.trouble = trouble
        self._marks = marks
        self._hidden_at: float | None = None
        # Dice seen at rest lately. The last scene alone may have been spoilt by a finger or a shadow.
        self._known: list[Sighting] | None = None
        self._first: Image | None = None  # the first frame, if no die was found in it
        self._throw: tuple[list[Sighting], list[Sighting]] = ([], [])  # the last, and `_known` before it
        self._steady: tuple[list[Sighting], float] | None = None  # the scene, and since when it is still
        self._reported = False  # whether that still scene has been returned
        self._quiet: Image | None = None  # frames like this one need not be scanned
        self._crowded = False  # the last still scene had several dice
        self._hand = self._rolled = False  # seen since the last rest

    def see(self, frame: Image, now: float) -> SettledFrame | None:
        small = shrunk(frame[surroundings(frame, self._marks.box)], 160)
        if self._quiet is not None and not _changed(small, self._quiet):
            return None
        self._quiet = None
        dice = "dark" if is_dark(small) else self._dice(frame)
        if isinstance(dice, str):
            self._hidden(dice, now)
            return None
        self.trouble = self._hidden_at = None
        if self._known is None:
            self._known, self._first = dice, None if dice else frame
        known = self._known
        self._rolled = self._rolled or self._is_rolling(frame, dice, known)
        if not self._steady or not _alike(dice, self._steady[0]):
            self._steady, self._reported = (dice, now), False
        if now - self._steady[1] < REST_SECONDS:
            return None
        reported, self._reported, self._quiet = self._reported, True, small
        return None if reported else self._settle(frame, dice, known)

    def _dice(self, frame: Image) -> list[Sighting] | Trouble:
        scan = scan_tray(frame, self._marks.box)
        if not _in_place(scan, self._marks):
            return "moved"
        if self.radius:
            blobs = scan.beside(self.radius * frame.shape[1])
            largest = 1.6 * self.radius * frame.shape[1]
        else:
            largest = (scan.area * frame.shape[0] * frame.shape[1]) ** 0.5 / 7
            blobs = [blob for blob in scan.blobs if not blob.at_wall or blob.radius > largest / 2]
        if len(blobs) > MOST_BLOBS or any(_is_hand(blob, largest) for blob in blobs):
            return "blocked"
        return [Sighting(blob, self._strokes(frame, self._anchor(blob)), scan.centre) for blob in blobs]

    def _anchor(self, blob: Blob) -> Blob:
        """Reuse the blob's last position: a pixel of jitter would make a thin numeral seem to move."""
        steady = [was.blob for was in self._steady[0]] if self._steady else []
        return next((was for was in steady if dist(was[:2], blob[:2]) < 0.25 * blob.radius), blob)

    def _strokes(self, frame: Image, blob: Blob) -> Image:
        """Always cropped at the same size, so that a change of light cannot make a die look new."""
        radius = self.radius * frame.shape[1] if self.radius else blob.radius
        return strokes(photograph(frame, blob._replace(radius=radius)))

    def _hidden(self, why: Trouble, now: float) -> None:
        self._steady = None
        self._hand |= why != "dark"
        if self._hidden_at is None:
            self._hidden_at = now
        elif now - self._hidden_at > TROUBLE_SECONDS[why]:
            self.trouble = why
            if why == "dark":  # anything may have happened meanwhile
                self._known, self._throw, self._rolled = None, ([], []), False

    def _is_rolling(self, frame: Image, dice: list[Sighting], known: list[Sighting]) -> bool:
        """One die is in the open, and the places where any lay are bare."""
        if len(dice) != 1 or dice[0].blob.at_wall or not dice[0].blob.round:
            return False
        return all(
            dice[0].away_from(was) > 2
            and unturned_likeness(self._strokes(frame, was.blob), was.strokes) < UNTURNED
            for was in known
        )

    def _settle(self, frame: Image, dice: list[Sighting], known: list[Sighting]) -> SettledFrame:
        new = [die for die in dice if self._is_new(die, known) and not self._was_overlooked(die)]
        thrown = bool(new) if dice else self._rolled  # an empty tray: the die bounced out
        again, (last, before) = False, self._throw
        if thrown:
            self._throw = (new, known)
        elif self._hand and len(dice) == 1 and self._crowded:
            self._throw = ([], [])  # one of two dice was taken out, and a person must say which counts
        elif len(dice) == 1:
            again = any(dice[0].away_from(was) < 1 for was in last) and self._is_new(dice[0], before)
        self._crowded = len(dice) > 1 or any(not die.blob.round for die in dice)
        others = [was for was in known if not any(_alike([die], [was]) for die in dice)]
        self._known = [*others, *dice][-REMEMBERED:]
        self._hand = self._rolled = False
        return SettledFrame(frame, [die.blob for die in dice], thrown, again)

    def _was_overlooked(self, die: Sighting) -> bool:
        """A camera's first frames can be too dim to find a die in, yet show that it lay there."""
        if self._first is None:
            return False
        return unturned_likeness(self._strokes(self._first, die.blob), die.strokes) > UNTURNED

    def _is_new(self, die: Sighting, known: list[Sighting]) -> bool:
        for was in known:
            away, carried = die.away_from(was), die.carried_from(was)
            if self._rolled and not carried:
                continue
            untouched = away < 0.25 and not self._hand
            if untouched or ((away < 2 or carried) and die.like(was) > UNTURNED):
                return False
        return True


def _is_hand(blob: Blob, largest: float) -> bool:
    """Too large for a die, too long for two, or reaching in over the wall."""
    return blob.radius > largest or blob.area_ratio > 2.6 or (blob.at_wall and not blob.round)


def _alike(dice: list[Sighting], others: list[Sighting]) -> bool:
    return len(dice) == len(others) and all(
        any(die.away_from(was) < 0.25 and die.like(was) > STILL for was in others) for die in dice
    )


def _changed(small: Image, before: Image) -> bool:
    return small.shape != before.shape or int(np.count_nonzero(cv2.absdiff(small, before) > 16)) > 8
