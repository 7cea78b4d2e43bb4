"""Eco Crazy's colours on the screen."""

from companion.kiosk.theme import rgb

ACCENT = rgb("4db577")
ECO_CARD = rgb("27824f")
BOND = rgb("2a4f75")
