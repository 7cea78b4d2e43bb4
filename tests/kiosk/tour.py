"""Visits every screen of the kiosk."""

import random
from itertools import combinations

from companion.core import Message, Roll
from companion.games.eco.rules.actions import Bid, Fund, Offer, Place
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade, TurnTile
from companion.kiosk.rect import TOUCH
from companion.storage import editions
from companion.table.commands import COMPUTER, Answer, Claim, Seat
from tests.helpers import answer, play_on, start


def tour(ui, names, seats):
    """Yields a name at each stop."""
    yield "start-first"
    yield from _eco(ui, names, seats)
    yield from _eco_variants(ui, names)
    yield from _kabu(ui, names, seats)
    yield from _computers(ui, names, seats)
    yield from _pages(ui)


def assert_usable(ui, stop):
    """Every key is on the screen, large enough for a finger, and clear of the others."""
    rects, area = {name: key.rect for name, key in ui.keys.items()}, ui.kiosk.painter.area
    for name, rect in rects.items():
        assert min(rect.w, rect.h) >= TOUCH - 0.01, (stop, name)
        assert min(rect.x, rect.y, area.w - rect.x - rect.w, area.h - rect.y - rect.h) >= 0, (stop, name)
    for a, b in () if "request" in rects else combinations(rects.values(), 2):
        assert (
            min(min(a.x + a.w, b.x + b.w) - max(a.x, b.x), min(a.y + a.h, b.y + b.h) - max(a.y, b.y)) < 0.5
        ), stop


def _at(kind, round=0):
    return lambda play: play.head.prompt.kind == kind and getattr(play.head.state, "round", 0) >= round


def _peek(ui, name, *taps):
    ui.tap(*taps)
    yield name
    while ui.kiosk.pages:
        ui.tap("back")


def _eco(ui, names, seats):
    table, rng = ui.table, random.Random(3)
    start(table, "eco", seats, names=names)
    for kind in ("fund", "offer", "bid", "place", "act"):
        play_on(table, rng, _at(kind, 5))
        if kind == "bid":
            ui.tap("bid.0")
        yield f"eco-{kind}"
        yield from _peek(ui, f"eco-help-{kind}", "help")
    yield from _peek(ui, "eco-help-goal", "help", "step.goal")
    yield from _peek(ui, "eco-log", "log")
    yield from _peek(ui, "eco-menu", "menu")
    yield from _peek(ui, "eco-correct", "menu", "correct")
    yield from _peek(ui, "eco-correct-number", "menu", "correct", "money", "digit.7")
    yield from _peek(ui, "eco-correct-stack", "menu", "correct", "base.2")
    yield from _peek(ui, "eco-correct-table", "menu", "correct", "tab.table")
    ui.tap("undo")
    yield "eco-undo"
    ui.tap("redo", "log", "back")
    play_on(table, rng)
    yield "eco-over"
    yield from _peek(ui, "eco-help-over", "help")


def _eco_variants(ui, names):
    table = ui.table
    start(table, "eco", 3, names=names, cards="app", bids="secret")
    yield "eco3-roll"
    yield from _peek(ui, "eco-help-roll", "help")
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


