"""Animations. Each is a function of the time since its scene began, so a repaint takes it up where it was."""

from collections.abc import Callable
from math import pi, sin
from typing import Any, NamedTuple

from kivy.animation import AnimationTransition as Ease
from kivy.graphics import Rotate, Scale, Translate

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


def shake(delay: float = 0) -> Animation:
    return Animation(lambda t: Pose(dx=7 * (1 - t) * sin(8 * pi * t)), delay, 0.6)


def tumble(distance: float, seconds: float) -> Animation:
    """Rolls in from the left, with bounces that die away."""

    def pose(t: float) -> Pose:
        left = 1 - Ease.out_cubic(t)
        return Pose(
            -distance * left, -0.3 * distance * (1 - t) ** 2 * abs(sin(3 * pi * t)), degrees=720 * left
        )

    return Animation(pose, 0, seconds)


def between(start: float, end: float) -> Animation:
    """Shown only for that while. Unlike the others it ends unseen, so draw it only `Painter.until` then."""
    return Animation(lambda t: Pose() if 0 < t < 1 else Pose(wide=0, tall=0), start, end - start)


class Motion:
    """One frame's animations. Advancing them changes a few matrices, and paints nothing."""

    def __init__(self, time: float, unit: float) -> None:
        self.time = time
        self._unit = unit
        self._running: list[tuple[Animation, Any, Any, Any]] = []

    @property
    def moving(self) -> bool:
        return bool(self._running)

    def add(self, animation: Animation, centre: tuple[float, float]) -> tuple[Any, ...]:
        """Returns the instructions that move what follows them."""
        origin = (*centre, 0)
        running = (
            animation,
            Translate(),
            Scale(1, 1, 1, origin=origin),
            Rotate(axis=(0, 0, 1), origin=origin),
        )
        self._running.append(running)
        self._pose(*running)
        return running[1:]

    def advance(self, time: float) -> None:
        self.time = time
        for running in self._running:
            if time >= running[0].delay:
                self._pose(*running)
        self._running = [running for running in self._running if time < running[0].end]

    def _pose(self, animation: Animation, shift: Any, scale: Any, turn: Any) -> None:
        pose = animation.at(self.time)
        shift.xy = (pose.dx * self._unit, -pose.dy * self._unit)
        scale.xyz = (max(GONE, pose.wide), max(GONE, pose.tall), 1)
        turn.angle = pose.degrees
