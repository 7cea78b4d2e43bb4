"""The kiosk against a bare 800×480 Kivy window with 40 buttons, in the same run.

    xvfb-run -a .venv/bin/python benchmarks/kiosk.py [--games]

Both are real processes with the same window settings, and with this file's probe on Kivy's clock.
They take turns. The app resumes a game half played, with its server running and its journal on tmpfs.
A tap lasts from its dispatch until the first frame that shows its outcome has been drawn and flipped.
An animated frame lasts from the end of the clock's sleep until then; the bare window moves one rectangle.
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

STARTS = 7
ROUNDS = 2
IDLE_SECONDS = 8
TAPS = 100
MOMENTS = 6
FRAMES = 300
GAMES = 50
PLAYING = ("buy", "sell|everything", r"digit\.1|cancel", "auto|rematch", r"all_done|stock\.rail")
PLAYING += (r"bid\.\d|place\..*|bond\..*|promote|pass",)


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

    def timed_frames(self, count, moving):
        """Yields as a job does, and returns the milliseconds that the frames took."""
        post_idle, began, frames = self.clock.post_idle, [0], []

        def timed(*args):
            began[0] = time.perf_counter()
            return post_idle(*args)

        self.clock.post_idle = timed
        while len(frames) < count and moving():
            yield lambda: True
            frames.append(1000 * (time.perf_counter() - began[0]))
        self.clock.post_idle = post_idle
        return frames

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

    def start(self):
        yield report(first_frame=time.monotonic())

    def rest(self):
        from companion.kiosk.taps import FINGER, NEW_KEY_SECONDS

        yield 4
        taps, in_moments, rng, x, y = [], [], random.Random(1), 0, 0
        while len(taps) < TAPS:
            yield 0.3
            last, (x, y) = (x, y), rng.choice(self.targets()).center
            if math.dist(last, (x, y)) < FINGER:  # it would be ignored as a slip, and cost nothing
                yield NEW_KEY_SECONDS - 0.25
            during = self.in_moment()
            began = time.perf_counter()
            self.window.dispatch("on_mouse_down", x, self.window.height - y, "left", [])
            yield lambda: not getattr(self.root, "busy", False)
            taps.append(1000 * (time.perf_counter() - began))
            in_moments += taps[-1:] * (during or self.in_moment())
            self.window.dispatch("on_mouse_up", x, self.window.height - y, "left", [])
        yield 12
        cpu, wall = time.process_time(), time.monotonic()
        yield IDLE_SECONDS
        idle = 100 * (time.process_time() - cpu) / (time.monotonic() - wall)
        report(idle=idle, memory=resident_mb(), taps=taps, in_moments=in_moments)

    def moments(self):
        """The game's last few, each as long as it moves."""
        from companion.table.telling import story

        kiosk, frames = self.root, []
        yield 4
        for beat in [beat for beat in story.told(kiosk.snapshot.play) if beat.seconds][:MOMENTS]:
            kiosk.timeline.show([beat])
            kiosk.repaint()
            yield lambda: True
            frames += yield from self.timed_frames(FRAMES, lambda: kiosk.painter.motion.moving)
        report(frames=frames)

    def whole_moments(self):
        """With every frame drawn whole, as on a GPU."""
        self.window.unbind(on_draw=self.root.stage.draw_changes)
        yield from self.moments()

    def rectangle(self):
        from kivy.graphics import Rectangle

        self.root.clear_widgets()
        self.root.canvas.add(box := Rectangle(size=(100, 100)))
        self.clock.schedule_interval(lambda _: setattr(box, "pos", (100 * time.monotonic() % 700, 190)), 0)
        yield 1
        report(frames=(yield from self.timed_frames(FRAMES, lambda: True)))

    def in_moment(self):
        return bool(getattr(self.root, "timeline", None) and self.root.timeline.moment)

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
        command, began = [sys.executable, __file__, "app" if game else "bare", job, data], time.monotonic()
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=3600,
            env=os.environ | {"SDL_AUDIODRIVER": "dummy"},
        )
    assert "FIGURES" in done.stdout, done.stderr
    figures = json.loads(done.stdout.rpartition("FIGURES")[2])
    return figures["first_frame"] - began if job == "start" else figures


def compare(name, unit, ours, base):
    print(f"{name}: {ours:.2f} {unit} / {base:.2f} {unit} = {ours / base:.2f}x", flush=True)


def starts(kabu, many):
    turns = [[measure("start", game) for game in (None, kabu, many)] for _ in range(STARTS)]
    bare, one, thousand = map(statistics.median, zip(*turns, strict=True))
    compare("start", "s", one, bare)
    compare("start with 1,000 stored games, against one", "s", thousand, one)


def rests(*games):
    turns = [[measure("rest", game) for game in (None, *games)] for _ in range(ROUNDS)]
    bare, *apps = zip(*turns, strict=True)
    for game, app in zip(games, apps, strict=True):
        for name, unit in (("memory", "MB"), ("idle", "%")):
            both = (statistics.median(run[name] for run in runs) for runs in (app, bare))
            compare(f"{game.name} {name}", unit, *both)
        for percent in (50, 95):
            compare(
                f"{game.name} tap p{percent}",
                "ms",
                *(percentile(runs, "taps", percent) for runs in (app, bare)),
            )
        both = (percentile(app, "in_moments", 95), percentile(bare, "taps", 95))
        compare(f"{game.name} tap that starts or meets a moment, p95", "ms", *both)


def animations(*games):
    cases = [(job, game) for job in ("moments", "whole_moments") for game in games]
    turns = [[measure("rectangle"), *(measure(*case) for case in cases)] for _ in range(ROUNDS)]
    bare, *apps = zip(*turns, strict=True)
    for (job, game), app in zip(cases, apps, strict=True):
        for percent in (50, 95):
            both = (percentile(runs, "frames", percent) for runs in (app, bare))
            compare(f"{game.name} {job}, frame p{percent}", "ms", *both)


def percentile(runs, name, percent):
    return statistics.quantiles([each for run in runs for each in run[name]], n=100)[percent - 1]


def main(root):
    from benchmarks.journal import store
    from tests.helpers import open_table, play_on, start

    eco, kabu, many = root / "eco", root / "kabu", root / "many"
    for game, half in ((eco, lambda state: state.round >= 5), (kabu, lambda state: state.position >= 24)):
        with open_table(game) as table:
            start(table, game.name, cards="app")
            play_on(table, random.Random(1), lambda play, half=half: half(play.head.state))
    if "--games" in sys.argv:
        print("MB after each game:", *(f"{size:.1f}" for size in measure("games", kabu)["sizes"]))
    else:
        store(shutil.copytree(kabu, many), 1000)
        starts(kabu, many)
        rests(eco, kabu)
        animations(eco, kabu)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent.parent))
    if len(sys.argv) == 4:
        child(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            main(Path(folder))
