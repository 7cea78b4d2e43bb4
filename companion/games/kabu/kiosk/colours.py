"""Kabu Game's colours on the screen."""

from companion.kiosk.render.theme import DOWN, GREEN, MUTED, PANEL, PURPLE, RED, UP, Colour, mix, rgb

PRICE = rgb("5ab4ff")
FAIR = rgb("ffab45")
ORANGE_ZONE = rgb("8d5a20")
RAIL = rgb("3d5063")
TIME = rgb("ff7eb6")
TILE = rgb("4f6982")
SECTORS = {"stable": RED, "normal": GREEN, "volatile": PURPLE}
EVENTS = {"red": rgb("94392f"), "blue": rgb("2a5891"), "purple": rgb("64469b"), "yellow": rgb("806a14")}
GLOWS = {"red": rgb("ff5a4a"), "blue": rgb("3f8fff"), "purple": rgb("a97fe8"), "yellow": rgb("ffc400")}


def of_change(yen: int) -> Colour:
    return UP if yen > 0 else DOWN if yen else MUTED


def of_stock(sector: str) -> Colour:
    """Its panel's."""
    return mix(PANEL, SECTORS[sector], 0.09)
