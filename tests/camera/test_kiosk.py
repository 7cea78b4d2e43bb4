from contextlib import contextmanager

import pytest

from companion import settings
from companion.camera.die.store import Store
from companion.core import Roll
from tests.camera.helpers import (
    LEANING,
    TRAY,
    await_roll,
    fed_camera,
    lesson_dice,
    placing,
    rolls,
    taught_store,
)
from tests.camera.render import Die, Scene, hold, throw
from tests.helpers import answer, wait_for
from tests.kiosk.driver import FakeServices, drive
from tests.kiosk.tour_readers import camera_says


@contextmanager
def kiosk(table, folder, source):
    with (
        fed_camera(table, folder / "camera", source) as (camera, feed, router),
        drive(table, folder, services=FakeServices(router=router, camera=camera)) as ui,
    ):
        yield ui, feed


def tap_picture(ui, across, down):
    from kivy.base import EventLoop

    key = ui.keys["picture"]
    x, y = key.x + across * key.width, ui.window.height - (key.top - down * key.height)
    ui.now += 1
    for event in ("on_mouse_down", "on_mouse_up"):
        ui.window.dispatch(event, x, y, "left", [])
        EventLoop.dispatch_input()


def tap_when_there(ui, *names):
    for name in names:
        wait_for(lambda name=name: name in ui.keys)
        ui.tap(name)


def tour(ui, feed):
    """From no camera to a roll in the game."""
    await_roll(ui.table)
    ui.tap("menu", "device", "dice")
    ui.tap("source.camera")
    yield "dice"
    ui.tap("page")
    yield "off"
    tap_when_there(ui, "camera.usb", "mark")
    wait_for(lambda: "picture" in ui.keys)
    tap_picture(ui, TRAY.right, TRAY.top)
    yield "marking"
    tap_picture(ui, TRAY.left, TRAY.bottom)
    wait_for(lambda: "teach.d12" in ui.keys)
    feed.idle()
    yield "marked"
    ui.tap("teach.d12")
    feed.show(hold(Scene(), 0.3))
    yield "lesson-start"
    for index, die in enumerate(lesson_dice()):
        if index == 7:
            yield "lesson"
            feed.show(placing(Die(1, 250, 350, 50)))
            assert "keep" in ui.keys
            yield "lesson-warning"
        feed.show(placing(die))
    yield "lesson-done"
    ui.tap("done")
    feed.idle()
    feed.show(throw(Die(8, 400, 200)))
    assert rolls(ui.table) == []
    yield "trial"
    ui.tap("back", "back", "back")
    feed.show(hold(Scene(), 0.3) + throw(Die(3, 220, 150), Die(8, 420, 300)))
    yield "ask-several"
    feed.show(hold(Scene(), 0.3) + LEANING)
    yield "ask"
    ui.tap("guess.5")
    yield "board"


@pytest.mark.slow
def test_choose_mark_teach_try_and_settle_a_throw_with_one_tap(table, tmp_path):
    with kiosk(table, tmp_path, "none") as (ui, feed):
        texts = {}
        for name in tour(ui, feed):
            texts[name] = ui.text
        assert not ui.kiosk.pages
        wait_for(lambda: len(Store(tmp_path / "camera").dice["d12"].photos) == 37)
        assert not ui.kiosk.services.camera.watched
    assert "This looks like the 1" in texts["lesson-warning"]
    assert "36 / 36" in texts["lesson-done"]
    assert "8" in texts["trial"].splitlines()
    assert "more than one die" in texts["ask-several"]
    assert rolls(table) == [(5, "kiosk")]
    assert settings.load(tmp_path / "settings.toml").camera.source == "usb"
    assert Store(tmp_path / "camera").marks.box == pytest.approx(TRAY, abs=0.01)


def test_the_question_goes_when_dismissed_or_answered_elsewhere(table, tmp_path):
    taught_store(tmp_path / "camera")
    await_roll(table)
    with kiosk(table, tmp_path, "usb") as (ui, feed):
        for leave in (lambda: ui.tap("back"), lambda: answer(table, Roll(4))):
            feed.show(LEANING)
            assert "Which face?" in ui.text
            leave()
            assert "Which face?" not in ui.text
            feed.idle()
            assert "Which face?" not in ui.text


def test_leaving_a_lesson_early_keeps_the_die_taught_before(table, tmp_path):
    before = taught_store(tmp_path / "camera").dice
    await_roll(table)
    with kiosk(table, tmp_path, "usb") as (ui, feed):
        tap_when_there(ui, "menu", "device", "dice", "source.camera", "page", "teach.d12")
        feed.idle()
        feed.show(placing(Die(1)))
        assert "1 / 36" in ui.text
        ui.tap("back", "back", "back", "back")
        feed.idle()
        feed.show(throw(Die(11, 400, 200)))
    assert (Store(tmp_path / "camera").dice, rolls(table)) == (before, [(11, "camera")])


def test_every_fault_has_a_state_for_the_board():
    faults = [fault.key.replace(".fault.", ".state.") for fault in camera_says("fault")]
    assert faults == [state.key for state in camera_says("state")]
