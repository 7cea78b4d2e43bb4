"""What the kiosk says of seats, names and stored games."""

import random

from companion.core import Refusal
from companion.table.commands import Claim, Leave, Rename, Undo
from tests.helpers import open_table, play_on, start
from tests.kiosk.driver import drive
from tests.table.test_own_faults import failing


def test_it_says_who_took_or_left_a_seat_and_why_it_asks(ui):
    start(ui.table, "eco")
    ui.table.do(Claim(1, "phone"))
    assert "A phone took Ben's seat." in ui.text
    ui.table.do(Rename(1, "Mio", phone="phone"))
    assert "A phone took Ben's seat. Ben is now Mio." in ui.text
    ui.table.do(Leave("phone"))
    assert "A phone left Ben's seat." in ui.text
    ui.table.do(Claim(2, "phone"))
    assert "The phone that had Ben's seat asks for Chie's." in ui.text.replace("\n", " ")


def test_set_up_refuses_a_name_that_another_seat_has(ui):
    start(ui.table, "eco", names=("Aki", "Jo", "Chie", "Dai"))
    ui.tap("menu", "start", "new.eco", "name.0", "letter.j", "shift", "letter.o", "accept")
    assert "already called JO" in ui.text
    ui.tap("letter.e", "accept", "begin")
    assert ui.play.setup.players[:2] == ("JOe", "Jo")


def test_past_games_can_be_reached_when_the_last_one_cannot_be_opened_and_a_cut_is_offered_back(
    tmp_path, caplog
):
    with open_table(tmp_path) as table:
        start(table, "eco")
        start(table, "kabu")
        whole = play_on(table, random.Random(1), lambda play: play.revision > 100)
    with failing(Refusal("refuse.over")), open_table(tmp_path) as table:
        table.do(Undo())
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        ui.tap("recovered")
        assert (ui.play.record, ui.kiosk.pages) == (whole.record, [])
    with failing(KeyError()), open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        assert "stored untouched" in ui.text.replace("\n", " ")
        ui.tap("continue", "past_games", "open.1")
        assert "Turn up 3 bonds" in ui.text
    caplog.clear()


def test_a_seat_request_is_answered_over_a_page_of_an_earlier_board(ui, table):
    start(table, "kabu")
    table.do(Claim(1, "phone"))
    ui.tap("face.12", "wrong", "entry.0", "help")
    table.do(Claim(2, "phone"))
    ui.tap("allow")
    assert table.snapshot.seating.phones == {2: "phone"}
