"""Numbers from a USB keypad."""

import pytest

from companion.core import Roll
from companion.games.eco.rules.actions import Bid, Correct, Fund, Offer
from companion.games.kabu.rules.actions import DrawEvent, Liquidate, Trade
from tests.helpers import answer, start

KEYPAD = dict(zip("1234567890\n<-", (*range(89, 99), 88, 42, 86), strict=True))
TOP_ROW = dict(zip("1234567890\n<", (*range(30, 40), 40, 42), strict=True))
ARROWS = {"1": 77, "0": 73, "9": 75, "\n": 88, "<": 76}


def enter(ui, text, keys=KEYPAD, after=0.3):
    ui.press(*(keys[each] for each in text), after=after)


def last(ui):
    return ui.play.record.actions[-1]


def bidding(ui, bids):
    start(ui.table, "eco", bids=bids)
    answer(ui.table, Fund(("image", "trend", "loan")), Offer((2, 3)))
    ui.watch()


@pytest.mark.parametrize("keys", [KEYPAD, TOP_ROW, ARROWS], ids=["keypad", "top row", "arrows"])
def test_a_roll_of_two_digits_is_shown_until_enter(ui, keys):
    start(ui.table, "kabu")
    enter(ui, "19<0", keys)
    assert "10  Enter confirms" in ui.text and not ui.play.record.actions
    ui.assert_inked("typed")
    enter(ui, "\n", keys)
    assert ui.play.record.actions == [Roll(10)] and "Enter confirms" not in ui.text


def test_cards_shares_and_a_forced_sale(ui):
    start(ui.table, "kabu", cards="real")
    enter(ui, "13\n")
    assert "cannot be entered" in ui.text and not ui.play.record.actions
    enter(ui, "5\n11\n")
    assert last(ui) == DrawEvent(11)
    ui.watch()
    enter(ui, "3")
    assert "Tap a stock" in ui.text
    ui.tap("stock.rail")
    enter(ui, "12\n")
    assert last(ui) == Trade(0, "rail", 12)
    ui.tap("stock.rail")
    enter(ui, "11\n")
    assert last(ui) == Trade(0, "rail", 12), "too dear to buy, which is no reason to sell"
    enter(ui, "<-")
    assert last(ui) == Trade(0, "rail", -1)
    ui.tap(
        "all_done",
        "face.12",
        "all_done",
        "face.12",
        "all_done",
        "face.12",
        "all_done",
        "face.6",
        "stock.rail",
    )
    enter(ui, "11\n")
    assert last(ui) == Liquidate(0, {"rail": 11})


def test_two_cards_and_open_bids_small_and_large(ui):
    start(ui.table, "eco")
    answer(ui.table, Fund(("image", "trend", "loan")), Correct("money", 40, 1))
    enter(ui, "2\n2\n7\n41\n35\n0\n")
    assert ui.play.record.actions[2:] == [
        Offer((2, 2)),
        *(Bid(*bid, open=True) for bid in enumerate((7, 35, 0))),
    ]


def test_no_frame_depends_on_a_secret_bid(ui):
    def frames(amount):
        bidding(ui, "secret")
        answer(ui.table, Correct("money", 40, 0))
        ui.wait(10)
        enter(ui, str(amount))
        assert "●●●" in ui.text
        shown, show = [ui.screenshot().tobytes()], ui.kiosk.stage.show
        ui.kiosk.stage.show = lambda p: (shown.append(p.texts), show(p))
        enter(ui, "\n")
        ui.kiosk.stage.show = show
        assert last(ui) == Bid(0, amount)
        return shown[0], {tuple(texts) for texts in shown[1:]}

    assert frames(7) == frames(35)


def test_a_correction_and_an_amendment(ui):
    start(ui.table, "kabu")
    answer(ui.table, Roll(12))
    ui.tap("wrong", "entry.0")
    enter(ui, "6\n")
    ui.tap("apply")
    assert ui.play.record.actions[0] == Roll(6)
    ui.tap("wrong", "correct", "cash")
    enter(ui, "123456<\n")
    assert ui.play.head.state.players[0].cash == 12345


def test_a_held_or_bouncing_key_counts_once(ui):
    start(ui.table, "kabu")
    for _ in range(3):
        ui.wait(0.5)
        ui.window.dispatch("on_key_down", 0, KEYPAD["1"], None, [])
    ui.window.dispatch("on_key_up", 0, KEYPAD["1"])
    enter(ui, "2")
    enter(ui, "2", after=0.02)
    enter(ui, "\n")
    assert ui.play.record.actions == [Roll(12)]


def test_a_number_never_passes_to_the_next_player(ui):
    bidding(ui, "secret")
    enter(ui, "1")
    answer(ui.table, Bid(0, 4))
    enter(ui, "0\n")
    assert last(ui) == Bid(0, 4) and "Key not counted" in ui.text
    enter(ui, "1")
    ui.wait(16)
    enter(ui, "0\n")
    assert last(ui) == Bid(1, 0)


def test_a_digit_that_is_not_counted_takes_the_rest_of_its_number_along(ui):
    start(ui.table, "kabu")
    enter(ui, "12\n", after=0.2)  # as the board appears
    assert not ui.play.record.actions and "Key not counted" in ui.text
