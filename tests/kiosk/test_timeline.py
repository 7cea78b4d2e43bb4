"""Moments and motion, on the real kiosk."""

import pytest

from companion.games.eco.rules.actions import Bid
from companion.games.eco.story.beats import Reveal
from companion.table.commands import Claim
from tests.helpers import answer, start


def reveal(ui):
    start(ui.table, "eco", cards="app")
    ui.settle()
    answer(ui.table, *(Bid(seat, 9 - seat) for seat in range(4)))
    ui.settle()
    assert isinstance(ui.kiosk.timeline.moment, Reveal)


def test_a_repaint_takes_the_motion_up_where_it_was_and_it_comes_to_rest(ui):
    reveal(ui)
    ui.wait(0.8)
    midway = ui.screenshot(moving=True).tobytes()
    assert ui.kiosk.painter.motion.moving
    assert ui.screenshot(moving=True).tobytes() == midway != ui.screenshot().tobytes()
    ui.now += ui.kiosk.timeline.moment.seconds - 0.9
    assert ui.screenshot(moving=True).tobytes() == ui.screenshot().tobytes()
    assert not ui.kiosk.painter.motion.moving


def test_a_moment_ends_by_itself_by_a_tap_or_by_the_next_move_but_not_by_other_news(ui):
    def place():
        ui.tap(next(key for key in ui.keys if key.startswith("place.")))

    for end in (lambda: ui.wait(10), lambda: ui.tap("moment"), place, lambda: ui.tap("undo")):
        reveal(ui)
        ui.table.do(Claim(3, "phone"))
        ui.wait(1)
        assert "moment" in ui.keys
        end()
        assert "moment" not in ui.keys


def test_redo_and_a_reopened_game_replay_no_moment_but_the_log_can(ui):
    reveal(ui)
    ui.tap("undo", "redo")
    assert ui.kiosk.timeline.moment is None
    ui.tap("log", "again.0")
    assert (ui.kiosk.pages, "Aki wins the auction" in ui.text) == ([], True)


def test_a_calm_table_shows_the_moment_with_nothing_moving(ui):
    ui.kiosk.timeline.calm = True
    reveal(ui)
    assert ("Aki wins the auction" in ui.text, ui.kiosk.painter.motion.moving) == (True, False)


@pytest.mark.parametrize(
    ("key", "calm", "glows"), [("digit.1", False, True), ("cancel", False, False), ("digit.1", True, False)]
)
def test_a_pressed_key_glows_unless_it_has_gone_or_the_screen_is_calm(ui, table, key, calm, glows):
    start(table, "kabu")
    ui.tap("face.12", "stock.rail")
    ui.kiosk.timeline.calm, ui.kiosk.stage.glow.a = calm, 0
    ui.tap(key)
    assert (ui.kiosk.stage.glow.a > 0) == glows


def test_a_move_from_elsewhere_and_the_end_of_a_moment_show_at_the_next_tick(ui, table):
    start(table, "eco", cards="app")
    ui.settle()
    answer(table, *(Bid(seat, seat) for seat in range(4)))
    ui.kiosk.tick()
    assert isinstance(ui.kiosk.timeline.moment, Reveal)
    ui.now += 60
    ui.kiosk.tick()
    assert not ui.kiosk.timeline.moment
