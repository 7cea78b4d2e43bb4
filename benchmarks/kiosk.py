"""The kiosk against a bare 800×480 Kivy window with 40 buttons, in the same run.

    xvfb-run -a .venv/bin/python benchmarks/kiosk.py [--games]

Both are real processes with the same window settings, and with this file's probe on Kivy's clock.
They take turns. The app resumes a game half played, with its server running and its journal on tmpfs.
A tap lasts from its dispatch until the first frame that shows its outcome has been drawn and flipped.
Every frame is drawn whole, as on a Pi. With --games, it gives the memory after each of 50 games.
Sound is on, into SDL's dummy device. Idle time and memory are measured last, once all has come to rest.
"""

import gc
import json
import math
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIMITS = {"tap p95": 4, "memory": 1.8, "idle": 1.5}  # times the bare window's
ROUNDS = 2
IDLE_SECONDS = 8
TAPS = 100
GAMES = 50
PLAYING = ("buy", "sell|everything", r"digit\.1|cancel", "auto|rematch", r"all_done|stock\.rail")
PLAYING += (r"bid\.\d|place\..*|bond\..*|promote|pass", "skip|moment")


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def report(**figures):
    print("FIGURES", json.dumps(figures), flush=True)
    os._exit(0)


class Probe:
    """Runs a generator on Kivy's clock: it yields seconds to wait, or a condition for a finished frame."""

    def __init__(self, job):
        from kivy.clock import Clock
        from kivy.core.window import Window

        self.clock, self.window, self.waiting = Clock, Window, self.ready
        self.steps = getattr(self, job)()
        Window.flip = lambda flip=Window.flip: (flip(), self.flipped())

    def flipped(self):
        if self.waiting and self.waiting():
            from kivy.graphics.opengl import glFinish

            glFinish()
            self.step()

    def step(self, *_):
        wait, self.waiting = next(self.steps), None
        if callable(wait):
            self.waiting = wait
        else:
            self.clock.schedule_once(self.step, wait)

    @property
    def root(self):
        return self.window.children[0]

    def ready(self):
        return bool(self.window.children and self.root.children)

    def rest(self):
        from companion.kiosk.shell.taps import FINGER, NEW_KEY_SECONDS

        yield 4
        taps, rng, x, y = [], random.Random(1), 0, 0
        while len(taps) < TAPS:
            yield 0.3
            last, (x, y) = (x, y), rng.choice(self.targets()).center
            if math.dist(last, (x, y)) < FINGER:  # it would be ignored as a slip, and cost nothing
                yield NEW_KEY_SECONDS - 0.25
            began = time.perf_counter()
            self.window.dispatch("on_mouse_down", x, self.window.height - y, "left", [])
            yield lambda: not getattr(self.root, "busy", False)
            taps.append(1000 * (time.perf_counter() - began))
            self.window.dispatch("on_mouse_up", x, self.window.height - y, "left", [])
        yield 12
        cpu, wall = time.process_time(), time.monotonic()
        yield IDLE_SECONDS
        idle = 100 * (time.process_time() - cpu) / (time.monotonic() - wall)
        report(idle=idle, memory=resident_mb(), taps=taps)

    def targets(self):
        """On the kiosk, the keys that play the game on."""
        keys = self.root.children
        for wanted in PLAYING:
            if found := [key for key in keys if re.fullmatch(wanted, getattr(key, "name", ""))]:
                return found
        return keys

    def games(self):
        """Every move of each game is painted and drawn."""
        from tests.helpers import answer, random_action, start

        table, rng, sizes = self.root._table, random.Random(1), []
        for number in range(GAMES):
            play = start(table, ("eco", "kabu")[number % 2], cards="app")
            while not play.over:
                play = answer(table, random_action(play.game, play.head.state, rng))
                self.root.tick()
                yield lambda: True
            gc.collect()
            sizes.append(resident_mb())
        report(sizes=sizes)


def child(who, job, data):
    from companion.kiosk import display
    from companion.settings import Screen

    open_window = display.open_window

    def with_probe(*args):
        return open_window(*args) and Probe(job)

    if who == "bare":
        with_probe(Screen(size="800x480"))
        from kivy.base import runTouchApp
        from kivy.uix.button import Button
        from kivy.uix.gridlayout import GridLayout

        grid = GridLayout(cols=8)
        for number in range(40):
            grid.add_widget(Button(text=str(number)))
        runTouchApp(grid)
    else:
        from companion.cli import main

        display.open_window = with_probe
        main(["--data", data, "--size", "800x480", "--host", "127.0.0.1", "--port", "0", "--serial", "none"])


def measure(job, game=None):
    """The app on a copy of that data folder, or else the bare window."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as data:
        if game:
            shutil.copytree(game, data, dirs_exist_ok=True)
        command = [sys.executable, __file__, "app" if game else "bare", job, data]
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=3600,
            env=os.environ | {"SDL_AUDIODRIVER": "dummy"},
        )
    assert "FIGURES" in done.stdout, done.stderr
    return json.loads(done.stdout.rpartition("FIGURES")[2])


def compare(game, name, unit, ours, base):
    limit = f" (limit {LIMITS[name]}x)" if name in LIMITS else ""
    print(
        f"{game.name} {name}: {ours:.2f} {unit} / {base:.2f} {unit} = {ours / base:.2f}x{limit}", flush=True
    )


def rests(*games):
    turns = [[measure("rest", game) for game in (None, *games)] for _ in range(ROUNDS)]
    bare, *apps = zip(*turns, strict=True)
    for game, app in zip(games, apps, strict=True):
        for name, unit in (("memory", "MB"), ("idle", "%")):
            both = (statistics.median(run[name] for run in runs) for runs in (app, bare))
            compare(game, name, unit, *both)
        for percent in (50, 95):
            compare(game, f"tap p{percent}", "ms", *(percentile(runs, percent) for runs in (app, bare)))


def percentile(runs, percent):
    return statistics.quantiles([each for run in runs for each in run["taps"]], n=100)[percent - 1]


def main(root):
    from tests.helpers import open_table, play_on, start

    eco, kabu = root / "eco", root / "kabu"
    for game, half in ((eco, lambda state: state.round >= 5), (kabu, lambda state: state.position >= 24)):
        with open_table(game) as table:
            start(table, game.name, cards="app")
            play_on(table, random.Random(1), lambda play, half=half: half(play.head.state))
    if "--games" in sys.argv:
        print("MB after each game:", *(f"{size:.1f}" for size in measure("games", kabu)["sizes"]))
    else:
        rests(eco, kabu)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent.parent))
    if len(sys.argv) == 4:
        child(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            main(Path(folder))
