"""Kabu Game on the kiosk."""

from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.board import KabuBoard
from companion.kiosk.paint import Painter
from companion.kiosk.part import KioskPart
from companion.kiosk.rect import Rect


def _picture(p: Painter, rect: Rect) -> None:
    for colour, heights in ((colours.FAIR, (2, 2, 5, 5, 5, 9, 9)), (colours.PRICE, (0, 2, 1, 6, 3, 6, 10))):
        points = [
            (rect.x + rect.w * x / 6, rect.y + 6 + (rect.h - 12) * (1 - y / 10))
            for x, y in enumerate(heights)
        ]
        p.line(points, colour, 1.6)
        p.disc(*points[-1], 6, colour)


PART = KioskPart(KabuBoard, colours.TIME, _picture, advised_with_phones=("trade_together",))
