"""What a game's `art` part declares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.art.geometry import Box
from companion.art.pen import Pen

Draw = Callable[[Pen], None]


@dataclass(frozen=True, eq=False)
class Picture:
    box: Box  # the part of the drawing that a screen shows
    draw: Draw


@dataclass(frozen=True)
class Art:
    pictures: Callable[[Any], Mapping[str, Picture]]  # given the edition, by id
    icons: Mapping[str, str] = field(default_factory=dict)
