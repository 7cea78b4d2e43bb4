"""Amending the past on the kiosk, and how many taps it takes."""

import pytest

from companion.core import Roll
from companion.games.eco.rules.actions import Place
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade
from companion.table.commands import Claim
from tests.helpers import LONG_NAMES, NAMES, answer, start
from tests.kiosk import tour_amend
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_readable, assert_usable
from tests.kiosk.tour_amend import eco_round, kabu_turns, tap


@pytest.mark.parametrize("seats", [4, 5])
def test_the_wrong_start_player_takes_four_taps_after_a_round(ui, seats):
    eco_round(ui.table, NAMES, seats)
    tap(ui, "wrong", "amend.start", "start.1")
    assert "money 9 → " in ui.text and ui.play.setup.players[0] == "Aki"
    tap(ui, "apply")
    assert (ui.taps, ui.kiosk.pages, ui.play.setup.players[0]) == (4, [], "Ben")
    assert ui.play.head.state.players[0].money == 10 - 6 + 3
    assert "Amended: Ben started the game" in ui.text
    tap(ui, "undo")
    assert ui.play.setup.players[0] == "Aki"


@pytest.mark.parametrize("seats", [4, 5])
def test_a_wrong_eco_card_takes_five_taps_after_a_round(ui, seats):
    eco_round(ui.table, NAMES, seats)
    tap(ui, "wrong", "entry.1", "card.2", "card.6", "apply")
    assert (ui.taps, ui.kiosk.pages, ui.play.head.state.players[0].ep) == (5, [], 7)
    assert Place(0, 6, 1) in ui.play.record.actions


def test_a_wrong_event_card_takes_four_taps_two_turns_later(ui):
    kabu_turns(ui.table, NAMES, 4, cards="real")
    before = ui.play.record.actions
    tap(ui, "wrong", "entry.1", "card.2", "apply")
    assert (ui.taps, ui.kiosk.pages) == (4, [])
    assert ui.play.record.actions == [Roll(5), DrawEvent(2), *before[2:]]


def test_a_line_of_the_story_can_be_tapped_and_cancelling_changes_nothing(ui):
    start(ui.table, "kabu")
    before = answer(ui.table, Roll(12))
    tap(ui, "log", "told.0")
    assert "Entered: Aki rolls 0" in ui.text and "auto" not in ui.keys
    tap(ui, "face.12")
    assert "That is what was entered" in ui.text
    tap(ui, "face.6", "back", "back", "back")
    assert (ui.kiosk.pages, ui.play) == ([], before)


def test_a_forgotten_trade_goes_in_though_a_phone_plays_on_during_the_preview(ui):
    kabu_turns(ui.table, NAMES, 4, cards="real")
    tap(ui, "wrong", "amend.forgotten", "seat.2", "turn.1", "stock.bio", "digit.4", "buy")
    answer(ui.table, Roll(12))
    tap(ui, "apply")
    actions = ui.play.record.actions
    assert (actions[actions.index(Done(2)) - 1], actions[-1]) == (Trade(2, "bio", 4), Roll(12))


def test_every_entry_can_be_reached_and_a_correction_struck_out(ui):
    start(ui.table, "kabu")
    answer(ui.table, *(Correct("cash", cash, 0) for cash in range(40)))
    tap(ui, "wrong")
    seen = set(ui.keys)
    while "older" in ui.keys:
        tap(ui, "older")
        seen |= set(ui.keys)
    assert {f"entry.{at}" for at in range(40)} <= seen
    tap(ui, "entry.0", "apply")
    assert ui.play.record.actions[0] == Correct("cash", 1, 0)


def test_a_preview_shows_nothing_that_rests_on_hidden_holdings(ui):
    def preview(*trades):
        start(ui.table, "kabu", cards="real", hidden=True)
        for action in (Roll(5), DrawEvent(1), *trades, Done(0)):
            answer(ui.table, action)
        ui.wait(10)
        tap(ui, "log")
        log = ui.text
        tap(ui, "back", "wrong")
        log += ui.text
        tap(ui, "entry.1", "card.2")
        return log, ui.text, set(ui.keys)

    assert preview() == preview(Trade(0, "rail", 19))  # which the amendment makes too dear


def test_the_correction_pages_lead_to_amending(ui):
    eco_round(ui.table, NAMES, 4)
    tap(ui, "wrong", "correct", "amend")
    assert "entry.1" in ui.keys
    tap(ui, "correct", "tab.table", "start", "amend", "start.1", "apply")
    assert (ui.kiosk.pages, ui.play.setup.players[0]) == ([], "Ben")


def test_players_are_added_moved_and_removed_until_the_first_decision(ui):
    start(ui.table, "kabu", 3)
    ui.table.do(Claim(2, "Chie's"))
    tap(ui, "menu", "players", "add", "letter.z", "accept", "up.3", "remove.0")
    assert (ui.play.setup.players, ui.table.snapshot.seating.phones) == (("Ben", "Z", "Chie"), {2: "Chie's"})
    answer(ui.table, Roll(12), Done(0))
    assert not {"add", "up.1", "remove.0"} & set(ui.keys)


@pytest.mark.parametrize(
    ("lang", "size", "names"),
    [
        ("ja", (800, 480), LONG_NAMES),
        pytest.param("en", (800, 480), LONG_NAMES, marks=pytest.mark.slow),
        pytest.param("en", (800, 480), NAMES[:4], marks=pytest.mark.slow),
        pytest.param("ja", (480, 800), LONG_NAMES, marks=pytest.mark.slow),
        pytest.param("en", (480, 800), LONG_NAMES, marks=pytest.mark.slow),
        pytest.param("en", (1280, 720), LONG_NAMES, marks=pytest.mark.slow),
    ],
)
def test_every_screen_is_usable_and_readable(table, tmp_path, lang, size, names):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_amend.tour(ui, names, len(names)):
            assert_usable(ui, stop)
            assert_readable(ui, stop)
