"""Eco Crazy on the kiosk."""

from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.board import EcoBoard
from companion.kiosk import theme
from companion.kiosk.paint import Painter
from companion.kiosk.part import KioskPart, Plan
from companion.kiosk.rect import Rect


def _picture(p: Painter, rect: Rect) -> None:
    for index, (cell, value) in enumerate(zip(rect.grid(4, gap=8), (2, 3, 4, 6), strict=True)):
        height = min(rect.h, 78)
        card = cell._replace(y=cell.y + (rect.h - height) * (3 - index) / 3, h=height)
        p.box(card, colours.ECO_CARD, 7, border=theme.GOOD)
        p.text(card, str(value), 34, align="centre", bold=True)


def _matters(rule: str, plan: Plan) -> bool:
    return {
        "track_cards": not plan.must_track_cards,
        "virtual_wins_ties": plan.seats == 3,
        "shame_fourth_too": plan.seats == 5,
    }[rule]


PART = KioskPart(EcoBoard, colours.ACCENT, _picture, _matters)
