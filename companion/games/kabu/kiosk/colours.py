"""Kabu Game's colours on the screen."""

from companion.kiosk.theme import rgb

PRICE = rgb("5ab4ff")
FAIR = rgb("ffab45")
ORANGE_ZONE = rgb("8d5a20")
TIME = rgb("ff7eb6")
SETTLEMENT = rgb("8a701c")
TILE = rgb("4f6982")
SECTORS = {"stable": rgb("e5635a"), "normal": rgb("4db577"), "volatile": rgb("a97fe8")}
EVENTS = {"red": rgb("94392f"), "blue": rgb("2a5891"), "purple": rgb("64469b"), "yellow": rgb("806a14")}
