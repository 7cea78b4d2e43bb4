"""Tells a tap that was meant from one that was not."""

from collections.abc import Callable, Container
from math import dist

BOUNCE_SECONDS = 0.07
DOUBLE_TAP_SECONDS = 0.25
DOUBLE_CLICK_SECONDS = 0.5  # a slow double tap, as with a mouse
NEW_KEY_SECONDS = 0.8  # to see that another key has come under the finger
NEVER = float("-inf")
FINGER = 40  # two taps this close are on the same spot


class TapGuard:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.spot = (0.0, 0.0)  # of the last tap, in the layout's units
        self._clock = clock
        self._key = ""  # that it pressed
        self._tapped_at = self._surprised_until = self._run_until = self._turned_until = NEVER
        self._typed = ("", NEVER)  # the keypad's last key, and when
        self._spared: Container[str] = ()

    def surprise(self, sparing: Container[str] = (), seconds: float = DOUBLE_TAP_SECONDS) -> None:
        """The screen changed by itself, so a finger on its way was aimed at something else."""
        self._surprised_until, self._spared = self._clock() + seconds, sparing

    @property
    def surprised(self) -> bool:
        return self._clock() < self._surprised_until

    def turned(self) -> None:
        """Every key has moved."""
        self._turned_until = self._clock() + NEW_KEY_SECONDS

    def is_key_bounce(self, key: str) -> bool:
        """On the keypad. A digit may be meant twice, but a quick second Enter is a slip."""
        (last, at), self._typed = self._typed, (key, self._clock())
        return key == last and self._clock() - at < (DOUBLE_TAP_SECONDS if key == "enter" else BOUNCE_SECONDS)

    def is_bounce(self, spot: tuple[float, float]) -> bool:
        """The last tap, reported twice."""
        return self._since(spot) < BOUNCE_SECONDS

    def _since(self, spot: tuple[float, float]) -> float:
        return self._clock() - self._tapped_at if dist(spot, self.spot) < FINGER else float("inf")

    def accepts(
        self,
        spot: tuple[float, float],
        key: str,
        repeats: bool,
        often_twice: bool,
        under_finger: str,
    ) -> bool:
        """A key that `repeats`, like a digit, may come at any pace. One that is pressed
        `often_twice`, like a bid, is guarded against a quick double tap, and any other against a slow one.

        `under_finger` is the key that is now at the last tap's spot.
        """
        now = self._clock()
        if now < self._turned_until or (self.surprised and key not in self._spared):
            return False
        since = self._since(spot)
        if under_finger != self._key and since < NEW_KEY_SECONDS:
            return False
        if not repeats and since < DOUBLE_TAP_SECONDS:
            return False
        if key == self._key and not (repeats or often_twice) and self._is_double_click(now, since):
            return False
        self._tapped_at, self._surprised_until, self.spot, self._key = now, NEVER, spot, key
        return True

    def _is_double_click(self, now: float, since: float) -> bool:
        """A third click is no slip, so a quick run of undos loses only its second."""
        running = now < self._run_until
        if running or since < DOUBLE_CLICK_SECONDS:
            self._run_until = now + DOUBLE_CLICK_SECONDS
        return since < DOUBLE_CLICK_SECONDS and not running
