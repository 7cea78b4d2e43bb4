"""The flat screen and the keypad, with the real command on a real display."""

import os
import subprocess
import time

import pytest
from PIL import ImageChops, ImageGrab, ImageStat

from companion.core import Roll
from companion.games.kabu.rules.actions import Done
from companion.table.stored.archive import read_game
from tests.helpers import answer, open_table, start, wait_for
from tests.kiosk.test_on_x11 import screen  # noqa: F401
from tests.kiosk.test_turning import SIDES, facing, flat
from tests.process import running

pytestmark = pytest.mark.slow


def xdotool(display, *words):
    subprocess.run(["xdotool", *map(str, words)], env={**os.environ, "DISPLAY": display}, check=True)


def await_actions(folder, actions):
    wait_for(lambda: read_game(folder).record.actions == actions)


@pytest.mark.parametrize(("screen", "rotation"), [("800x480", 0), ("800x480", 270)], indirect=["screen"])
def test_each_player_sees_it_upright_and_their_click_lands(ui, tmp_path, screen, rotation):  # noqa: F811
    """A twin, driven in this process, says what each should see and where their key is."""
    (data := tmp_path / "real").mkdir()
    (data / "settings.toml").write_text(
        f'lang = "en"\n[screen]\nflat = true\ncalm = true\nrotation = {rotation}\n'
    )
    with open_table(data) as table:
        start(table, "kabu", sides=SIDES)
        answer(table, Roll(12))
    flat(ui, "kabu")
    answer(ui.table, Roll(12))

    def shows(picture, side):
        seen = ImageGrab.grab(xdisplay=screen).convert("RGB").rotate(-side, expand=True)
        return max(ImageStat.Stat(ImageChops.difference(seen, picture)).mean) < 2

    with running(data, DISPLAY=screen):
        for seat, side in enumerate(SIDES):
            assert facing(ui) == side
            wanted, (x, y) = ui.screenshot(), ui.keys["done"].rect.centre
            wait_for(lambda: shows(wanted, side))  # noqa: B023
            time.sleep(1)
            on_glass = {0: (x, y), 90: (y, 480 - x), 180: (800 - x, 480 - y), 270: (800 - y, x)}[side]
            xdotool(screen, "mousemove", *map(round, on_glass), "click", 1)
            answer(ui.table, Done(seat))
            await_actions(data, ui.play.record.actions)


@pytest.mark.parametrize("screen", ["800x480"], indirect=True)
def test_a_keypad_with_and_without_num_lock_and_the_top_row(tmp_path, screen):  # noqa: F811
    with open_table(tmp_path) as table:
        start(table, "kabu")
    one, two, enter = 87, 88, 104  # X's codes for the keypad's keys, which xdotool sends as they are
    with running(tmp_path, DISPLAY=screen):
        xdotool(screen, "mousemove", 400, 30, "sleep", 1)
        for keys in (
            (one, two, enter),
            ("Num_Lock", one, one, "BackSpace", two, enter),
            ("1", "2", "Return"),
        ):
            xdotool(screen, "key", "--delay", 400, *keys)
            await_actions(tmp_path, [Roll(12)])
            xdotool(screen, "sleep", 1, "mousemove", 535, 30, "click", 1, "sleep", 1)  # Undo
            await_actions(tmp_path, [])
