"""The screens that an edition's own numbers and bonds change."""

import random

from companion.core import TableOptions
from companion.games.eco.rules.actions import Bid, Correct, Fund, Offer, Place
from companion.storage.record import new_setup
from companion.table.commands import Start
from tests.drafts import APOLOGY, SUBSIDY, unlike, with_bonds
from tests.helpers import answer, play_on
from tests.kiosk.stops import assert_large, peek


def tour(ui, names):
    yield from _round(ui, "usual", names, with_bonds(SUBSIDY, APOLOGY), ("subsidy", "apology", "image"))
    yield from _round(ui, "most", names, unlike("eco"), ("subsidy", "apology", "gamble", "audit", "loan"))
    yield from peek(ui, "most-details", "details")
    yield from peek(ui, "most-cards", "fund", "show.bond.gamble")
    yield from peek(ui, "most-eco-cards", "fund", "deck.card")
    yield from peek(ui, "most-correct", "wrong", "correct", "tab.table")
    yield from peek(ui, "most-layout", "help", "layout")
    for step in ("cards", "over"):
        yield from peek(ui, f"most-help-{step}", "help", f"step.{step}")
    play_on(ui.table, random.Random(2))
    ui.watch()
    yield "most-over"
    _start(ui, "eco", names, unlike("eco"), track_cards=False)
    _to_third_place(ui, names)
    yield "untracked-act"
    _start(ui, "eco", names, with_bonds(APOLOGY, fund_size=1))
    answer(ui.table, Fund(("apology",)), Offer((6, 6)))
    _to_third_place(ui, names)
    yield "least-act"
    yield from peek(ui, "least-help", "help")
    _start(ui, "kabu", names, unlike("kabu"))
    yield "kabu"


def _start(ui, game, names, edition, **options):
    ui.table.do(Start(new_setup(game, names, options, edition), TableOptions()))
    ui.wait(6)  # until the notice about the last game has gone


def _round(ui, name, names, edition, fund):
    _start(ui, "eco", names, edition)
    ui.tap(*(f"card.{kind}" for kind in fund[:-1]))
    yield f"{name}-fund"
    ui.tap(f"card.{fund[-1]}")
    answer(ui.table, Offer((6, 6)))
    yield f"{name}-bid"
    _to_third_place(ui, names)
    yield f"{name}-act"
    if not ui.kiosk.painter.portrait:
        assert_large(ui, name, "+9", "+12" if "loan" in fund else "−1")
    assert "bond.apology" not in ui.keys and ui.kiosk.host.words("eco.ask.too_dear", price=5) in ui.text
    yield from peek(ui, f"{name}-help", "help")
    ui.tap("bond.subsidy")
    yield f"{name}-next"
    assert "bond.apology" in ui.keys


def _to_third_place(ui, names):
    """Who has 4 money left, and some bad reputation."""
    bids = (Bid(seat, amount) for seat, amount in enumerate((10, 9, 8, 1, 0)[: len(names)]))
    answer(ui.table, Correct("bad", 1, 2), *bids, Place(0, 6, 1), Place(1, 6, 4))
    ui.watch()
