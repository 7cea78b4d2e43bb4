"""From a serial line to its OK, against a bare pty echo plus one synced SQLite commit.

    python benchmarks/serial_ack.py [--rolls N] [--folder DIR]

The app is the real command in its own process. The three timings take turns, with the same pause
before each, so that they meet the same load and the same cold caches. Exits with 1 over the limit.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles

from companion.dice.router import QUIET_SECONDS

LIMIT = 3
IDLE_SECONDS = 10
PAUSE = QUIET_SECONDS / 3 + 0.02  # three of them outlast the second in which readers are ignored
ECHO = "import os, sys; fd = os.open(sys.argv[1], os.O_RDWR)\nwhile True: os.write(fd, os.read(fd, 99))"


class Pty:
    def __init__(self) -> None:
        self._end, port = os.openpty()
        tty.setraw(port)
        self.path = os.ttyname(port)
        self._lines = os.fdopen(self._end, "rb")

    def ask(self, line: bytes, *answers: bytes) -> bytes:
        os.write(self._end, line)
        return next(heard for heard in self._lines if heard.startswith(answers))


@contextmanager
def started(*args: str) -> Iterator[subprocess.Popen[bytes]]:
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    with subprocess.Popen([sys.executable, *args], stdout=subprocess.DEVNULL, env=environment) as process:
        try:
            yield process
        finally:
            process.terminate()


def timed(work: Callable[[], object]) -> float:
    time.sleep(PAUSE)
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def processor_seconds(pid: int) -> float:
    return (
        sum(int(stat.read_text().split()[0]) for stat in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def measure(folder: str, rolls: int) -> float:
    reader, bare = Pty(), Pty()
    flags = ["--headless", "--data", folder, "--host", "127.0.0.1", "--port", "0", "--game", "kabu"]
    with (
        started("-m", "companion", *flags, "--serial", reader.path) as app,
        started("-c", ECHO, bare.path),
        closing(sqlite3.connect(Path(folder, "bare.sqlite"), isolation_level=None)) as db,
    ):
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (line)")
        reader.ask(b"", b"READY")

        def roll() -> None:
            if not reader.ask(b"FACE 3\n", b"OK", b"NO").startswith(b"OK 3"):
                sys.exit("The app refused a roll.")

        times: dict[str, list[float]] = {"pty echo": [], "synced commit": [], "line to OK": []}
        for _ in range(rolls):
            times["pty echo"].append(timed(lambda: bare.ask(b"FACE 3\n", b"FACE")))
            times["synced commit"].append(timed(lambda: db.execute("INSERT INTO lines VALUES ('FACE 3')")))
            times["line to OK"].append(timed(roll))
            reader.ask(b"UNDO\n", b"OK")
        before = processor_seconds(app.pid)
        time.sleep(IDLE_SECONDS)
        idle = (processor_seconds(app.pid) - before) / IDLE_SECONDS
    for name, each in times.items():
        print(f"{name:14} median {median(each):6.2f} ms   p90 {quantiles(each, n=10)[-1]:6.2f} ms")
    echo, commit, ack = map(median, times.values())
    print(f"ratio          {ack / (echo + commit):.2f} (limit {LIMIT})")
    print(
        f"idle           {idle:.2%} of a core, for the whole headless app with a serial reader and mock GPIO"
    )
    return ack / (echo + commit)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rolls", type=int, default=40)
    parser.add_argument("--folder", default=".", help="on the disk to measure; /tmp may be in memory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        sys.exit(measure(folder, max(2, options.rolls)) > LIMIT)
