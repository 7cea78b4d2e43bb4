"""The kiosk must be faster than paper, and never take a tap that was not meant."""

import pytest

from companion.core import Roll
from companion.games.eco.rules.actions import Bid
from companion.games.eco.rules.actions import Correct as CorrectEco
from companion.games.kabu.rules.actions import Correct, Done, Trade
from companion.table.commands import Claim, Undo
from tests.helpers import answer, start

UNTRACKED = {"track_cards": False}


def kinds(ui):
    return [action.kind for action in ui.play.record.actions]


@pytest.mark.parametrize(("game", "cards"), [("eco", "real"), ("kabu", "app")])
def test_a_new_game_with_default_names(ui, game, cards):
    ui.tap(f"new.{game}", "option.guided", "begin")
    assert (ui.play.setup.game, ui.play.table_options.cards, len(ui.play.setup.players)) == (game, cards, 4)
    assert "undo" not in ui.keys and "log" in ui.keys
    assert ui.taps <= 4


@pytest.mark.parametrize(("options", "most"), [({}, 14), (UNTRACKED, 10)])
def test_an_eco_round(ui, table, options, most):
    start(table, "eco", options=options)
    answer(table, *(CorrectEco("money", 40, seat) for seat in range(4)))
    if not options:
        ui.tap("card.trend", "card.trend", "card.loan", "card.6", "card.3")
    ui.tap("bid.15", "bid.15", "bid.12", "bid.0", "place.6.4", "place.3.1", "bond.trend", "bond.loan")
    assert ui.play.head.state.round == 2
    assert [player.money for player in ui.play.head.state.players] == [28, 31, 49, 59]
    assert ui.taps <= most


def test_a_kabu_turn_with_real_cards_and_two_buyers(ui, table):
    start(table, "kabu")
    ui.tap("face.3", "card.5", "card.4")
    ui.tap("seat.2", "stock.motors", "digit.3", "buy", "seat.3", "stock.bio", "digit.3", "buy", "all_done")
    state = ui.play.head.state
    assert [player["shares"] for player in ui.play.game.summary(state)["players"]] == [
        {},
        {},
        {"motors": 3},
        {"bio": 3},
    ]
    assert (state.turn, state.phase) == (1, "roll")
    assert ui.taps <= 13


def test_a_dealt_kabu_turn_with_no_trade(ui, table):
    start(table, "kabu", cards="app")
    for turn in range(1, 6):
        ui.taps = 0
        ui.tap("auto")
        if ui.play.head.prompt.kind == "trade":  # a 6 has no trading
            ui.tap("all_done")
        assert (ui.play.head.state.turns, ui.taps <= 2) == (turn, True)


def test_a_double_tap_is_one_but_two_equal_bids_are_two(ui, table):
    start(table, "eco", options=UNTRACKED)
    ui.tap("bid.5")
    ui.tap("bid.5", after=0.2)
    assert kinds(ui) == ["bid"]
    ui.tap("bid.5", after=0.06)
    ui.tap("bid.2", after=0.1)
    assert [bid.amount for bid in ui.play.record.actions] == [5, 5, 2]


def test_a_tap_does_not_land_on_a_prompt_that_has_only_just_appeared(ui, table):
    start(table, "kabu")
    ui.settle()
    ui.now += 5
    answer(table, Roll(3))
    ui.tap("card.9", after=0.1)
    assert kinds(ui) == ["roll"]


@pytest.mark.parametrize("key", ["done", "all_done"])
def test_an_unconfirmed_order_is_never_dropped(ui, table, key):
    start(table, "kabu")
    ui.tap("face.12", "stock.rail", "digit.2", key)
    assert "Aki has an order on the pad" in ui.text
    assert kinds(ui) == ["roll"] and "seat.2" not in ui.keys
    ui.tap("cancel", key)
    assert kinds(ui)[1] == "done"


def test_the_pad_shows_the_fee_and_the_cash_left(ui, table):
    start(table, "kabu")
    ui.tap("face.12", "stock.rail", "max")
    assert "fee ¥1,000" in ui.text
    assert "Buy 19  −¥58,000\nleaves ¥2,000" in ui.text
    ui.tap("buy", "stock.rail", "sell_all")
    assert "fee already paid" in ui.text
    assert "Sell 19  +¥57,000\nprofit ¥0 · leaves ¥59,000" in ui.text


def test_all_done_is_one_undo(ui, table):
    start(table, "kabu")
    ui.tap("face.12", "all_done", "undo")
    assert kinds(ui) == ["roll"]
    assert "Undone: Aki is done, Ben is done" in ui.text


def test_a_forced_sale_shows_its_progress(ui, table):
    start(table, "kabu")
    answer(table, Correct("shares", 4, 0, "rail"), Correct("shares", 9, 0, "power"), Roll(6))
    ui.tap("stock.rail")
    assert "¥12,000 of ¥30,000" in ui.text
    assert "sell" not in ui.keys
    ui.tap("stock.power", "sell")
    assert ui.play.record.actions[-1].shares == {"rail": 4, "power": 6}


