from random import Random

import pytest

from companion.core import Decision
from companion.table.coach import reasons
from companion.table.commands import Claim, Seat
from tests.helpers import LONG_NAMES, answer, random_action, start
from tests.kiosk import tour_coach
from tests.kiosk.driver import drive
from tests.kiosk.modes import set_mode
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen


@on_every_screen()
def test_every_page_fits_with_five_long_names(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_coach.tour(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)


def test_a_secret_hint_waits_for_its_player_and_goes_with_the_decision(ui, table):
    play = start(table, "eco", cards="app", hints=True)
    table.do(Claim(3, "phone"))
    ui.watch()
    ui.tap("coach")
    assert "look away" in ui.text and "Bid " not in ui.text
    assert {key for key in ui.keys if key.startswith("hint.")} == {"hint.0", "hint.1", "hint.2"}
    ui.tap("hint.1")
    tour_coach.thought(ui)
    assert "Bid " in ui.text
    answer(
        table, next(c.action for c in play.choices() if isinstance(c.action, Decision) and c.action.seat == 1)
    )
    assert "follow" not in ui.keys


def test_hints_can_be_chosen_at_set_up(ui):
    ui.tap("new.kabu", "more", "option.hints", "done")
    assert "Hints for everyone" in ui.text
    ui.tap("option.guided", "begin")
    assert ui.play.table_options.hints


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_a_lone_trader_has_the_coach_and_one_key_to_finish(table, tmp_path, size):
    start(table, "kabu", 2, cards="app")
    table.do(Seat(1, "easy"))
    with drive(table, tmp_path, "en", size) as ui:
        ui.tap("face.12")
        ui.watch()
        assert "coach" in ui.keys and "all_done" not in ui.keys
        assert_usable(ui, "alone")
        ui.tap("done")
        assert ui.play.head.prompt.seats == (1,)


def test_in_large_text_each_of_the_computers_reasons_has_a_page(ui, table):
    start(table, "kabu", 3, cards="app")
    for seat in (1, 2):
        table.do(Seat(seat, "easy"))
    set_mode(ui, "large")
    while len(reasons.moves(tour_coach.computers_move(table))) < 2:
        answer(table, random_action(ui.play.game, ui.play.head.state, Random(1)))
    ui.watch()
    ui.tap("help", "coach", "why")
    tour_coach.thought(ui)
    assert ui.text.count("  Turn ") == 1 and "earlier" in ui.keys
