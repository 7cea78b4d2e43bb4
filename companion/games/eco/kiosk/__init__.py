"""Eco Crazy on the kiosk."""

from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.board import EcoBoard
from companion.kiosk.part import KioskPart

PART = KioskPart(EcoBoard, colours.ACCENT)
