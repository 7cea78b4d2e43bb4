"""Plays a game aloud, in real time and with nothing kept from before, and times each line of the voice.

    python -m benchmarks.voice GAME LANG [--minutes N] [--slower N] [--lay-out SECONDS]

A line is due when the screen shows its beat, or when the line before it ends. It starts when the mixer has
its first sample. Each player moves once the voice has finished, except that one in five cuts it short.
Exits with 1 over a limit.
"""

import argparse
import multiprocessing
import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from unittest import mock

from companion.background.worker_process import WorkerProcess
from companion.core.registry import GAMES
from companion.sound.mixer import Mixer
from companion.sound.voice.voice import Voice
from companion.text import LANGUAGES
from tests.helpers import answer, open_table, random_action, start
from tests.kiosk.driver import drive, window

MOST_SECONDS, MOST_MEGABYTES, MOST_IDLE_SECONDS = 0.3, 350, 0.02
LOOK_SECONDS = 0.05  # the kiosk may see that a line is due this much later
IDLE_SECONDS = 10


class TimedVoice(Voice):
    def __init__(self, *args):
        super().__init__(*args)
        self.delays, self.gaps, self.started_at = [], [], None
        self._openings = {}

    def say(self, clauses):
        with self._changed:
            waiting = len(self._queue)
            super().say(clauses)
            if len(self._queue) > waiting:
                self._openings[self._queue[waiting]] = None if waiting else time.monotonic() - LOOK_SECONDS

    def _play_one(self, clause):
        due, self.started_at = self._openings.get(clause) or time.monotonic(), None
        super()._play_one(clause)
        waited = (self.started_at or time.monotonic()) - due  # one that was cut first waited until then
        (self.delays if clause in self._openings else self.gaps).append(waited)


class SlowerProcess(WorkerProcess):
    times = 1.0

    def call(self, *args):
        began = time.monotonic()
        result = super().call(*args)
        time.sleep((self.times - 1) * (time.monotonic() - began))
        return result


def live(ui, seconds, until=lambda: False):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        ui.now = time.monotonic()
        ui.kiosk.tick()
        if until():
            return
        time.sleep(LOOK_SECONDS)


def play(ui, minutes):
    rng, voice, timeline = Random(1), ui.kiosk.voice, ui.kiosk.timeline
    end = time.monotonic() + 60 * minutes
    while not ui.play.over and time.monotonic() < end:
        answer(ui.table, random_action(ui.play.game, ui.play.head.state, rng))
        live(ui, 0.5)
        live(ui, 1 if rng.random() < 0.2 else 60, lambda: not voice.speaking and not timeline.holds_prompt)
    live(ui, 60, lambda: not voice.speaking and not timeline.moment and not voice._ahead)


def processor_seconds(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13])) / 100


def report(name, waits):
    prompt = sum(wait <= MOST_SECONDS for wait in waits) / len(waits)
    middle, high = (sorted(waits)[int(share * len(waits))] for share in (0.5, 0.95))
    print(f"{len(waits)} {name}: {prompt:.1%} within {MOST_SECONDS} s,", end=" ")
    print(f"median {middle:.2f} s, p95 {high:.2f} s, worst {max(waits):.2f} s")
    return prompt


def measure(ui, args):
    voice, say = ui.kiosk.voice, Mixer.say

    def noting(*args):
        say(*args)
        voice.started_at = time.monotonic()

    with mock.patch.object(Mixer, "say", noting), closing(ui.kiosk.speaker), closing(voice):
        ui.kiosk.speaker.start()
        voice.start()
        live(ui, args.lay_out)
        assert not args.lay_out or Path(os.environ["SDL_DISKAUDIOFILE"]).exists(), "nothing is being played"
        play(ui, args.minutes)
        live(ui, 5)
        (engine,) = multiprocessing.active_children()
        busy = processor_seconds(engine.pid)
        live(ui, IDLE_SECONDS)
        idle = processor_seconds(engine.pid) - busy
        megabytes = int(Path(f"/proc/{engine.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    prompt = report("lines", voice.delays)
    report("later clauses", voice.gaps)
    print(f"The voice's process: {megabytes:.0f} MB at most, {busy:.0f} s of processor time,", end=" ")
    print(f"and {idle:.2f} s more in {IDLE_SECONDS} s of silence")
    return prompt >= 0.95 and megabytes < MOST_MEGABYTES and idle <= MOST_IDLE_SECONDS


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("lang", choices=LANGUAGES)
    parser.add_argument("--minutes", type=float, default=60, help="stop before the end of the game")
    parser.add_argument("--slower", type=float, default=1, help="make the engine this many times slower")
    parser.add_argument("--lay-out", type=float, default=60, help="seconds before the first move")
    args = parser.parse_args()
    SlowerProcess.times = args.slower
    window("800x480")
    with (
        tempfile.TemporaryDirectory() as folder,
        open_table(Path(folder)) as table,
        mock.patch("companion.kiosk.app.Voice", TimedVoice),
        mock.patch("companion.sound.voice.voice.WorkerProcess", SlowerProcess),
    ):
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=f"{folder}/sound.raw")
        start(table, args.game)
        with drive(table, Path(folder), args.lang) as ui:
            sys.exit(0 if measure(ui, args) else 1)


if __name__ == "__main__":
    main()
