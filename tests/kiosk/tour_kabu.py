"""Kabu Game's screens."""

import random
from itertools import product

from companion.core import Message, Roll
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Liquidate, Trade, TurnTile
from companion.table.commands import Claim, Seat, Undo
from tests.helpers import answer, play_on, start
from tests.kiosk.stops import assert_large, assert_readable, overlap, peek


def tour(ui, names, seats):
    ending, others = set(), set()
    for part in (_game, _moments, _computers):
        for stop in part(ui, names, seats):
            yield stop
            _check_sizes(ui, stop)
            for name, key in () if ui.kiosk.pages else ui.keys.items():
                ending |= {key.rect} if _ends_a_turn(ui, name) else set()
                others |= {key.rect} if _rolls_or_trades(ui, name) else set()
    assert ending and others
    assert not [pair for pair in product(ending, others) if overlap(*pair)]


def _ends_a_turn(ui, key):
    return key in ("done", "all_done", "pass_phone") or (key, ui.play.head.prompt.kind) == (
        "sell",
        "liquidate",
    )


def _rolls_or_trades(ui, key):
    names = ("auto", "face.", "deal", "card.", "buy", "sell", "take_back")
    return key.startswith(names) and not _ends_a_turn(ui, key)


def _check_sizes(ui, stop):
    ui.settle()
    assert_readable(ui, stop)
    if ui.kiosk.pages or ui.kiosk.timeline.moment:
        return
    view, w = ui.play.view(), ui.kiosk.host.words
    accounts = [player.account for player in view.players if player.account]
    both, trading = not ui.kiosk.painter.large, view.prompt.kind == "trade"
    if both or not trading:
        assert_large(ui, stop, *(w.show(account.worth, "yen") for account in accounts))
    if not ui.play.over:
        assert_large(ui, stop, *(w.show(account.cash, "yen") for account in accounts if both or trading))
        assert_large(ui, stop, *(f"{stock.price:,}" for stock in view.stocks))


def _game(ui, names, seats):
    table, rng = ui.table, random.Random(5)
    start(table, "kabu", seats, names=names)
    play_on(table, rng, lambda play: play.head.prompt.kind == "roll" and play.head.state.position >= 14)
    state = ui.play.head.state
    answer(table, Correct("price", 3, stock="bio"), Correct("fair", 10, stock="bio"))
    ui.kiosk.services.reader_states = (Message("dice.reader_ready"),)
    yield "kabu-roll"
    assert_large(ui, "kabu-roll", ui.kiosk.host.words("kabu.ask.roll"))
    yield from peek(ui, "kabu-charts", "track")
    yield from peek(ui, "kabu-help-roll", "help")
    yield from peek(ui, "kabu-help-goal", "help", "step.goal")
    ui.tap("face.1")
    yield "kabu-tile"
    yield from peek(ui, "kabu-help-tile", "help")
    answer(table, TurnTile(next(id for id in (17, 18, 21, 22, 5, 6) if id not in state.tiles.values())))
    yield "kabu-event"
    yield from peek(ui, "kabu-help-event", "help")
    answer(table, DrawEvent(next(id for id in (29, 23, 20, 28) if id in state.deck)))
    yield "kabu-sudden-death"
    ui.watch()
    yield "kabu-story"
    assert_large(ui, "kabu-story", ui.kiosk.host.words("kabu.ask.trade"))
    yield from peek(ui, "kabu-help-trade", "help")
    seat = state.turn
    answer(table, Correct("cash", 123_400, seat), Correct("shares", 12, seat, "motors"))
    ui.tap("stock.motors", "digit.3")
    yield "kabu-order"
    yield from peek(ui, "kabu-portfolio", f"portfolio.{seat}")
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
    yield from peek(ui, "kabu-corrected", "wrong", "correct", "shares.power.up")
    ui.tap("undo")
    for tab in ("seat.0", "price", "table"):
        yield from peek(ui, f"kabu-correct-{tab}", "menu", "wrong", "correct", f"tab.{tab}")
    yield from peek(ui, "kabu-correct-ladder", "menu", "wrong", "correct", "tab.price", "stock.motors")
    yield from peek(ui, "kabu-correct-squares", "menu", "wrong", "correct", "tab.table", "tiles")
    yield from peek(ui, "kabu-correct-tile", "menu", "wrong", "correct", "tab.table", "tiles", "square.3")
    yield from peek(ui, "kabu-correct-events", "menu", "wrong", "correct", "tab.table", "events")
    ui.tap("everything", "sell")
    yield "kabu-sold"
    ui.watch()
    ui.tap("menu", "die.0-6")
    yield "kabu-menu"
    ui.tap("back")
    yield "kabu-roll-0-6"
    answer(table, Correct("position", 23), Roll(2))
    yield "kabu-dividends"
    ui.watch()
    yield "kabu-settlement"
    answer(table, *map(Done, ui.play.view().traders))
    answer(table, Correct("position", 27))
    yield "kabu-roll-tiles"
    play_on(table, rng, lambda play: play.head.prompt.kind == "roll" and play.head.state.position >= 43)
    answer(table, Correct("position", 47))
    ui.settle()
    answer(table, Roll(1))
    ui.tap("moment")
    yield "kabu-final-count"
    ui.watch()
    yield "kabu-over"
    yield from peek(ui, "kabu-prices", "prices")
    yield from peek(ui, "kabu-help-over", "help")
    start(table, "kabu", seats, {"trade_together": True}, names=names, hidden=True, cards="app")
    table.do(Claim(1, "first phone"))
    answer(table, Roll(12), Trade(0, "power", 5), Done(2))
    yield "kabu-hidden"
    yield from peek(ui, "kabu-portfolio-hidden", "portfolio.0")
    ui.tap("peek")
    yield "kabu-hidden-shown"
    answer(table, Done(0), Done(3), *(Done(4),) * (seats > 4))
    ui.tap("peek")
    yield "kabu-hidden-phone"


