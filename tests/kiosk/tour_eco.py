"""Eco Crazy's screens."""

import random
from collections import Counter
from itertools import chain

from companion.games.eco.rules.actions import Bid, Correct, CorrectStack, Fund, Offer, Place
from companion.play.events import COMPUTER
from companion.table.commands import Answer, Seat
from tests.helpers import answer, play_on, random_action, start
from tests.kiosk.stops import assert_large, assert_readable, at, peek


def tour(ui, names, seats):
    for stop in chain(
        _game(ui, names, seats), _variants(ui, names), _ties(ui, names, seats), _computers(ui, names, seats)
    ):
        ui.settle()
        yield stop
        assert_readable(ui, stop)
        if "details" in ui.keys:
            _assert_figures_are_large(ui, stop)


def _assert_figures_are_large(ui, stop):
    view = ui.play.view()
    large = Counter(text for text, size in ui.kiosk.painter.sizes if size >= 20)
    figures = (str(figure).replace("-", "−") for each in view.players for figure in (each.money, each.score))
    assert Counter(figures) <= large, stop
    if view.prompt.kind in ("roll", "act") and not ui.play.computers:
        assert_large(ui, stop, ui.kiosk.host.words(f"eco.ask.{view.prompt.kind}"))


def _start(ui, *args, **kwargs):
    start(ui.table, "eco", *args, **kwargs)
    ui.wait(6)  # until the notice about the last game has gone


def _play_to(ui, rng, kind, round):
    """The kiosk sees the last move arrive alone, so that it shows that move's moment and no earlier one."""
    while not at(kind, round)(play := ui.play):
        action = random_action(play.game, play.head.state, rng)
        after = play.game.apply(play.head.state, action).state
        if after.round >= round and after.phase != play.head.state.phase:
            ui.settle()
        answer(ui.table, action)


def _show_again(ui):
    ui.tap("log")
    while not (again := [key for key in ui.keys if key.startswith("again.")]):
        ui.tap("older")
    ui.tap(again[0])


def _game(ui, names, seats):
    rng = random.Random(3)
    _start(ui, seats, names=names)
    _play_to(ui, rng, "offer", 4)
    ui.watch()
    yield "eco-last-bonds"
    for kind in ("fund", "offer", "bid", "place", "act"):
        _play_to(ui, rng, kind, 5)
        if kind == "bid":
            ui.tap("bid.0")
        if kind == "place":
            yield "eco-reveal"
        ui.watch()
        yield f"eco-{kind}"
        yield from peek(ui, f"eco-help-{kind}", "help")
    yield from peek(ui, "eco-help-goal", "help", "step.goal")
    yield from peek(ui, "eco-details", "details")
    yield from peek(ui, "eco-log", "log")
    yield from peek(ui, "eco-menu", "menu")
    yield from peek(ui, "eco-correct", "wrong", "correct")
    yield from peek(ui, "eco-correct-number", "wrong", "correct", "money", "digit.7")
    yield from peek(ui, "eco-correct-stack", "wrong", "correct", "base.2")
    yield from peek(ui, "eco-correct-table", "wrong", "correct", "tab.table")
    ui.tap("undo")
    yield "eco-undo"
    ui.tap("redo", "log", "back")
    _play_to(ui, rng, "fund" if seats == 5 else "offer", ui.play.view().rounds)
    yield "eco-final-round"
    _play_to(ui, rng, "over", ui.play.view().rounds)
    yield "eco-final-count"
    ui.watch()
    yield "eco-over"
    yield from peek(ui, "eco-help-over", "help")


def _variants(ui, names):
    table = ui.table
    _start(ui, 3, names=names, cards="app", bids="secret")
    yield "eco3-roll"
    yield from peek(ui, "eco-help-roll", "help")
    ui.tap("face.12", "bid.4")
    yield "eco3-secret"
    ui.tap("seal", "bid.2", "seal", "bid.7", "seal")
    yield "eco3-reveal"
    ui.watch()
    yield "eco3-place"
    _play_to(ui, random.Random(1), "bid", 2)
    _show_again(ui)
    yield "eco3-bid-under-a-moment"
    assert_large(
        ui, "the virtual bid", ui.kiosk.host.words("eco.board.bids", amount=ui.play.view().virtual.bid)
    )
    _start(ui, 4, {"track_cards": False}, names=names)
    yield "eco-untracked-bid"
    answer(table, *(Bid(seat, 9 - seat) for seat in range(4)))
    yield "eco-untracked-reveal"
    ui.watch()
    yield "eco-untracked-place"
    yield from peek(ui, "eco-untracked-details", "details.0")
    ui.tap("place.6.4", "place.2.1")
    yield "eco-untracked-act"
    ui.tap("menu", "end")
    ui.watch()
    yield "eco-ended-early"
    yield from peek(ui, "eco-ended-early-log", "log")


def _ties(ui, names, seats):
    table = ui.table
    _start(ui, seats, {"shame_fourth_too": True, "track_cards": False}, names=names)
    answer(table, CorrectStack(0, 1, (2, 2)), Correct("money", 120, 0), Correct("bad", 12, 1))
    answer(table, *(Bid(seat, amount) for seat, amount in enumerate((8, 8, 2, 2, 2)[:seats])))
    yield "eco-reveal-ties"
    play_on(table, random.Random(1), at("bid", 2))
    yield "eco-income"
    _show_again(ui)
    yield "eco-reveal-again"
    _play_to(ui, random.Random(1), "bid", ui.play.view().rounds)
    yield "eco-final-round-bid"
    play_on(table, random.Random(1))
    for seat, (ep, bad) in enumerate(((40, 0), (43, 3), (30, 4), (2, 9), (12, 0))[:seats]):
        answer(table, Correct("money", 50 if seat == 2 else 0, seat))
        answer(table, Correct("ep", ep, seat), Correct("bad", bad, seat))
    ui.watch()
    yield "eco-tie-break"


def _computers(ui, names, seats):
    table = ui.table
    _start(ui, seats, names=names)
    for seat in (0, 1):
        table.do(Seat(seat, "hard"))
    answer(
        table, Fund(("loan", "loan", "trend")), Offer((6, 3)), *(Bid(seat, 9 - seat) for seat in range(seats))
    )
    ui.wait(10)
    table.do(Answer(ui.play.prompt_id, (Place(0, 6, 4),), source=COMPUTER))
    yield "eco-computer"
    yield from peek(ui, "players", "menu", "players")
