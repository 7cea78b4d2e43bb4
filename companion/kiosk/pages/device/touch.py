"""Touches with no desktop.

SDL finds touchscreens and mice by what they can do, whenever they are plugged in. But it makes no clicks
of touches here, and Kivy passes SDL's touches on only on a phone. Kivy's own readers take only
multi-touch screens, and only at the start.
"""

from typing import Any

from kivy.core.window.window_sdl2 import SDL2MotionEventProvider


class TouchForwarder:
    """Stands between Kivy's window and SDL's events."""

    def __init__(self, window: Any, axes: tuple[str, ...]) -> None:
        self._window, self._sdl, self._axes = window, window._win, axes

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sdl, name)

    def poll(self) -> Any:
        event = self._sdl.poll()
        kind = event[0] if event else ""
        if kind.startswith("finger"):
            _, finger, x, y, pressure = event
            SDL2MotionEventProvider.q.appendleft((kind, finger, *self._corrected(x, y), pressure))
        if kind in ("fingerdown", "mousemotion"):
            self._window.show_cursor = kind == "mousemotion"
        return event

    def _corrected(self, x: float, y: float) -> tuple[float, float]:
        """Some panels are fitted turned or mirrored."""
        x, y = (y, x) if "swap" in self._axes else (x, y)
        return 1 - x if "mirror_x" in self._axes else x, 1 - y if "mirror_y" in self._axes else y
