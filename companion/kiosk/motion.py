"""The entrances of one frame. They share a timer, since an Animation for each would slow the tap."""

from typing import Any, Literal, NamedTuple

from kivy.animation import AnimationTransition
from kivy.clock import Clock
from kivy.graphics import Rotate, Scale

How = Literal["pop", "flip", "spin"]
GROW_SECONDS = 0.3
SPIN_SECONDS = 0.45
SMALLEST = 0.01  # a scale of 0 could not be inverted


class Entrance(NamedTuple):
    how: How
    delay: float
    scale: Any
    turn: Any

    def pose(self, seconds: float) -> None:
        grown = min(1, max(0, seconds - self.delay) / GROW_SECONDS)
        size = max(SMALLEST, AnimationTransition.out_back(grown))
        self.scale.xyz = (size, 1 if self.how == "flip" else size, 1)
        if self.how == "spin":
            self.turn.angle = 360 * (1 - AnimationTransition.out_cubic(min(1, seconds / SPIN_SECONDS)))


class Motion:
    """Kivy's clock holds it weakly, so it ends with its frame."""

    def __init__(self) -> None:
        self.entrances: list[Entrance] = []
        self._seconds = 0.0

    def add(self, how: How, delay: float, centre: tuple[float, float]) -> tuple[Any, Any]:
        """Returns the instructions that move what follows them."""
        if not self.entrances:
            Clock.schedule_interval(self.advance, 0)
        origin = (*centre, 0)
        entrance = Entrance(how, delay, Scale(1, 1, 1, origin=origin), Rotate(axis=(0, 0, 1), origin=origin))
        entrance.pose(0)
        self.entrances.append(entrance)
        return entrance.scale, entrance.turn

    def advance(self, seconds: float) -> bool:
        """False once all is at rest."""
        self._seconds += seconds
        for entrance in self.entrances:
            entrance.pose(self._seconds)
        return self._seconds < SPIN_SECONDS + max(entrance.delay for entrance in self.entrances)
