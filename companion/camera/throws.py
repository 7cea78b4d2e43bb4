"""Watches the tray, and tells a throw from everything else that changes the picture."""

from math import dist
from typing import Literal, NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace

from companion.camera.finding import Thing, TrayScan, is_dark, look, photograph, shrunk
from companion.camera.matching import Image, strokes, unturned_likeness
from companion.camera.shown import Box
from companion.camera.store import Marks

REST_SECONDS = 0.19  # three frames' gaps at 15 a second
TROUBLE_SECONDS = {"dark": 2, "moved": 2, "blocked": 6}  # anything shorter is a flicker or a hand
STILL = 0.85  # the likeness of a die at rest to itself
UNTURNED = 0.6  # and to itself under another light, or after a slide
MOST_THINGS = 4
REMEMBERED = 6

Trouble = Literal["dark", "moved", "blocked"]


def mark_tray(frame: Image, box: Box) -> Marks | None:
    """None if the box does not hold a plain floor."""
    scan = look(frame, box)
    if scan.fills < 0.5 or is_dark(shrunk(frame)):
        return None
    return Marks(box, float(scan.fills), float(scan.area), _centre(frame, scan))


def follow_tray(frame: Image, marks: Marks) -> Marks | None:
    """The same marks around the same floor, if all of it is in view somewhere else."""
    for scan in (look(frame, marks.box, slack=1), look(frame)):
        (x, y), box = _centre(frame, scan), marks.box
        dx, dy = x - marks.centre[0], y - marks.centre[1]
        box = Box(box.left + dx, box.top + dy, box.right + dx, box.bottom + dy)
        moved = replace(marks, box=box, centre=(x, y))
        if 0.85 < scan.area / marks.area < 1.2 and _in_place(look(frame, box), moved):
            return moved
    return None


def _centre(frame: Image, scan: TrayScan) -> tuple[float, float]:
    return (scan.centre[0] / frame.shape[1], scan.centre[1] / frame.shape[0])


def _in_place(scan: TrayScan, marks: Marks) -> bool:
    return scan.fills > marks.fills - 0.1 and scan.area < 1.4 * marks.area


class Lying(NamedTuple):
    thing: Thing
    looks: Image
    floor: tuple[float, float]  # where the floor's middle was

    def away_from(self, other: "Lying") -> float:
        """In radii."""
        return dist(self.thing[:2], other.thing[:2]) / self.thing.radius

    def like(self, other: "Lying") -> float:
        return unturned_likeness(self.looks, other.looks)

    def carried_from(self, other: "Lying") -> bool:
        return dist(self.floor, other.floor) > self.thing.radius / 2


class Rest(NamedTuple):
    """The tray has come to rest, with no hand in it."""

    frame: Image
    things: list[Thing]
    thrown: bool
    again: bool  # the last throw, seen better: it has stopped spinning, or a fingertip or a glint has gone

    @property
    def several(self) -> bool:
        return len(self.things) > 1 or any(not thing.round for thing in self.things)


