"""Visits the screens for a flat screen, the keypad and a card that is already used."""

from companion.core import Roll
from companion.games.eco.rules.actions import Fund, Offer
from tests.helpers import answer, start
from tests.kiosk.stops import peek
from tests.kiosk.tour_amend import kabu_turns

ONE, TWO, ENTER = 89, 90, 88


def tour(ui, names, seats):
    kabu_turns(ui.table, names, seats, cards="real")
    ui.watch()
    yield from peek(ui, "wrong", "wrong")
    ui.press(ONE, TWO)
    yield "keypad-roll"
    answer(ui.table, Roll(5))
    ui.wait(10)
    yield from peek(ui, "used-card", "used.1")
    ui.press(TWO, ENTER)
    ui.watch()
    ui.tap("stock.bio")
    ui.press(TWO)
    yield "keypad-shares"
    start(ui.table, "eco", seats, names=names, bids="secret")
    answer(ui.table, Fund(("image", "trend", "loan")), Offer((2, 3)))
    ui.wait(10)
    ui.wait(10)
    ui.press(TWO)
    yield "keypad-secret"
    ui.tap("menu", "sound_and_display", "option.flat")
    yield "sound-and-display"
    ui.tap("back")
    yield "menu-flat"
    ui.tap("start", "new.eco", "more")
    yield "setup-more-flat"
    ui.tap("done", "begin")
    yield "sides-asked"
    ui.tap(*["side.0", "side.90", "side.90", "side.180", "side.180"][:seats])
    yield "sides-given"
