"""Eco Crazy's screens."""

import random

from companion.games.eco.rules.actions import Bid, Fund, Offer, Place
from companion.table.commands import COMPUTER, Answer, Seat
from tests.helpers import answer, play_on, start
from tests.kiosk.stops import at, peek


def tour(ui, names, seats):
    yield from _game(ui, names, seats)
    yield from _variants(ui, names)
    yield from _computers(ui, names, seats)


def _game(ui, names, seats):
    table, rng = ui.table, random.Random(3)
    start(table, "eco", seats, names=names)
    for kind in ("fund", "offer", "bid", "place", "act"):
        play_on(table, rng, at(kind, 5))
        if kind == "bid":
            ui.tap("bid.0")
        yield f"eco-{kind}"
        yield from peek(ui, f"eco-help-{kind}", "help")
    yield from peek(ui, "eco-help-goal", "help", "step.goal")
    yield from peek(ui, "eco-log", "log")
    yield from peek(ui, "eco-menu", "menu")
    yield from peek(ui, "eco-correct", "menu", "correct")
    yield from peek(ui, "eco-correct-number", "menu", "correct", "money", "digit.7")
    yield from peek(ui, "eco-correct-stack", "menu", "correct", "base.2")
    yield from peek(ui, "eco-correct-table", "menu", "correct", "tab.table")
    ui.tap("undo")
    yield "eco-undo"
    ui.tap("redo", "log", "back")
    play_on(table, rng)
    yield "eco-over"
    yield from peek(ui, "eco-help-over", "help")


def _variants(ui, names):
    table = ui.table
    start(table, "eco", 3, names=names, cards="app", bids="secret")
    yield "eco3-roll"
    yield from peek(ui, "eco-help-roll", "help")
    ui.tap("face.12", "bid.4")
    yield "eco3-secret"
    ui.tap("seal", "bid.2", "seal", "bid.7", "seal")
    yield "eco3-place"
    start(table, "eco", 4, {"track_cards": False}, names=names)
    yield "eco-untracked-bid"
    answer(table, *(Bid(seat, 9 - seat) for seat in range(4)))
    yield "eco-untracked-place"
    ui.tap("place.6.4", "place.2.1")
    yield "eco-untracked-act"


def _computers(ui, names, seats):
    table = ui.table
    start(table, "eco", seats, names=names)
    for seat in (0, 1):
        table.do(Seat(seat, "hard"))
    answer(
        table, Fund(("loan", "loan", "trend")), Offer((6, 3)), *(Bid(seat, 9 - seat) for seat in range(seats))
    )
    table.do(Answer(ui.play.prompt_id, (Place(0, 6, 4),), source=COMPUTER))
    yield "eco-computer"
    yield from peek(ui, "players", "menu", "players")
