"""What a long game and a running backup of 1,000 games cost, each against its absence.

.venv/bin/python -m benchmarks.journal

The files are in memory, so that the disk's sync hides nothing. The two sides of a ratio take turns.
"""

import shutil
import sqlite3
import tempfile
import threading
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from companion.core import Roll
from companion.games.kabu.rules.actions import Correct
from companion.storage.backups import back_up
from companion.storage.database import FILE
from companion.storage.migration import add_checksums
from companion.table.commands import Undo
from companion.table.stored.archive import read_game
from tests.helpers import answer, open_table, play_on, start


def timed(call, *args):
    started = time.perf_counter()
    call(*args)
    return time.perf_counter() - started


def compare(name, turns, measure, base, other):
    pairs = [(measure(base), measure(other)) for _ in range(turns)]
    first, second = (median(times) * 1000 for times in zip(*pairs, strict=True))
    print(f"{name}: {second:.3f} ms / {first:.3f} ms = {second / first:.2f}x", flush=True)


def lengthen(table, events):
    """The time marker is put back every turn, so the game goes on."""
    rng, play = Random(1), start(table, "kabu", cards="app")
    while play.revision < events:
        turns = play.head.state.turns
        play = play_on(table, rng, lambda play, turns=turns: play.head.state.turns > turns)
        assert not play.over
        play = answer(table, Correct("position", 0)) if play.head.state.position else play


def move(table):
    return timed(answer, table, Roll(12)), timed(table.do, Undo())


def store(folder, games):
    """Copies of the game on the table, as earlier games."""
    with closing(sqlite3.connect(folder / FILE)) as db, db:
        db.execute("UPDATE events SET seq = seq + 100000000")
        [(count,)] = db.execute("SELECT count(*) FROM events")
        for id in range(2, games + 2):
            copy = "SELECT ?1, json_set(summary, '$.id', ?1), seed, setup, 0, 0 FROM games WHERE id = 1"
            db.execute(f"INSERT INTO games {copy}", (id,))
            copy = "SELECT seq - 100000000 + ?1 * ?2, ?1, time, event, 0 FROM events WHERE game = 1"
            db.execute(f"INSERT INTO events {copy}", (id, count))
        add_checksums(db)


def main(root):
    usual, short, long, many = (root / name for name in ("usual", "short", "long", "many"))
    with open_table(usual) as table:
        start(table, "kabu", cards="app")
        events = play_on(table, Random(1)).revision
    with open_table(short) as one, open_table(long) as ten:
        lengthen(one, events)
        lengthen(ten, events * 10)
        print(f"events: {ten.snapshot.play.revision} / {one.snapshot.play.revision}")
        compare("resume", 9, partial(timed, read_game), short, long)
        compare("action", 300, lambda table: move(table)[0], one, ten)
        compare("undo", 300, lambda table: move(table)[1], one, ten)
    store(shutil.copytree(usual, many), 1000)
    print(f"1,000 games: {(many / FILE).stat().st_size / 2**20:.0f} MB")
    with open_table(many) as table:
        start(table, "kabu", cards="app")
        alone, during = [move(table)[0] for _ in range(500)], []
        backup = threading.Thread(target=back_up, args=(many,))
        backup.start()
        while backup.is_alive():
            during.append(move(table)[0])
        print(f"action in a backup: {median(during) * 1000:.3f} ms / {median(alone) * 1000:.3f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        main(Path(folder))
