"""Animations. Each is a function of the time since its scene began, so a repaint takes it up where it was."""

from collections.abc import Callable
from math import cos, pi, radians, sin
from typing import NamedTuple

from kivy.animation import AnimationTransition as Ease
from kivy.graphics import MatrixInstruction
from kivy.graphics.transformation import Matrix

from companion.kiosk.render.batch import Point

GONE = 0.001  # a scale of 0 could not be inverted


class Pose(NamedTuple):
    """Against where the thing is drawn, in the layout's units."""

    dx: float = 0
    dy: float = 0
    wide: float = 1
    tall: float = 1
    degrees: float = 0


class Animation(NamedTuple):
    """It holds its first pose until `delay`, and must end with the thing where it is drawn."""

    pose: Callable[[float], Pose]  # from 0 to 1
    delay: float = 0
    seconds: float = 0.3

    @property
    def end(self) -> float:
        return self.delay + self.seconds

    def at(self, time: float) -> Pose:
        return self.pose(min(1, max(0, time - self.delay) / self.seconds))


def pop(delay: float = 0) -> Animation:
    return Animation(lambda t: Pose(wide=Ease.out_back(t), tall=Ease.out_back(t)), delay)


def flip(delay: float = 0) -> Animation:
    return Animation(lambda t: Pose(wide=Ease.out_back(t)), delay)


def spin(delay: float = 0) -> Animation:
    def pose(t: float) -> Pose:
        return Pose(wide=Ease.out_back(t), tall=Ease.out_back(t), degrees=360 * (1 - Ease.out_cubic(t)))

    return Animation(pose, delay, 0.45)


def rise(height: float, delay: float = 0, seconds: float = 0.45) -> Animation:
    """Grows up from its bottom edge."""
    return Animation(
        lambda t: Pose(dy=height * (1 - Ease.out_cubic(t)) / 2, tall=Ease.out_cubic(t)), delay, seconds
    )


def extend(width: float, delay: float = 0, seconds: float = 0.6) -> Animation:
    """Grows from its left edge."""
    return Animation(
        lambda t: Pose(dx=-width * (1 - Ease.out_cubic(t)) / 2, wide=Ease.out_cubic(t)), delay, seconds
    )


def travel(dx: float, dy: float, delay: float = 0, seconds: float = 0.7) -> Animation:
    """Comes from that far away."""
    return Animation(
        lambda t: Pose(dx * (1 - Ease.in_out_cubic(t)), dy * (1 - Ease.in_out_cubic(t))), delay, seconds
    )


def tumble(distance: float, seconds: float) -> Animation:
    """Rolls in from the left, with bounces that die away."""

    def pose(t: float) -> Pose:
        left = 1 - Ease.out_cubic(t)
        return Pose(
            -distance * left, -0.3 * distance * (1 - t) ** 2 * abs(sin(3 * pi * t)), degrees=720 * left
        )

    return Animation(pose, 0, seconds)


def appear(delay: float) -> Animation:
    return Animation(lambda t: Pose() if t else Pose(wide=0, tall=0), delay, 0.01)


def between(start: float, end: float) -> Animation:
    """Shown only for that while. Unlike the others it ends unseen, so draw it only `Painter.until` then."""
    return Animation(lambda t: Pose() if 0 < t < 1 else Pose(wide=0, tall=0), start, end - start)


class Mover:
    """What one animation moves, by one matrix."""

    def __init__(self, animation: Animation, centre: Point, unit: float) -> None:
        self.animation = animation
        self.instruction = MatrixInstruction()
        self._centre, self._unit = centre, unit

    def advance(self, time: float) -> None:
        """It turns about its centre, then scales about it, and then shifts."""
        pose = self.animation.at(time)
        (x, y), turn = self._centre, radians(pose.degrees)
        wide, tall = max(GONE, pose.wide), max(GONE, pose.tall)
        xx, xy, yx, yy = wide * cos(turn), -wide * sin(turn), tall * sin(turn), tall * cos(turn)
        dx, dy = x + pose.dx * self._unit - xx * x - xy * y, y - pose.dy * self._unit - yx * x - yy * y
        matrix = Matrix()
        matrix.set(flat=[xx, yx, 0, 0, xy, yy, 0, 0, 0, 0, 1, 0, dx, dy, 0, 1])
        self.instruction.matrix = matrix


class Motion:
    """One frame's animations. Advancing them paints nothing."""

    def __init__(self, time: float) -> None:
        self._time = time
        self._movers: list[Mover] = []

    @property
    def moving(self) -> bool:
        return any(self._time < mover.animation.end for mover in self._movers)

    def add(self, mover: Mover) -> None:
        self._movers.append(mover)

    def advance(self, time: float) -> None:
        self._time = time
        for mover in self._movers:
            mover.advance(time)
