"""Kabu Game on the kiosk."""

from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.board import KabuBoard
from companion.kiosk.part import KioskPart
from companion.kiosk.render.theme import DOWN, UP

PART = KioskPart(KabuBoard, colours.TIME, advised_with_phones=("trade_together",), gain=UP, loss=DOWN)