def test_a_die_marked_0_to_6_records_ordinary_faces(ui, table):
    start(table, "kabu", die="0-6")
    assert sorted(name for name in ui.keys if name.startswith("face")) == [
        f"face.{mark}" for mark in range(7)
    ]
    ui.tap("face.0")
    assert ui.play.record.actions == [Roll(12)]


def test_only_cards_in_the_deck_are_offered_and_the_app_can_deal(ui, table):
    start(table, "kabu")
    ui.tap("face.5", "card.7", "all_done", "face.5")
    assert "card.7" not in ui.keys
    ui.tap("deal")
    assert f"Take from the deck → Card {ui.play.record.actions[-1].id}:" in ui.text


def test_a_secret_bid_leaves_no_trace_on_the_screen(ui, table):
    screens = []
    for amount in (3, 9):
        start(table, "eco", options=UNTRACKED, bids="secret")
        ui.tap(f"bid.{amount}", "seal")
        screens.append(ui.screenshot().tobytes())
        ui.tap("log")
        screens.append(ui.screenshot().tobytes())
        assert ui.play.record.actions == [Bid(0, amount)]
    assert screens[:2] == screens[2:]


def test_bids_are_secret_while_a_phone_has_yet_to_bid(ui, table):
    start(table, "eco", options=UNTRACKED, bids="open")
    table.do(Claim(0, "phone"))
    ui.tap("bid.4", "seal")
    assert ui.play.record.actions == [Bid(1, 4)]


def test_all_done_leaves_phones_alone(ui, table):
    start(table, "kabu", options={"trade_together": True})
    table.do(Claim(1, "phone"))
    ui.tap("face.12", "all_done")
    assert ui.play.head.prompt.seats == (1,)
    assert "all_done" not in ui.keys
    ui.tap("pass_phone")
    assert ui.play.head.prompt.kind == "roll"


def test_tapping_a_later_player_does_not_pass_a_phone(ui, table):
    start(table, "kabu")
    table.do(Claim(1, "phone"))
    ui.tap("face.12", "seat.3")
    assert (kinds(ui), "Ben is trading on their phone" in ui.text) == (["roll"], True)


def test_hidden_holdings_show_only_on_request_while_trading(ui, table):
    def screens(shares):
        start(table, "kabu", hidden=True)
        ui.settle()
        answer(table, Roll(12))
        answer(table, Trade(0, "rail", 1))
        table.do(Undo())
        answer(table, Trade(0, "rail", shares))
        covered = ui.screenshot().tobytes()
        ui.tap("peek")
        assert f"¥{59_000 - 3000 * shares:,}" in ui.text
        ui.tap("done")
        after = ui.screenshot().tobytes()
        ui.tap("log")
        return covered, after, ui.screenshot().tobytes()

    assert screens(2) == screens(11)


def test_a_half_made_secret_bid_is_not_left_for_the_next_player(ui, table):
    start(table, "eco", options=UNTRACKED, bids="secret")
    ui.tap("bid.7")
    table.do(Claim(0, "phone"))
    assert "seal" not in ui.keys


def test_the_bid_pad_stays_as_it_is_when_the_last_phone_bids(ui, table):
    start(table, "eco", options=UNTRACKED)
    table.do(Claim(1, "phone"))
    ui.tap("bid.3")
    before = {name: key.rect for name, key in ui.keys.items() if name != "undo"}
    answer(table, Bid(1, 5))
    assert {name: key.rect for name, key in ui.keys.items() if name != "undo"} == before
    ui.tap("seal")
    assert ui.play.record.actions[-1] == Bid(0, 3)


@pytest.mark.parametrize("calm", [False, True])
def test_an_ignored_tap_shows_for_a_moment_that_it_was(ui, table, calm):
    start(table, "eco", options=UNTRACKED)
    ui.kiosk.timeline.calm = calm
    ui.tap("bid.5", after=1)
    ui.tap("bid.5", after=0.03)
    assert "Tap not counted" not in ui.text, "a bounce is part of the tap that counted"
    plain = ui.screenshot().tobytes()
    ui.tap("bid.5", after=0.1)
    assert (kinds(ui), "Tap not counted" in ui.text) == (["bid"], True)
    ui.kiosk.stage.glow.a = 0
    assert ui.screenshot(moving=True).tobytes() != plain
    ui.wait(1)
    assert "Tap not counted" not in ui.text


def test_moves_from_elsewhere_never_swallow_a_tap_on_the_log_or_on_a_page(ui, table):
    start(table, "kabu")
    ui.tap("face.12")
    answer(table, Done(0))
    ui.tap("log", after=0.05)
    assert ui.kiosk.pages
    answer(table, Done(1))
    ui.tap("back", after=0.05)
    assert not ui.kiosk.pages


def test_redoing_a_reveal_does_not_ask_for_new_bids(ui, table):
    start(table, "eco", options=UNTRACKED)
    for seat in range(4):
        answer(table, Bid(seat, seat))
    ui.tap("undo")
    assert "bids again" in ui.text
    ui.tap("redo")
    assert "Redone" in ui.text and "bids again" not in ui.text
