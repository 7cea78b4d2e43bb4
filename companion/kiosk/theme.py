"""Colours and shapes. As in Japan, red is up and blue is down."""

from typing import NamedTuple

Colour = tuple[float, float, float, float]


def _rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return (red / 255, green / 255, blue / 255, 1)


NIGHT = _rgb("10161d")
PANEL = _rgb("1b2530")
SUNKEN = _rgb("161e27")
KEY = _rgb("2c3b4a")
LINE = _rgb("4a5d71")
TEXT = _rgb("eef3f7")
MUTED = _rgb("a3b3c2")
FAINT = _rgb("66788a")
INK = _rgb("1a1503")
GOLD = _rgb("ffd057")
UP = _rgb("ff8f85")
DOWN = _rgb("7dbcff")
GOOD = _rgb("7fe0a0")
BAD = _rgb("ff8f85")
ALARM = _rgb("8f2f2b")
WHITE = _rgb("ffffff")
BLACK = _rgb("000000")

ECO_CARD = _rgb("27824f")
BOND = _rgb("2a4f75")

PRICE = _rgb("5ab4ff")
FAIR = _rgb("ffab45")
ORANGE_ZONE = _rgb("8d5a20")
TIME = _rgb("ff7eb6")
SETTLEMENT = _rgb("8a701c")
TILE = _rgb("4f6982")
SECTORS = {"stable": _rgb("e5635a"), "normal": _rgb("4db577"), "volatile": _rgb("a97fe8")}
EVENTS = {"red": _rgb("94392f"), "blue": _rgb("2a5891"), "purple": _rgb("64469b"), "yellow": _rgb("806a14")}


class Mark(NamedTuple):
    """Colour is never the only signal, so each seat has a shape too."""

    shape: str
    colour: Colour


_PLAYERS = {"●": "ff9e66", "★": "62c3ff", "■": "7fe0a0", "◆": "e0a0ff", "♥": "ffe38a"}
MARKS = [Mark(shape, _rgb(code)) for shape, code in _PLAYERS.items()]
VIRTUAL = Mark("○", MUTED)
