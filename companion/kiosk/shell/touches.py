"""Finds the key that a touch means to press, and shows when a tap was ignored."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.stage import Key, Stage
from companion.kiosk.screen import Device, Screen
from companion.text import Words

SIGN_SECONDS = 0.8
SIZE, HEIGHT, ABOVE = 18, 36, 48


class IgnoredTap(NamedTuple):
    spot: tuple[float, float]
    at: float

    def draw(self, p: Painter, words: Words) -> None:
        """Clear of the finger. It does not move, so a calm screen shows it too."""
        (x, y), text = self.spot, words("kiosk.ignored")
        width = p.width(Span(text, bold=True), SIZE) + 28
        left = min(max(4, x - width / 2), p.area.w - width - 4)
        rect = Rect(left, y + (ABOVE if y < ABOVE + HEIGHT else -ABOVE) - HEIGHT / 2, width, HEIGHT)
        p.box(rect.inset(-2), theme.NIGHT, HEIGHT / 2 + 2)
        p.box(rect, theme.TEXT, HEIGHT / 2)
        p.text(rect, text, SIZE, theme.INK, "centre", bold=True)


class Touches:
    def __init__(self, stage: Stage, device: Device, clock: Callable[[], float]) -> None:
        self._stage, self._device, self._clock = stage, device, clock
        self._ignored: IgnoredTap | None = None

    @property
    def ignored(self) -> IgnoredTap | None:
        """While its sign is up."""
        tap = self._ignored
        return tap if tap and self._clock() - tap.at < SIGN_SECONDS else None

    def forget(self) -> None:
        self._ignored = None

    def key_for(self, touch: Any, p: Painter, screen: Screen, busy: bool) -> Key | None:
        """`p` drew the `screen`. It is `busy` while the last tap's work is under way."""
        guard = self._device.taps
        if self._device.panel.wake():
            guard.surprise()  # neither the waking touch nor its bounce presses a key
        key = self._stage.key_at(*touch.pos)
        spot = (touch.x / p.unit, p.area.h - touch.y / p.unit)
        if not key or touch.is_mouse_scrolling or guard.is_bounce(spot):
            return None
        x, y = guard.spot
        last = self._stage.key_at(x * p.unit, (p.area.h - y) * p.unit)
        under_finger = last.name if last else ""
        if busy or not guard.accepts(spot, key.name, key.repeats, screen.often_twice(key.name), under_finger):
            self._ignored = IgnoredTap(spot, self._clock())
            return None
        self.forget()
        return key
