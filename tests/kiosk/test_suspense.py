"""A prompt waits for the reveal, the die or the count that explains it. A tap then only ends the wait."""

import pytest

from companion.core import End, Roll
from companion.games.eco.rules.actions import Bid
from companion.table.commands import Chance, Undo
from tests.helpers import answer, start


def reveal(ui):
    start(ui.table, "eco", cards="app")
    ui.settle()
    answer(ui.table, *(Bid(seat, 9 - seat) for seat in range(4)))


def roll(ui):
    start(ui.table, "kabu", cards="app")
    ui.wait(10)
    ui.table.do(Chance(ui.play.prompt_id))


def final_count(ui):
    start(ui.table, "kabu", cards="app")
    ui.settle()
    answer(ui.table, End())


def names(ui):
    return {key.name for key in ui.kiosk.children}


@pytest.mark.parametrize("scene", [reveal, roll, final_count])
def test_a_tap_on_the_prompt_ends_the_suspense_and_answers_nothing_even_if_doubled(ui, scene):
    scene(ui)
    ui.wait(0.5)
    before, spot = ui.play, (200, 40)
    assert names(ui) <= {"skip", "undo", "wrong", "log", "join", "menu"}
    ui.touch(spot, after=0)
    assert "skip" not in names(ui) and "help" in names(ui)
    ui.touch(spot, after=0.4)
    assert ui.play is before


def test_a_skipped_reveal_stays_to_be_read_and_the_next_tap_places(ui):
    reveal(ui)
    ui.wait(0.5)
    ui.touch((200, 40), after=0)
    assert "moment" in names(ui) and "The bids are" not in ui.text
    ui.touch((200, 40), after=0.9)
    assert ui.play.record.actions[-1].kind == "place"


def test_a_tap_aimed_at_the_last_instant_of_a_reveal_is_not_an_answer(ui):
    reveal(ui)
    ui.settle()
    before = ui.play
    ui.wait(ui.kiosk.timeline.suspense)
    ui.touch((200, 40), after=0.1)
    assert (ui.play is before, "Tap not counted" in ui.text) == (True, True)


@pytest.mark.parametrize("sealed", [None, 0, 3], ids=["all on paper", "first sealed", "last sealed"])
def test_bids_that_were_all_revealed_on_paper_have_no_suspense(ui, sealed):
    start(ui.table, "eco", cards="app")
    for seat in range(4):
        ui.settle()
        answer(ui.table, Bid(seat, 9 - seat, open=seat != sealed))
    ui.settle()
    on_paper, texts = sealed is None, ui.kiosk.painter.texts
    assert (ui.kiosk.timeline.moment.steps == 0) == on_paper
    assert any(name.startswith("place.") for name in names(ui)) == on_paper
    assert ("The bids are…" not in texts) == on_paper and "Aki wins the auction" in texts


def test_a_tumbling_die_gives_nothing_away(ui, table):
    """Outside the die's own tray, the screen is the same whatever was rolled."""
    screens, rolls = set(), set()
    while len(rolls) < 4:
        roll(ui)
        rolls.add(ui.play.record.actions[0])
        ui.wait(1)
        screen = ui.screenshot(moving=True)
        screen.paste(0, (290, 90, 510, 290))
        screens.add(screen.tobytes())
    assert len(screens) == 1


@pytest.mark.parametrize("scene", [reveal, roll, final_count])
def test_a_calm_screen_shows_the_outcome_at_once_and_so_holds_nothing_back(ui, scene):
    ui.kiosk.timeline.calm = True
    scene(ui)
    ui.settle()
    assert "skip" not in names(ui) and "help" in names(ui)


def test_undo_ends_the_suspense_and_a_moment_shown_again_has_none(ui, table):
    roll(ui)
    ui.settle()
    table.do(Undo())
    ui.settle()
    assert "auto" in names(ui)
    answer(table, Roll(12))
    ui.settle()
    assert "all_done" in names(ui)
    reveal(ui)
    ui.tap("log", "again.0")
    assert any(name.startswith("place.") for name in names(ui))
