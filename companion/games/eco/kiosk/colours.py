"""Eco Crazy's colours on the screen."""

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Look
from companion.kiosk.render.theme import Colour, rgb

ACCENT = rgb("4db577")
STAGE = rgb("1f8550")  # a moment's backdrop is a dark shade of it
FELT = rgb("1a3d2d")
PANEL = rgb("162e25")
SUNKEN = rgb("0f211a")
SLAB = rgb("3b6b56")
SHADE = (*PANEL[:3], 0.36)  # over a picture that should stand back
MONEY = theme.GOLD

KEY = Look(rgb("264a3b"), sub=rgb("c3d6cb"))
ECO_CARD = Look(rgb("1f7547"), sub=theme.TEXT)
BOND_CARD = Look(rgb("2a4f75"), sub=theme.TEXT)


def of_gain(gain: int) -> Colour:
    return theme.GOOD if gain > 0 else theme.BAD if gain else theme.MUTED
