"""Eco Crazy on the kiosk."""

from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.board import EcoBoard
from companion.kiosk.part import KioskPart, Plan


def _matters(rule: str, plan: Plan) -> bool:
    return {
        "track_cards": not plan.must_track_cards,
        "virtual_wins_ties": plan.seats == 3,
        "shame_fourth_too": plan.seats == 5,
    }[rule]


PART = KioskPart(EcoBoard, colours.ACCENT, _matters)