def _kabu(ui, names, seats):
    table, rng = ui.table, random.Random(5)
    start(table, "kabu", seats, names=names)
    play_on(table, rng, lambda play: play.head.prompt.kind == "roll" and play.head.state.position >= 14)
    state = ui.play.head.state
    answer(table, Correct("price", 3, stock="bio"), Correct("fair", 10, stock="bio"))
    ui.kiosk.services.reader_states = (Message("dice.reader_ready"),)
    yield "kabu-roll"
    yield from _peek(ui, "kabu-help-roll", "help")
    yield from _peek(ui, "kabu-help-goal", "help", "step.goal")
    ui.tap("face.1")
    yield "kabu-tile"
    yield from _peek(ui, "kabu-help-tile", "help")
    answer(table, TurnTile(next(id for id in (17, 18, 21, 22, 5, 6) if id not in state.tiles.values())))
    yield "kabu-event"
    yield from _peek(ui, "kabu-help-event", "help")
    answer(table, DrawEvent(next(id for id in (29, 23, 20, 28) if id in state.deck)))
    yield "kabu-story"
    yield from _peek(ui, "kabu-help-trade", "help")
    seat = state.turn
    answer(table, Correct("cash", 123_400, seat), Correct("shares", 12, seat, "motors"))
    ui.tap("stock.motors", "digit.3")
    yield "kabu-order"
    ui.tap("all_done")
    yield "kabu-unconfirmed"
    ui.tap("buy")
    yield "kabu-traded"
    yield from _peek(ui, "kabu-log", "log")
    ui.tap("done")
    answer(table, Correct("cash", 90_000, (seat + 1) % seats))
    answer(table, Trade((seat + 1) % seats, "rail", 7), Trade((seat + 1) % seats, "foods", 9))
    ui.tap("all_done", "face.6")
    yield "kabu-sale"
    yield from _peek(ui, "kabu-help-liquidate", "help")
    ui.tap("stock.rail")
    yield "kabu-sale-part"
    for tab in ("seat.0", "price", "table"):
        yield from _peek(ui, f"kabu-correct-{tab}", "menu", "correct", f"tab.{tab}")
    yield from _peek(ui, "kabu-correct-ladder", "menu", "correct", "tab.price", "stock.motors")
    yield from _peek(ui, "kabu-correct-squares", "menu", "correct", "tab.table", "tiles")
    yield from _peek(ui, "kabu-correct-tile", "menu", "correct", "tab.table", "tiles", "square.3")
    yield from _peek(ui, "kabu-correct-events", "menu", "correct", "tab.table", "events")
    ui.tap("everything", "sell", "menu", "die.0-6")
    yield "kabu-menu"
    ui.tap("back")
    yield "kabu-roll-0-6"
    answer(table, Correct("position", 23), Roll(2))
    yield "kabu-settlement"
    play_on(table, rng)
    yield "kabu-over"
    yield from _peek(ui, "kabu-prices", "prices")
    yield from _peek(ui, "kabu-help-over", "help")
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
    start(table, "eco", seats, names=names)
    for seat in (0, 1):
        table.do(Seat(seat, "hard"))
    answer(
        table, Fund(("loan", "loan", "trend")), Offer((6, 3)), *(Bid(seat, 9 - seat) for seat in range(seats))
    )
    table.do(Answer(ui.play.prompt_id, (Place(0, 6, 4),), source=COMPUTER))
    yield "eco-computer"
    yield from _peek(ui, "players", "menu", "players")
    start(table, "kabu", seats, names=names)
    table.do(Seat(0, "easy"))
    answer(table, Roll(5), DrawEvent(25))
    yield "kabu-computer"


def _pages(ui):
    ui.table.do(Claim(1, "first phone"))
    yield from _peek(ui, "join", "join")
    ui.table.do(Claim(1, "second phone"))
    yield "join-request"
    ui.tap("allow")
    ui.kiosk.services.join_url = None
    yield from _peek(ui, "join-no-network", "join")
    ui.tap("menu", "start")
    yield "start"
    ui.tap("history", "delete.7")
    yield "history"
    (ui.table.folder / "ours.toml").write_text(editions.source("kabu").replace("Starter edition", "Ours"))
    (ui.table.folder / "broken.toml").write_text(editions.source("kabu").replace('on = "bio"', 'on = "boi"'))
    ui.tap("back")
    ui.tap("new.kabu", "seats.5", "player.2")
    yield "setup-kabu"
    ui.tap("player.1", "editions")
    yield "editions"
    ui.tap("back")
    ui.tap("name.0", "script.latin", "letter.k", "letter.e")
    yield "keyboard"
    ui.tap("script.hiragana")
    yield "keyboard-kana"
    ui.tap("back", "back", "new.eco", "seats.5", "cards.real")
    yield "setup-eco"
