"""Kabu Game's screens."""

import random

from companion.core import Message, Roll
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade, TurnTile
from companion.table.commands import Claim, Seat
from tests.helpers import answer, play_on, start
from tests.kiosk.stops import peek


def tour(ui, names, seats):
    yield from _game(ui, names, seats)
    yield from _computers(ui, names, seats)


def _game(ui, names, seats):
    table, rng = ui.table, random.Random(5)
    start(table, "kabu", seats, names=names)
    play_on(table, rng, lambda play: play.head.prompt.kind == "roll" and play.head.state.position >= 14)
    state = ui.play.head.state
    answer(table, Correct("price", 3, stock="bio"), Correct("fair", 10, stock="bio"))
    ui.kiosk.services.reader_states = (Message("dice.reader_ready"),)
    yield "kabu-roll"
    yield from peek(ui, "kabu-help-roll", "help")
    yield from peek(ui, "kabu-help-goal", "help", "step.goal")
    ui.tap("face.1")
    yield "kabu-tile"
    yield from peek(ui, "kabu-help-tile", "help")
    answer(table, TurnTile(next(id for id in (17, 18, 21, 22, 5, 6) if id not in state.tiles.values())))
    yield "kabu-event"
    yield from peek(ui, "kabu-help-event", "help")
    answer(table, DrawEvent(next(id for id in (29, 23, 20, 28) if id in state.deck)))
    yield "kabu-story"
    yield from peek(ui, "kabu-help-trade", "help")
    seat = state.turn
    answer(table, Correct("cash", 123_400, seat), Correct("shares", 12, seat, "motors"))
    ui.tap("stock.motors", "digit.3")
    yield "kabu-order"
    ui.tap("all_done")
    yield "kabu-unconfirmed"
    ui.tap("buy")
    yield "kabu-traded"
    yield from peek(ui, "kabu-log", "log")
    ui.tap("done")
    answer(table, Correct("cash", 90_000, (seat + 1) % seats))
    answer(table, Trade((seat + 1) % seats, "rail", 7), Trade((seat + 1) % seats, "foods", 9))
    ui.tap("all_done", "face.6")
    yield "kabu-sale"
    yield from peek(ui, "kabu-help-liquidate", "help")
    ui.tap("stock.rail")
    yield "kabu-sale-part"
    for tab in ("seat.0", "price", "table"):
        yield from peek(ui, f"kabu-correct-{tab}", "menu", "correct", f"tab.{tab}")
    yield from peek(ui, "kabu-correct-ladder", "menu", "correct", "tab.price", "stock.motors")
    yield from peek(ui, "kabu-correct-squares", "menu", "correct", "tab.table", "tiles")
    yield from peek(ui, "kabu-correct-tile", "menu", "correct", "tab.table", "tiles", "square.3")
    yield from peek(ui, "kabu-correct-events", "menu", "correct", "tab.table", "events")
    ui.tap("everything", "sell", "menu", "die.0-6")
    yield "kabu-menu"
    ui.tap("back")
    yield "kabu-roll-0-6"
    answer(table, Correct("position", 23), Roll(2))
    yield "kabu-settlement"
    play_on(table, rng)
    yield "kabu-over"
    yield from peek(ui, "kabu-prices", "prices")
    yield from peek(ui, "kabu-help-over", "help")
    start(table, "kabu", seats, {"trade_together": True}, names=names, hidden=True, cards="app")
    table.do(Claim(1, "first phone"))
    answer(table, Roll(12), Trade(0, "power", 5), Done(2))
    yield "kabu-hidden"
    ui.tap("peek")
    yield "kabu-hidden-shown"
    answer(table, Done(0), Done(3), *(Done(4),) * (seats > 4))
    ui.tap("peek")
    yield "kabu-hidden-phone"
    start(table, "kabu", seats, names=names)
    answer(table, Correct("shares", 12, 0, "rail"), Correct("shares", 15, 1, "games"), Roll(5), DrawEvent(32))
    yield "kabu-fat-finger"


def _computers(ui, names, seats):
    table = ui.table
    start(table, "kabu", seats, names=names)
    table.do(Seat(0, "easy"))
    answer(table, Roll(5), DrawEvent(25))
    yield "kabu-computer"
