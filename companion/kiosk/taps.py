"""Tells a tap that was meant from one that was not."""

from collections.abc import Callable, Container
from math import dist

DOUBLE_TAP_SECONDS = 0.25
BOUNCE_SECONDS = 0.07
NEVER = float("-inf")
FINGER = 40  # two taps this close are on the same spot


class TapGuard:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.spot = (0.0, 0.0)  # of the last tap, in the layout's units
        self._clock = clock
        self._tapped_at = self._surprised_at = NEVER
        self._spared: Container[str] = ()

    def surprise(self, sparing: Container[str] = ()) -> None:
        """The screen changed by itself, so a finger on its way was aimed at something else."""
        self._surprised_at, self._spared = self._clock(), sparing

    def accepts(self, spot: tuple[float, float], key: str, repeats: bool) -> bool:
        """A key that `repeats`, like a digit, is guarded only against a bounce."""
        now = self._clock()
        again = now - self._tapped_at < (BOUNCE_SECONDS if repeats else DOUBLE_TAP_SECONDS)
        surprised = now - self._surprised_at < DOUBLE_TAP_SECONDS and key not in self._spared
        if surprised or (again and dist(spot, self.spot) < FINGER):
            return False
        self._tapped_at, self._surprised_at, self.spot = now, NEVER, spot
        return True
