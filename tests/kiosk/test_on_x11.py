"""The real command on a real display, clicked from outside."""

import os
import subprocess

import pytest
import zxingcpp
from PIL import ImageGrab

from companion.table.stored.archive import read_game
from tests.helpers import wait_for
from tests.process import running


@pytest.fixture
def screen(request):
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-screen", "0", f"{request.param}x24"]
    with (
        subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server,
        os.fdopen(reading) as number,
    ):
        os.close(writing)
        yield f":{number.readline().strip()}"
        server.terminate()


@pytest.mark.parametrize(
    ("screen", "rotation", "turned"),
    [("800x480", 0, lambda x, y: (x, y)), ("480x800", 90, lambda x, y: (y, 800 - x))],
    indirect=["screen"],
)
def test_clicks_arrive_and_the_code_on_screen_is_the_join_url(tmp_path, screen, rotation, turned):
    def click(x, y):
        command = ["xdotool", "mousemove", *map(str, turned(x, y)), "sleep", "0.3", "click", "1"]
        subprocess.run(command, env={**os.environ, "DISPLAY": screen}, check=True)

    (tmp_path / "settings.toml").write_text(f"[screen]\nrotation = {rotation}\n")
    with running(tmp_path, "--game", "kabu", DISPLAY=screen) as app:
        click(30, 30)  # away from the picture of the set-up
        click(660, 385)  # the face 12
        assert [action.face for action in wait_for(lambda: read_game(tmp_path).record.actions)] == [12]
        click(718, 30)  # QR
        codes = wait_for(lambda: zxingcpp.read_barcodes(ImageGrab.grab(xdisplay=screen)))
        assert codes[0].text == f"{app.url}&openExternalBrowser=1"
