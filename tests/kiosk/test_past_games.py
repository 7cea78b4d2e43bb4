"""Past games and the pages behind it."""

import random

import pytest

from companion.core import End
from companion.table.stored.summary import Review
from tests.helpers import LONG_NAMES, answer, play_on, start, wait_for
from tests.kiosk import tour_past
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen
from tests.storage.helpers import sql


@on_every_screen()
def test_every_page_fits_with_five_long_names(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_past.tour(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "size"), [("en", (480, 800)), ("ja", (800, 480))], ids=str)
def test_both_games_simulations_fit(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_past.simulations(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)


def test_every_game_and_every_name_can_be_reached(ui, table):
    names = [f"Guest {number:02}" for number in range(28)]
    for first in range(0, len(names), 4):
        start(table, "eco", names=names[first:])
        answer(table, End())
    ui.watch()
    ui.tap("start", "past_games")
    games = " ".join(ui.text for _ in tour_past.turning(ui, "games"))
    ui.tap("people")
    wins = " ".join(ui.text for _ in tour_past.turning(ui, "wins"))
    assert [name for name in names if name not in games or name not in wins] == []


def test_a_player_with_no_phone_rates_a_game_at_the_kiosk(ui, table):
    start(table, "eco")
    answer(table, End())
    ui.watch()
    ui.tap("start", "past_games", "game.1", "rate.2", "rating.4")
    assert table.snapshot.stored[0].reviews == {2: Review(4, "")} and "★★★★☆" in ui.text
    ui.tap("rate.2", "remove")
    assert table.snapshot.stored[0].reviews == {}


def test_stepping_through_a_game_shows_each_move_and_changes_nothing(ui, table):
    start(table, "eco", 3)
    finished = play_on(table, random.Random(1))
    moves = len(finished.record.actions)
    start(table, "kabu")
    before = table.snapshot, sql(table.folder, "SELECT max(seq) FROM events")
    ui.tap("menu", "start", "past_games", "game.1", "moves")
    tour_past.wait_for_key(ui, "next")
    assert f"Move 0 of {moves}" in ui.text and "previous" not in ui.keys
    ui.tap("later")
    round_1 = sum(move.prompt.period == 1 for move in finished.head.back())
    assert f"Move {round_1} of" in ui.text and "Round 2: Ben starts" in ui.text
    ui.tap("last")
    assert (
        f"Move {moves} of" in ui.text and f"{max(finished.game.standing(finished.head.state))} pts" in ui.text
    )
    ui.tap("previous")
    assert f"Move {moves - 1} of" in ui.text
    ui.tap("first", "next", "next", "next")
    for name in [name for name in ui.keys if name.startswith("seat.")]:
        ui.tap(name)
    assert (table.snapshot, sql(table.folder, "SELECT max(seq) FROM events")) == before


def test_a_simulation_on_the_kiosk_finds_what_the_new_draft_changed(ui, table, monkeypatch):
    from companion.kiosk.pages.stored import compare

    monkeypatch.setattr(compare, "SIMULATED", 10)
    tour_past.draft_12(table.folder)
    start(table, "eco")
    ui.tap("menu", "device", "compare")
    wait_for(lambda: "Neither edition has a finished game" in ui.text)
    ui.tap("simulated")
    tour_past.wait_for_key(ui, "next")
    shown = "\n".join(ui.text for _ in tour_past.turning(ui, "figures"))
    assert "10 of A, 10 of B" in shown
    assert "Higher in B" in shown.partition("Mean in a game")[2].partition("Highest")[0]
