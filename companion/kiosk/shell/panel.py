"""The display's light and rotation. It dims when neither the screen nor the game has been touched."""

from collections.abc import Callable
from math import inf
from typing import Any, get_args

from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup, Rectangle

from companion import settings
from companion.core import Side
from companion.kiosk.render.style import Style
from companion.system.machine import Machine

ROTATIONS: tuple[Side, ...] = get_args(Side)
DIMMED = 5  # percent
THICKEST_VEIL = 0.8  # the board can still be made out
PATIENCE_SECONDS = 15


class Panel:
    def __init__(
        self, widget: Any, machine: Machine, screen: settings.Screen, clock: Callable[[], float]
    ) -> None:
        self.brightness = screen.brightness
        self.dim_minutes = screen.dim_minutes
        self.style = Style(screen.large_text, screen.inches)
        self.furigana = screen.furigana
        self.flat = screen.flat
        self.by_hand: int | None = None  # the side to turn to once the finger has lifted
        self._rotation = self.facing
        self.dimmed = False
        self.seems_dead = False
        self._widget = widget
        self._machine = machine
        self._clock = clock
        self._used_at = clock()
        self._dead_at = inf
        self._activity: object = None
        self._news: object = None
        self._percent: int | None = None
        self._veiled: object = None
        self._veil = InstructionGroup()
        widget.canvas.add(self._veil)

    @property
    def rotation(self) -> int:
        """The setting. A screen that lies flat may be `facing` another way."""
        return self._rotation

    @rotation.setter
    def rotation(self, degrees: int) -> None:
        self.facing = self._rotation = degrees

    @property
    def facing(self) -> int:
        return int(Window.rotation)

    @facing.setter
    def facing(self, degrees: int) -> None:
        Window.rotation = degrees
        Window.update_viewport()  # a half turn keeps the size, so Kivy would turn only the touches

    def await_touch(self) -> None:
        """It will seem dead after a while, unless `touch_works` is called."""
        self._dead_at = self._clock() + PATIENCE_SECONDS

    def touch_works(self) -> None:
        self._dead_at = inf

    def wake(self) -> bool:
        """True if it was dimmed."""
        was, self.dimmed, self._used_at = self.dimmed, False, self._clock()
        return was

    def tick(self, snapshot: object) -> bool:
        """At each look of the kiosk. True when the machine has news that a page may show."""
        machine, hotspot = self._machine, self._machine.hotspot
        machine.frame()
        if snapshot is not self._activity:
            self._activity = snapshot
            self.wake()
        self.dimmed = 0 < self.dim_minutes * 60 <= self._clock() - self._used_at
        self._light(DIMMED if self.dimmed else self.brightness)
        self.seems_dead = self._clock() >= self._dead_at
        addresses = machine.addresses
        network = (addresses.networks, addresses.stranded, addresses.has_phone)
        news = (machine.power_fault, hotspot and (hotspot.wifi, hotspot.fault), network, self.seems_dead)
        before, self._news = self._news, news
        return before != news

    def _light(self, percent: int) -> None:
        if percent != self._percent:
            self._percent = percent
            self._machine.light(percent)
        # With no backlight to turn down, the picture itself is darkened.
        shade = 0 if self._machine.backlit else THICKEST_VEIL * (1 - percent / 100)
        if (veiled := shade and (shade, *self._widget.size)) != self._veiled:
            self._veiled = veiled
            self._veil.clear()
            if shade:
                self._veil.add(Color(0, 0, 0, shade))
                self._veil.add(Rectangle(size=self._widget.size))
