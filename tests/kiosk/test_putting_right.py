"""Plain corrections, and ending a game early."""

from companion.core import End
from companion.games.eco.rules.actions import Bid, CorrectStack
from companion.games.kabu.rules.actions import Correct
from tests.helpers import answer, start


def test_steps_correct_at_once_and_the_page_stays_until_done(ui, table):
    start(table, "eco", options={"track_cards": False})
    answer(table, CorrectStack(0, 2, (3,)), Bid(0, 4))
    ui.tap("wrong", "correct", "money.down")
    assert "withdrawn" in ui.text
    assert "bad.down" not in ui.keys
    ui.tap("ep.up", "ep.up", "ep.up", "base.2.up", after=0.1)
    ui.tap("bad", "digit.4", "confirm", "bad.down")
    player = ui.play.head.state.players[0]
    assert (player.money, player.ep, player.bad, player.bases[2]) == (9, 3, 3, (3, 3))
    ui.tap("finish")
    assert not ui.kiosk.pages


def test_kabu_steps_by_a_share_a_rung_or_100_yen_and_never_into_bankruptcy(ui, table):
    start(table, "kabu")
    answer(table, Correct("price", 3, stock="motors"))
    ui.tap("wrong", "correct", "cash.down", "shares.rail.up", "tab.price", "stock.motors.down")
    state = ui.play.head.state
    assert (state.players[0].cash, state.players[0].holdings["rail"].shares) == (59_900, 1)
    assert (state.market["motors"].price, "stock.motors.down" in ui.keys) == (2, False)


def test_hidden_holdings_have_no_steps_to_give_them_away(ui, table):
    start(table, "kabu", hidden=True)
    ui.tap("wrong", "correct")
    assert "cash" in ui.keys and not [key for key in ui.keys if key.endswith((".up", ".down"))]


def test_ending_early_is_two_taps_marked_everywhere_and_one_undo(ui, table):
    start(table, "eco")
    ui.tap("menu", "end")
    ui.watch()
    assert "ended early" in " ".join(ui.text.split()) and "rematch" in ui.keys
    ui.tap("menu")
    assert "end" not in ui.keys
    ui.tap("start", "past_games")
    assert "ended early" in ui.text
    ui.tap("open.1", "undo")
    assert (ui.play.over, "deal" in ui.keys) == (False, True)


def test_ending_asks_twice_if_it_would_show_hidden_holdings(ui, table):
    start(table, "kabu", hidden=True)
    ui.tap("menu", "end")
    assert not ui.play.over
    ui.tap("agree")
    assert ui.play.record.actions == [End()]