class Watcher:
    """A throw leaves a die where, or as, none lay before. What it sees first was not thrown.

    `radius` is the die's, as a share of the picture's width, once it is known.
    """

    def __init__(self, marks: Marks, radius: float | None, trouble: Trouble | None = None) -> None:
        self.radius = radius
        self.trouble = trouble
        self._marks = marks
        self._hidden_at: float | None = None
        # More than the last scene, which a fingertip or a shadow may have spoilt.
        self._known: list[Lying] | None = None
        self._first: Image | None = None  # the first frame, if no die was found in it
        self._throw: tuple[list[Lying], list[Lying]] = ([], [])  # the last, and what was known before it
        self._steady: tuple[list[Lying], float] | None = None  # the first of the frames that have been alike
        self._told = False  # of those frames
        self._quiet: Image | None = None  # a frame that needs no second look
        self._crowded = False  # at the last rest
        self._hand = self._rolled = False  # seen since the last rest

    def see(self, frame: Image, now: float) -> Rest | None:
        small = shrunk(frame, 160)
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
            self._steady, self._told = (dice, now), False
        if now - self._steady[1] < REST_SECONDS:
            return None
        told, self._told, self._quiet = self._told, True, small
        return None if told else self._settle(frame, dice, known)

    def _dice(self, frame: Image) -> list[Lying] | Trouble:
        scan = look(frame, self._marks.box)
        if not _in_place(scan, self._marks):
            return "moved"
        if self.radius:
            things = scan.beside(self.radius * frame.shape[1])
            largest = 1.6 * self.radius * frame.shape[1]
        else:
            largest = (scan.area * frame.shape[0] * frame.shape[1]) ** 0.5 / 7
            things = [thing for thing in scan.things if not thing.at_wall or thing.radius > largest / 2]
        if len(things) > MOST_THINGS or any(_is_hand(thing, largest) for thing in things):
            return "blocked"
        return [Lying(thing, self._looks(frame, self._anchor(thing)), scan.centre) for thing in things]

    def _anchor(self, thing: Thing) -> Thing:
        """The finder wavers by a pixel, which would make a thin numeral look restless."""
        steady = [was.thing for was in self._steady[0]] if self._steady else []
        return next((was for was in steady if dist(was[:2], thing[:2]) < 0.25 * thing.radius), thing)

    def _looks(self, frame: Image, thing: Thing) -> Image:
        """At one size throughout, so that a change of light cannot make a die look new."""
        radius = self.radius * frame.shape[1] if self.radius else thing.radius
        return strokes(photograph(frame, thing._replace(radius=radius)))

    def _hidden(self, why: Trouble, now: float) -> None:
        self._steady = None
        self._hand |= why != "dark"
        if self._hidden_at is None:
            self._hidden_at = now
        elif now - self._hidden_at > TROUBLE_SECONDS[why]:
            self.trouble = why
            if why == "dark":  # anything may have happened meanwhile
                self._known, self._throw, self._rolled = None, ([], []), False

    def _is_rolling(self, frame: Image, dice: list[Lying], known: list[Lying]) -> bool:
        """One die is in the open, and the places where any lay are bare."""
        if len(dice) != 1 or dice[0].thing.at_wall or not dice[0].thing.round:
            return False
        return all(
            dice[0].away_from(was) > 2
            and unturned_likeness(self._looks(frame, was.thing), was.looks) < UNTURNED
            for was in known
        )

    def _settle(self, frame: Image, dice: list[Lying], known: list[Lying]) -> Rest:
        new = [die for die in dice if self._is_new(die, known) and not self._was_overlooked(die)]
        thrown = bool(new) if dice else self._rolled  # and bounced out
        again, (last, before) = False, self._throw
        if thrown:
            self._throw = (new, known)
        elif self._hand and len(dice) == 1 and self._crowded:
            self._throw = ([], [])  # one of two dice was taken out, and which counts is not ours to say
        elif len(dice) == 1:
            again = any(dice[0].away_from(was) < 1 for was in last) and self._is_new(dice[0], before)
        self._crowded = len(dice) > 1 or any(not die.thing.round for die in dice)
        others = [was for was in known if not any(_alike([die], [was]) for die in dice)]
        self._known = [*others, *dice][-REMEMBERED:]
        self._hand = self._rolled = False
        return Rest(frame, [die.thing for die in dice], thrown, again)

    def _was_overlooked(self, die: Lying) -> bool:
        """A camera's first frames can be too dim to find a die in, yet show that it lay there."""
        if self._first is None:
            return False
        return unturned_likeness(self._looks(self._first, die.thing), die.looks) > UNTURNED

    def _is_new(self, die: Lying, known: list[Lying]) -> bool:
        for was in known:
            away, carried = die.away_from(was), die.carried_from(was)
            if self._rolled and not carried:
                continue
            untouched = away < 0.25 and not self._hand
            if untouched or ((away < 2 or carried) and die.like(was) > UNTURNED):
                return False
        return True


def _is_hand(thing: Thing, largest: float) -> bool:
    """Too large for a die, too long for two, or reaching in over the wall."""
    return thing.radius > largest or thing.bulk > 2.6 or (thing.at_wall and not thing.round)


def _alike(dice: list[Lying], others: list[Lying]) -> bool:
    return len(dice) == len(others) and all(
        any(die.away_from(was) < 0.25 and die.like(was) > STILL for was in others) for die in dice
    )


def _changed(small: Image, before: Image) -> bool:
    return small.shape != before.shape or int(np.count_nonzero(cv2.absdiff(small, before) > 16)) > 8
