"""The colours of the pictures, which are made for white paper, and their lighter shades for a dark screen.

As in Japan, red is up and blue is down. Colours that must be told apart differ in lightness as well as hue,
so that they stay apart under each common colour deficiency. tests/art/test_palette.py checks that.
"""

from typing import NamedTuple


class Colour(NamedTuple):
    red: float
    green: float
    blue: float

    @property
    def lightness(self) -> float:
        return 0.3 * self.red + 0.59 * self.green + 0.11 * self.blue

    @property
    def code(self) -> str:
        return bytes(round(255 * part) for part in self).hex()


def rgb(code: str) -> Colour:
    return Colour(*(part / 255 for part in bytes.fromhex(code)))


WHITE = rgb("ffffff")
BLACK = rgb("000000")
INK = rgb("16202b")
GREY = rgb("55626f")
GOLD = rgb("ffd057")
UP = rgb("a81c17")
DOWN = rgb("1356c5")
PURPLE = rgb("51337e")
GREEN = rgb("538159")
TEAL = rgb("11707a")
NAVY = rgb("22405f")
OCHRE = rgb("a66a04")
SKY = rgb("dff1f7")
CREAM = rgb("fff8e6")

# Colour is never the only signal, so each seat has a shape too.
SEATS = [("●", rgb("973c03")), ("★", DOWN), ("■", GREEN), ("◆", PURPLE), ("♥", OCHRE)]

# The kiosk's theme and the phone page's CSS variables.
ON_SCREEN = {
    "seat0": "ff8117",
    "seat1": "9be0ff",
    "seat2": "3db884",
    "seat3": "cb88f9",
    "seat4": "fbe291",
    "up": "ff7a6e",
    "down": "80baf8",
    "good": "9dffd4",
    "bad": "ff7a6e",
    "red": "ef564e",
    "green": "86e4b2",
    "purple": "ab7eec",
}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(colour, other, strict=True))
    return Colour(red, green, blue)


def pale(colour: Colour, share: float = 0.88) -> Colour:
    return mix(colour, WHITE, share)
