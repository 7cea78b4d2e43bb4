"""An amendment at the start of the longest ordinary game, against opening that game. The aim is 100 ms.

.venv/bin/python -m benchmarks.amending

The game is the longest of 100 that five easy computer players make of each. The files are in memory.
"""

import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from companion.autoplay import bots
from companion.core import TableOptions, clockwise
from companion.core.registry import GAMES
from companion.play.events import Players
from companion.storage.record import new_setup
from companion.table.amending.rework import Rework
from companion.table.commands import Amend, Start, Undo
from companion.table.stored.archive import read_game
from tests.helpers import NAMES, open_table, random_action

GAMES_TRIED, TURNS = 100, 15


def next_action(setup, state, rng):
    game = GAMES[setup.game]
    prompt = game.prompt(state)
    if prompt.draw or prompt.kind == "roll":
        return random_action(game, state, rng)
    return bots.decide("easy", bots.observe(setup, state, prompt.seats[0]), rng)


def play(setup, rng):
    game, actions = GAMES[setup.game], []
    state = game.start(setup).state
    while game.prompt(state).kind != "over":
        actions.append(next_action(setup, state, rng))
        state = game.apply(state, actions[-1]).state
    return actions


def new_start_player(table, setup):
    """It changes every move of the game. Its questions are answered beforehand."""
    command = Amend(table.snapshot.play.revision, Players(clockwise(1, len(NAMES)), 1))
    while question := (rework := Rework(table.snapshot, command)).question:
        answer = next_action(setup, question.head.state, Random(0))
        command = Amend(command.revision, command.edit, (*rework.answers, answer))
    return command


def timed(call, *args):
    started = time.thread_time()  # so that other work on the machine does not count
    call(*args)
    return (time.thread_time() - started) * 1000


def measure(name, folder):
    setup = new_setup(name, NAMES)
    actions = max((play(setup, Random(seed)) for seed in range(GAMES_TRIED)), key=len)
    with open_table(folder) as table:
        table.do(Start(setup, TableOptions(), actions))
        opening = median(timed(read_game, folder) for _ in range(TURNS))
        first, times = new_start_player(table, setup), []
        for _ in range(TURNS):
            command = Amend(table.snapshot.play.revision, first.edit, first.answers)
            times.append((timed(Rework, table.snapshot, command), timed(table.do, command)))
            table.do(Undo())
    preview, commit = (median(each) for each in zip(*times, strict=True))
    print(
        f"{name}, {len(actions)} actions: preview {preview:.1f} ms, commit {commit:.1f} ms,"
        f" opening the game {opening:.1f} ms; commit / opening = {commit / opening:.1f}x"
    )


if __name__ == "__main__":
    for name in GAMES:
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            measure(name, Path(folder))
