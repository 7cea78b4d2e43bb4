"""Each stock's icon, and its round badge."""

from companion.art.geometry import Box
from companion.art.palette import GREEN, PURPLE, UP, WHITE, Colour
from companion.art.pen import Pen
from companion.games.kabu.art.icons import EMBLEMS
from companion.games.kabu.rules.edition import Edition

BADGE = Box(-20, -20, 40, 40)
COLOURS = {"stable": UP, "normal": GREEN, "volatile": PURPLE}
TRADES = ("power", "rail", "foods", "motors", "builders", "trading", "games", "bio", "space")


def icons(edition: Edition) -> dict[str, str]:
    """By stock. One whose id names no trade takes the next emblem, so no two look alike."""
    emblems = iter(EMBLEMS)
    return {stock.id: stock.id if stock.id in TRADES else next(emblems) for stock in edition.stocks}


def badge(pen: Pen, icon: str, colour: Colour) -> None:
    pen.disc(0, 0, 20, WHITE)
    pen.disc(0, 0, 18, None, colour, 2)
    pen.icon(icon, 0, -0.3, 24, colour)
