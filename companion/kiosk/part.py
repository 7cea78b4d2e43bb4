"""What a game's `kiosk` part provides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from companion.core.registry import load_part
from companion.kiosk.render.theme import BAD, GOOD, Colour
from companion.kiosk.screen import Host

if TYPE_CHECKING:
    from companion.kiosk.board.frame import Board


@dataclass(frozen=True)
class KioskPart:
    board: Callable[[Host], "Board"]
    accent: Colour
    advised_with_phones: tuple[str, ...] = ()  # house rules
    gain: Colour = GOOD  # on every screen that shows this game
    loss: Colour = BAD


@cache
def part_of(game: str) -> KioskPart:
    return load_part(game, "kiosk", KioskPart)
