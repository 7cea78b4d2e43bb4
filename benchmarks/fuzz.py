"""Fuzz every parser. It fails on anything but a clear refusal, or past a cap on time or memory.

.venv/bin/python -m benchmarks.fuzz [CASES]
"""

import resource
import signal
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.core import Refusal
from tests.fuzz.targets import EXTREMES, READERS, TARGETS, refused
from tests.helpers import open_table

SECONDS = 5  # of processor time, for one input
MEGABYTES = 512


def overran(*_):
    raise TimeoutError(f"one input took over {SECONDS} s")


def timed(call):
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    started = time.thread_time()
    with suppress(Refusal):
        call()
    return time.thread_time() - started


def main(cases=20_000):
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20,) * 2)
    signal.signal(signal.SIGPROF, overran)
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder, open_table(Path(folder)) as table:
        for name in TARGETS:
            slowest = max(timed(partial(refused, name, case, table)) for case in range(cases))
            print(f"{name}: {cases} cases, the slowest {slowest * 1000:.0f} ms", flush=True)
        path = table.folder / "input"
        for name, data in EXTREMES.items():
            path.write_bytes(data)
            print(f"{name}: {max(timed(partial(read, path)) for read in READERS) * 1000:.0f} ms")
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
