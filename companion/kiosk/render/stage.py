"""Puts a painted frame on a widget: its picture, and a child widget for each thing to tap."""

from collections.abc import Sequence
from typing import Any

from kivy.animation import Animation
from kivy.graphics import Color, RoundedRectangle
from kivy.uix.widget import Widget

from companion.kiosk.render.batch import new_context
from companion.kiosk.render.painter import Painter, Target


class Key(Widget):  # type: ignore[misc]
    """It draws nothing. It acts as the finger lands, so a repaint cannot lose the tap."""

    def aim(self, target: Target) -> None:
        self.name, self.rect, self.press, self.repeats, (left, bottom, right, top) = target
        self.pos, self.size = (left, bottom), (right - left, top - bottom)


class Stage:
    def __init__(self, widget: Any) -> None:
        self.pressed: Key | None = None  # glows in the next frame, so that none is spent on the glow alone
        self._widget = widget
        self._picture = new_context()
        widget.canvas.before.add(self._picture)
        with widget.canvas.after:
            self.glow = Color(1, 1, 1, 0)
            self._glow_shape = RoundedRectangle(size=(1, 1))

    def key_at(self, x: float, y: float) -> Key | None:
        return next((key for key in self._widget.children if key.collide_point(x, y)), None)

    def show(self, p: Painter) -> None:
        for old in self._picture.children:
            old.clear()  # or its meshes, which point back to it, would wait for the garbage collector
        self._picture.clear()
        self._picture.add(p.finish())
        pressed, self.pressed = self.pressed, None
        if pressed and any(target.rect == pressed.rect for target in p.targets):  # not where a key has gone
            self._light(pressed, 8 * p.unit)
        self._place_keys(p.targets)

    def _light(self, key: Key, radius: float) -> None:
        shape, self.glow.a = self._glow_shape, 0.25
        shape.pos, shape.size, shape.radius = key.pos, key.size, [radius]
        Animation.cancel_all(self.glow)
        Animation(a=0, duration=0.15).start(self.glow)

    def _place_keys(self, targets: Sequence[Target]) -> None:
        """The last frame's widgets are reused. Later targets lie over earlier ones."""
        widget = self._widget
        while len(widget.children) > len(targets):
            widget.remove_widget(widget.children[0])
        while len(widget.children) < len(targets):
            widget.add_widget(Key())
        for key, target in zip(reversed(widget.children), targets, strict=True):
            key.aim(target)
