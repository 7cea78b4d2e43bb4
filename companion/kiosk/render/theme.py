"""Colours and shapes. As in Japan, red is up and blue is down."""

from typing import NamedTuple

from companion.art.palette import ON_SCREEN, SEATS

Colour = tuple[float, float, float, float]


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return (red / 255, green / 255, blue / 255, 1)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(colour, other, strict=True))
    return (red, green, blue, alpha)


NIGHT = rgb("10161d")
PANEL = rgb("1b2530")
SUNKEN = rgb("161e27")
KEY = rgb("2c3b4a")
LINE = rgb("4a5d71")
TEXT = rgb("eef3f7")
MUTED = rgb("a3b3c2")
FAINT = rgb("66788a")
INK = rgb("1a1503")
GOLD = rgb("ffd057")
UP, DOWN, GOOD, BAD = (rgb(ON_SCREEN[name]) for name in ("up", "down", "good", "bad"))
RED, GREEN, PURPLE = (rgb(ON_SCREEN[name]) for name in ("red", "green", "purple"))  # as on the cards
ALARM = rgb("8f2f2b")
WHITE = rgb("ffffff")
BLACK = rgb("000000")
BLUE = rgb("5ab4ff")
ORANGE = rgb("ffab45")
PINK = rgb("ff7eb6")
SUGGESTION = rgb("2a4f75")


class Mark(NamedTuple):
    """Colour is never the only signal, so each seat has a shape too."""

    shape: str
    colour: Colour


MARKS = [Mark(shape, rgb(ON_SCREEN[f"seat{number}"])) for number, (shape, _) in enumerate(SEATS)]
VIRTUAL = Mark("○", MUTED)
