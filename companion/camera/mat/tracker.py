"""Follows the pieces in the mat's places, and tells those just laid from those left lying.

It is given positions in the mat's own millimetres, so a nudged mat or camera moves nothing.
"""

from collections.abc import Callable, Iterable
from math import atan2, degrees, dist
from typing import NamedTuple

from companion.art.geometry import Box, Point
from companion.art.pieces import Mat, Piece
from companion.camera.mat.sightings import Bid, Seen

DIALS = "dials"  # their place's name; a card's place has its deck's
REST_SECONDS = 0.19  # three frames' gaps at 15 a second
FIRST_LOOK_SECONDS = 1.5  # for which a hand may hide what was lying there already
STILL = (1.2, 4)  # millimetres and degrees: less is the camera's noise
MOVED = (6, 10)  # less is a neighbour's nudge
SHIFTED = 25  # a copy of a piece this near to where it lay is that piece, moved


class Lying(NamedTuple):
    what: Piece | Bid
    at: Point  # its marker's middle
    degrees: float = 0

    @property
    def place(self) -> str:
        return self.what.deck if isinstance(self.what, Piece) else DIALS

    @property
    def identity(self) -> Piece | int:
        """A dial is the same dial whatever it shows. Copies that share a marker cannot be told apart."""
        return self.what if isinstance(self.what, Piece) else self.what.mark

    def is_near(self, other: "Lying", limits: tuple[float, float]) -> bool:
        turned = abs((self.degrees - other.degrees + 180) % 360 - 180)
        return dist(self.at, other.at) < limits[0] and turned < limits[1]

    def is_unmoved(self, before: "Lying") -> bool:
        """A pointer near the edge of its digit may look clear in one frame and unclear in the next."""
        now, was = self.what, before.what
        turned = isinstance(now, Bid) and isinstance(was, Bid) and set(now.amounts).isdisjoint(was.amounts)
        return self.identity == before.identity and self.is_near(before, MOVED) and not turned


class Look(NamedTuple):
    """The mat in one frame."""

    lying: tuple[Lying, ...]  # each piece that is in its own place
    bare: tuple[Box, ...] = ()  # the slots that neither a piece nor a hand covers

    @staticmethod
    def of(seen: Seen, mat: Mat) -> "Look | None":
        """None if the mat is not in view."""
        if not (pose := seen.pose):
            return None
        places, lying = {DIALS: mat.dials} | {place.deck: place.box for place in mat.places}, []
        for sighting in seen.sightings:
            (x0, y0), (x1, y1) = map(pose.to_mat, sighting.corners[:2])
            each = Lying(sighting.what, pose.to_mat(sighting.centre), degrees(atan2(y1 - y0, x1 - x0)))
            if (box := places.get(each.place)) and pose.is_in(sighting, box):
                lying.append(each)
        return Look(tuple(lying), seen.bare)


class Tracker:
    """A piece is *old* if it lay there before it was asked for, and has not been moved or taken away since.

    The camera does not look while nothing is due. So in the first look after such a gap, a piece that the
    game may have used already is old, wherever it lies.
    """

    def __init__(self) -> None:
        self._since: dict[Lying, float] = {}  # the pieces in view, each as it was when it stopped moving
        self._rested: set[Lying] = set()  # these stay while a hand hides them, as do the old ones
        self._old: set[Lying] = set()
        self._now = 0.0
        self._first_look: float | None = None
        self._met: set[Piece | Bid] = set()  # since the gap
        self._was_bare: set[Box] = set()  # likewise

    def see(self, look: Look, now: float, may_be_used: Callable[[Piece | Bid], bool]) -> None:
        self._now = now
        self._was_bare.update(look.bare)
        if self._first_look is None:
            self._first_look = now
        if now - self._first_look < FIRST_LOOK_SECONDS:
            unmet = (each for each in look.lying if each.what not in self._met)
            self._old |= {one for one in unmet if may_be_used(one.what) and not _in(one, self._was_bare)}
            self._met.update(each.what for each in look.lying)
        anchors = map(self._anchor, look.lying)
        self._since = {each: self._since.get(each, now) for each in anchors}
        still = [each for each in self._since if self.rest(each) >= REST_SECONDS]
        self._old = {each for each in self._old if not _is_gone(each, look, still)}
        self._rested = {each for each in self._rested if not _is_gone(each, look, still)}
        self._rested.update(each for each in still if not self._is_old(each))

    def new(self, place: str) -> list[Lying]:
        """From left to right."""
        found = (each for each in self._since if each.place == place and not self._is_old(each))
        return sorted(found, key=lambda each: each.at)

    def old(self, place: str) -> list[Lying]:
        return [each for each in self._since if each.place == place and self._is_old(each)]

    def rest(self, lying: Lying) -> float:
        """For how many seconds a piece in view has lain still."""
        return self._now - self._since[lying]

    def retire(self, which: Callable[[Lying], bool]) -> None:
        """Make these old."""
        self._old.update(filter(which, (*self._since, *self._rested)))

    def look_away(self) -> None:
        self.retire(lambda _: True)
        self._since, self._rested, self._first_look = {}, set(), None
        self._met, self._was_bare = set(), set()

    def _anchor(self, lying: Lying) -> Lying:
        near = (was for was in self._since if was.what == lying.what and was.is_near(lying, STILL))
        return next(near, lying)

    def _is_old(self, lying: Lying) -> bool:
        return any(map(lying.is_unmoved, self._old))


def _is_gone(was: Lying, look: Look, still: list[Lying]) -> bool:
    """Out of sight is not enough, since a hand, a glint or another card may hide it."""
    if any(each.is_unmoved(was) for each in look.lying):
        return False
    shifted = any(each.identity == was.identity and dist(each.at, was.at) < SHIFTED for each in still)
    return shifted or _in(was, look.bare)


def _in(lying: Lying, slots: Iterable[Box]) -> bool:
    x, y = lying.at
    return any(slot.x <= x <= slot.x + slot.w and slot.y <= y <= slot.y + slot.h for slot in slots)
