"""What the kiosk tells of Kabu Game's prices and holdings."""

from companion.core import Roll
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, TurnTile
from companion.kiosk.board.chart import runs
from tests.helpers import answer, start


def words(ui):
    return " ".join(ui.text.split())


def test_the_moment_the_board_and_the_log_tell_of_a_bounce(ui, table):
    start(table, "kabu")
    answer(table, Correct("price", 14, stock="bio"), Roll(5))
    ui.settle()
    answer(table, DrawEvent(11))
    for step in (ui.settle, ui.watch, lambda: ui.tap("log")):
        step()
        assert "Price bounced off the top and fell: Tsukushi Bio to ¥5,600" in words(ui)


def test_the_log_opens_on_a_bankruptcy_that_is_too_long_for_the_rest_of_its_page(ui, table):
    start(table, "kabu")
    answer(table, *(Correct("shares", 4, seat, "bio") for seat in range(4)), Correct("price", 3, stock="bio"))
    answer(table, Roll(1), TurnTile(17), DrawEvent(8))
    answer(table, *(Correct("cash", 100, seat) for seat in range(3)))
    ui.watch()
    ui.tap("log")
    assert "Tsukushi Bio is bankrupt" in ui.text and "…" in ui.text.splitlines()
    ui.tap("older")
    assert "Dai: Tsukushi Bio 4 → 0" in words(ui)


def test_the_pads_name_free_shares_and_a_forced_sales_fee(ui, table):
    start(table, "kabu", options={"forced_sale_fee": True})
    answer(table, Correct("shares", 33, 1, "rail"), Roll(5), DrawEvent(32))
    ui.watch()
    ui.tap("stock.rail")
    assert "holds 11, free from Fat Finger" in ui.text
    answer(table, *map(Done, range(4)))
    answer(table, Correct("turn", 0), Roll(6))
    assert "Fee: ¥1,000 a stock" in ui.text
    ui.tap("stock.rail")
    assert "fee ¥1,000, cash ¥89,000" in ui.text


def test_a_line_falls_to_nothing_at_a_crash_and_begins_anew_from_its_first_value():
    assert runs([30, 10, 40], [2]) == [[(0, 30), (1, 10), (1.5, 0)], [(1.5, 30), (2, 40)]]
