"""The real command on a real display, clicked from outside."""

import asyncio
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import dist
from multiprocessing.connection import Listener
from types import SimpleNamespace

import aiohttp
import pytest
import zxingcpp
from PIL import ImageGrab

from companion.core import Decision
from companion.kiosk.shell.taps import DOUBLE_TAP_SECONDS, NEW_KEY_SECONDS
from companion.table.stored.archive import read_game
from tests.helpers import LONG_NAMES, open_table, random_action, start, wait_for
from tests.kiosk.player import tap_keys
from tests.kiosk.watched import Frame
from tests.phone.helpers import greet, token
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
    with open_table(tmp_path) as table:
        start(table, "kabu")
    with running(tmp_path, DISPLAY=screen) as app:
        click(660, 385)  # the face 12
        assert [action.face for action in wait_for(lambda: read_game(tmp_path).record.actions)] == [12]
        click(718, 30)  # QR
        codes = wait_for(lambda: zxingcpp.read_barcodes(ImageGrab.grab(xdisplay=screen)))
        assert codes[0].text == f"{app.url}&openExternalBrowser=1"


class Mouse:
    """Taps the real kiosk by its keys' names. Each screen that it sees must show all of its text."""

    def __init__(self, kiosk, screen, pictures):
        self.frames = 0
        self._kiosk, self._screen, self._pictures = kiosk, screen, pictures
        self._spot, self._tapped_at = (0, 0), 0

    def look(self):
        self.frames += 1
        self._kiosk.send(self._pictures / f"{self.frames:03}.png" if self.frames % 20 == 3 else None)
        frame = Frame(*self._kiosk.recv())
        assert (frame.unseen, frame.cut) == ([], []), frame.texts
        return frame

    @property
    def keys(self):
        return self.look().keys

    def tap(self, *names):
        for name in names:
            spot = self.keys[name]
            guarded = NEW_KEY_SECONDS if dist(spot, self._spot) < 100 else DOUBLE_TAP_SECONDS
            time.sleep(max(DOUBLE_TAP_SECONDS, self._tapped_at + guarded - time.monotonic()))
            command = ["xdotool", "mousemove", *map(str, spot), "click", "1", "sleep", "0.1"]
            subprocess.run(command, env={**os.environ, "DISPLAY": self._screen}, check=True)
            self._spot, self._tapped_at = spot, time.monotonic()

    def type(self, number):
        self.tap(*(f"digit.{digit}" for digit in str(number)))


async def play_with_phones(ui, url, data, game):
    """Three phones join. The fourth player, the die and the cards are at the kiosk."""
    site, rng = SimpleNamespace(socket_url=url.replace("/?", "/table?")), random.Random(1)
    ui.tap(f"new.{game}", "option.guided")
    async with aiohttp.ClientSession() as session:
        phones = [await greet(session, site, token(seat)) for seat in range(3)]
        for phone, name, mark in zip(phones, LONG_NAMES, (4, 0, 2), strict=False):
            await phone.until("state")
            assert await phone.order("join", name=name, mark=mark) is None
        ui.tap("begin")
        wait_for(lambda: "menu" in ui.keys)
        while True:
            for phone in phones:  # which also answers the server's pings
                await phone.catch_up()
            frame, play = ui.look(), read_game(data)
            due = next((name for name in ("skip", "moment", "laid_out", "deal") if name in frame.keys), None)
            if play.over and not due:
                return play
            action = None if due else random_action(play.game, play.head.state, rng)
            if isinstance(action, Decision) and action.seat < len(phones):
                await phones[action.seat].catch_up()
                assert await phones[action.seat].act(action) is None
                continue
            with suppress(KeyError):  # a moment ended by itself
                ui.tap(due) if due else tap_keys(ui, action)


@pytest.mark.slow
@pytest.mark.timeout(1500)
@pytest.mark.parametrize("game", ["eco", "kabu"])
@pytest.mark.parametrize(
    ("screen", "size", "lang"),
    [("1280x720", "1280x720", "en"), ("1920x1080", "1920x1080", "ja")],
    indirect=["screen"],
)
def test_a_whole_game_with_phones_shows_every_line(tmp_path, screen, size, lang, game):
    """It leaves a sample of its screenshots in its temporary folder."""
    data, command = tmp_path / "data", [sys.executable, "-m", "tests.kiosk.watched"]
    data.mkdir()
    (data / "settings.toml").write_text(f'lang = "{lang}"\n')
    with (
        Listener() as listener,
        running(data, "--size", size, command=command, DISPLAY=screen, WATCHER=listener.address) as app,
        listener.accept() as kiosk,
        ThreadPoolExecutor(1) as pool,  # Playwright may have a loop running on this thread
    ):
        ui = Mouse(kiosk, screen, tmp_path)
        play = pool.submit(asyncio.run, play_with_phones(ui, app.url, data, game)).result()
        assert (play.setup.players[:3], play.marks[:3]) == (tuple(LONG_NAMES[:3]), (4, 0, 2))
        assert {"kiosk", "phone"} <= {move.played.source for move in play.head.back()}
        assert {"rematch", "start"} <= set(ui.keys)
        ImageGrab.grab(xdisplay=screen).save(tmp_path / "results.png")
