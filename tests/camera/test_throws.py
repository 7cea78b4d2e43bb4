"""What counts as a throw."""

from dataclasses import replace
from math import cos, sin

import cv2
import pytest

from companion.camera.die.detection import is_dark, scan_tray
from companion.camera.die.throws import ThrowDetector, mark_tray
from tests.camera import render as rendering
from tests.camera.helpers import EVENING, TRAY, marks
from tests.camera.render import FELT, FPS, Die, Light, Scene, frames, hold, reach, render, throw

LYING = Die(7, 400, 200, 30)
QUIET = hold(Scene((LYING,)), 0.4)


def throws(scenes, marked=None):
    """The frame at which each was told, and how many things lay in the tray."""
    detector = ThrowDetector(marked or marks(), 33 / 640)
    rests = [detector.see(frame, index / FPS) for index, frame in enumerate(frames(scenes))]
    return [(index, len(rest.blobs)) for index, rest in enumerate(rests) if rest and rest.thrown]


NOT_THROWS = {
    "left lying": QUIET,
    "flicker": [Scene((LYING,), light=Light(level)) for level in (0.5, 1.6, 0.05, 1, 3, 0.4)],
    "other light": hold(Scene((LYING,), light=EVENING), 0.4),
    "glint": hold(Scene((LYING,), glare=(402, 198)), 0.4),
    "passing hand": reach(LYING, take=False),
    "hand that stays": hold(Scene((LYING,), hand=(400, 230)), 1),
    "fingertips": hold(Scene((LYING,), hand=(250, 500)), 0.4) + hold(Scene((LYING,), hand=(420, 330)), 0.4),
    "shadow": [Scene((LYING,), shadow=(x, 260)) for x in (200, 300, 400, 400, 400, 400, 400, 500)],
}


@pytest.mark.parametrize("name", NOT_THROWS)
def test_not_a_throw(name):
    assert throws(QUIET + NOT_THROWS[name] + QUIET) == []


def test_a_nudge_or_a_bumped_tray_is_not_a_throw():
    nudged = replace(LYING, x=425, y=215, angle=33)
    bumped = hold(Scene((nudged,), shift=(-22, 12)), 0.4)
    assert throws(QUIET + reach(LYING, take=False)[:4] + hold(Scene((nudged,)), 0.4) + bumped) == []


def test_a_die_that_a_hand_hid_at_first_was_not_thrown():
    assert throws(reach(LYING, take=False)[3:] + QUIET) == []


def test_a_die_too_dim_to_find_at_first_was_not_thrown():
    dim = Scene((LYING,), light=Light(level=0.18, noise=8, blur=1))
    frame = render(dim)
    assert not is_dark(frame) and not scan_tray(frame, TRAY).beside(LYING.radius)
    assert throws([dim, *QUIET]) == []


def test_picking_the_die_up_is_not_a_throw():
    assert throws(QUIET + reach(LYING, take=True) + hold(Scene(), 0.4)) == []


def test_a_throw_is_told_once_within_three_frames_of_its_rest():
    before = hold(Scene(), 0.4) + throw(LYING, rest=0)
    assert throws(before + QUIET * 3) == [(len(before) + 3, 1)]


def test_a_throw_waits_for_the_hand_to_go():
    before = hold(Scene(), 0.4) + throw(LYING, rest=0) + hold(Scene((LYING,), hand=(230, 380)), 1)
    assert throws(before + QUIET) == [(len(before) + 3, 1)]


@pytest.mark.parametrize("again", [LYING, replace(LYING, angle=150), replace(LYING, x=220)])
def test_the_same_face_twice_is_two_throws_even_on_the_same_spot(again):
    scenes = hold(Scene(), 0.3) + throw(LYING) + reach(LYING, take=True) + throw(again)
    assert len(throws(scenes)) == 2


def test_a_thin_numeral_rests_at_a_round_trays_wall_where_the_finder_wavers(monkeypatch):
    tray = rendering._tray(FELT).copy()
    tray[50:430, 130:510] = (35, 45, 70)
    monkeypatch.setattr(rendering, "_tray", lambda _: cv2.circle(tray, (320, 240), 190, FELT, -1))
    die = Die(11, 320 + 153 * cos(10), 240 + 153 * sin(10), 470)
    assert len(throws([Scene(), *hold(Scene((die,)), 0.3)], mark_tray(render(Scene()), TRAY))) == 1


def test_a_die_that_was_rolling_when_the_roll_fell_due_counts():
    assert len(throws(throw(LYING))) == 1


def test_a_second_die_and_one_that_bounces_out_are_told():
    assert [count for _, count in throws(QUIET + hold(Scene((LYING, Die(2, 220, 300))), 0.4))] == [2]
    assert [count for _, count in throws([Scene(), *throw(LYING, rest=0), *hold(Scene(), 0.4)])] == [0]