def _moments(ui, names, seats):
    def begin(*actions):
        """Each from the same opening."""
        while ui.play.head is not opening:
            table.do(Undo())
        ui.wait(10)  # for the notice to go
        answer(table, *actions)

    table = ui.table
    start(table, "kabu", seats, names=names)
    held = [Correct("shares", 4 + seat, seat, "motors") for seat in range(seats)]
    answer(table, *held, Correct("shares", 20, 1, "games"), Correct("shares", 9, 0, "rail"))
    opening = ui.play.head
    falling = [Correct("price", 3, stock=stock) for stock in ("motors", "games", "bio")]
    for name, card, before in (
        ("one-stock", 4, []),
        ("two-stocks", 27, []),
        ("all-stocks", 23, []),
        ("payoff", 30, [Correct("cash", 9_000, 1)]),
        ("reversed", 31, []),
        ("fat-finger", 32, []),
        ("fat-fingers", 32, [Correct("shares", 12, 0, "rail"), Correct("shares", 15, 2, "bio")]),
        ("sudden-death-held", 29, falling[:2]),
        ("sudden-death-spared", 29, []),
    ):
        begin(*before, Roll(5), DrawEvent(card))
        yield f"kabu-{name}"
    for name, card in (("bankruptcy", 16), ("bankruptcies", 23)):
        begin(*falling, Roll(5), DrawEvent(card))
        ui.tap("moment")
        yield f"kabu-{name}"
    ui.watch()
    yield "kabu-bankrupt-board"
    begin(*falling, Roll(1), TurnTile(17))
    yield "kabu-bankruptcy-before-a-card"
    begin(Roll(1), TurnTile(19))
    yield "kabu-tile-played"
    ui.tap("stock.motors", "sell_all")
    yield "kabu-selling"
    ui.tap("cancel", "recap")
    yield "kabu-tile-again"
    begin(Correct("position", 43), Roll(1))
    yield "kabu-final-stretch"
    ui.tap("menu", "option.hidden", "back")
    begin(Roll(5), DrawEvent(32))
    yield "kabu-hidden-happening"
    begin(Correct("position", 11), Roll(1))
    yield "kabu-hidden-dividends"
    begin(Roll(6))
    answer(table, Liquidate(0, {"motors": 4, "rail": 9}))
    yield "kabu-hidden-sale"
    ui.tap("menu", "end")
    yield "kabu-end-warning"
    ui.tap("agree")
    ui.watch()
    yield "kabu-ended-early"


def _computers(ui, names, seats):
    table = ui.table
    start(table, "kabu", seats, names=names)
    table.do(Seat(0, "easy"))
    answer(table, Roll(5), DrawEvent(25))
    ui.watch()
    yield "kabu-computer"
