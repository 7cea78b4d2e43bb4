"""The simulator's processor time for an action, against that of an earlier commit.

    .venv/bin/python -m benchmarks.simulator [COMMIT]

The two take turns to play a few games, so that a busy machine slows both alike.
"""

import os
import subprocess
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from tests.helpers import ROOT

RELEASED = "e021aff"
TURNS = 30
CASES = [("eco", "easy", 10), ("kabu", "easy", 4), ("eco", "hard", 1), ("kabu", "hard", 1)]

PLAYER = """
import sys, time
from companion.autoplay.simulator import match
from companion.storage.record import new_setup
for line in sys.stdin:
    game, bot, games, seed = line.split()
    setup, began = new_setup(game, list("ABCD")), time.process_time()
    actions = sum(len(played.actions) for played in match(setup, [bot] * 4, int(games), int(seed)))
    print(time.process_time() - began, actions, flush=True)
"""


def player(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=folder, env=env, **pipes)


def timed(process, *order):
    print(*order, file=process.stdin, flush=True)
    return tuple(map(float, process.stdout.readline().split()))


def main(commit=RELEASED):
    with TemporaryDirectory() as old, ExitStack() as stack:
        archive = subprocess.check_output(["git", "archive", commit, "companion"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
        sides = [stack.enter_context(player(folder)) for folder in (old, ROOT)]
        for game, bot, games in CASES:
            _warm_up, *turns = [
                [timed(side, game, bot, games, n) for side in sides] for n in range(TURNS + 1)
            ]
            then, now = (
                1e6 * sum(seconds for seconds, _ in side) / sum(actions for _, actions in side)
                for side in zip(*turns, strict=True)
            )
            print(f"{game}, four {bot}: {now:.1f} µs an action, {now / then:.2f} of {commit}'s {then:.1f} µs")


if __name__ == "__main__":
    main(*sys.argv[1:])
