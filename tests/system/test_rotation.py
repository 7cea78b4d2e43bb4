"""Turning the real window, on a real display."""

import os
import subprocess

import pytest
import zxingcpp
from PIL import ImageChops, ImageGrab, ImageStat

from companion import settings
from tests.helpers import wait_for
from tests.kiosk.test_on_x11 import screen as screen
from tests.process import running


@pytest.mark.parametrize("screen", ["480x800"], indirect=True)
def test_the_picture_and_the_touches_turn_at_once(tmp_path, screen):
    def click(x, y):
        command = ["xdotool", "mousemove", str(x), str(y), "sleep", "0.4", "click", "1"]
        subprocess.run(command, env={**os.environ, "DISPLAY": screen}, check=True)

    path = tmp_path / "settings.toml"
    with running(tmp_path, "--game", "kabu", DISPLAY=screen) as app:
        click(30, 30)  # away from the picture of the set-up
        click(450, 30)  # the menu
        click(304, 30)  # settings
        click(180, 245)  # 90°
        assert wait_for(lambda: path.exists() and settings.load(path).screen.rotation) == 90
        for x, y in ((38, 30), (38, 30), (718, 30)):  # back, back and QR, in the landscape layout
            click(y, 800 - x)
        assert wait_for(lambda: zxingcpp.read_barcodes(ImageGrab.grab(xdisplay=screen)))[0].text.startswith(
            app.url
        )


def test_a_half_turn_turns_the_picture_too(ui):
    upright = ui.screenshot()
    ui.kiosk.panel.rotation = 180
    try:
        turned = ui.screenshot()  # read from the window's far corner, and turned back
        assert ImageStat.Stat(ImageChops.difference(turned, upright).convert("L")).mean[0] < 1
    finally:
        ui.kiosk.panel.rotation = 0
    assert ui.screenshot() == upright
