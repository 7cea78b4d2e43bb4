"""Analyses games in the background, in worker processes that get only the time that nothing else wants."""

import select
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from typing import Any, NamedTuple, Self

from msgspec.json import encode

from companion.analysis.analyser import JOB_SECONDS, Analyser
from companion.analysis.results import Analysis
from companion.background import pool
from companion.background.supervisor import Supervised, report
from companion.background.wakeup import WakeupPipe
from companion.background.worker_process import WorkerProcess
from companion.core import Message, Refusal
from companion.core.memo import memo
from companion.core.registry import has_part
from companion.play.play import Play
from companion.table.table import Table

SETTLED_SECONDS = 60.0  # before working ahead: a game may be set up again, or only tried out
REST_SECONDS = 300.0  # with no work, the worker ends and gives its memory back
RETRY_SECONDS = 30.0
KEPT = 8  # games

Status = Analysis | float | Message  # the result, the share that is done, or why there is none


def is_analysable(play: Play) -> bool:
    return play.over and has_part(play.game.name, "bots")


@memo(lambda play: (play.head, play.table_options))
def _key(play: Play) -> bytes:
    return sha256(encode((play.id, play.record, play.table_options.hidden))).digest()


class Ahead(NamedTuple):
    """How far the game on the table has been followed."""

    game: int
    since: float
    period: int | None  # the last that was seen; None once the game is over


class Analyses:
    """`of` may be called from any thread, and never waits."""

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._clock = table, clock
        self._analyser = Analyser(self._starmap)
        self._worker = WorkerProcess(JOB_SECONDS, nice=True)
        self._lock = threading.Lock()
        self._status: dict[bytes, Status] = {}
        self._failed: dict[bytes, float] = {}  # and when
        self._wanted: dict[bytes, Play] = {}
        self._ahead: Ahead | None = None
        self._thread = Supervised("analysis", self._run, table.notify)
        self._bell: WakeupPipe | None = None

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.stop()

    def of(self, play: Play) -> Status:
        """Asking for a finished game's analysis starts it. There is none before the end."""
        if not is_analysable(play):
            return Message("analysis.none")
        key = _key(play)
        with self._lock:
            if key not in self._status or self._clock() - self._failed.get(key, float("inf")) > RETRY_SECONDS:
                self._failed.pop(key, None)
                self._status[key], self._wanted[key] = 0.0, play
                if self._bell:
                    self._bell.notify()
            return self._status[key]

    def _run(self) -> None:
        with self._table.wakeup() as bell:
            try:
                self._ring(bell)
                while not self._thread.stopping:
                    with self._worker:
                        self._work_until_idle(bell)
                    if not self._thread.stopping:
                        select.select([bell], [], [])
            finally:
                self._ring(None)

    def _ring(self, bell: WakeupPipe | None) -> None:
        with self._lock:
            self._bell = bell

    def _work_until_idle(self, bell: WakeupPipe) -> None:
        while True:
            bell.clear()
            if self._thread.stopping:
                return
            if play := self._due_ahead():
                self._work_ahead(play)
            while self._wanted and not self._thread.stopping:
                self._finish()
            if not select.select([bell], [], [], REST_SECONDS)[0]:
                return

    def _due_ahead(self) -> Play | None:
        """The game on the table, if people have just finished a round or a turn of it."""
        play, was = self._table.snapshot.play, self._ahead
        if not play or not has_part(play.game.name, "bots") or len(play.computers) == len(play.people):
            return None
        period = None if play.over else play.head.prompt.period
        if not was or was.game != play.id:
            self._ahead = Ahead(play.id, self._clock(), period)
        elif period != was.period:
            self._ahead = was._replace(period=period)
            if self._clock() - was.since >= SETTLED_SECONDS:
                return play
        return None

    def _work_ahead(self, play: Play) -> None:
        if play.over:
            self.of(play)
            return
        try:
            with closing(self._analyser.steps(play.record, play.table_options.hidden, ahead=True)) as steps:
                for _ in steps:
                    with self._lock:
                        another = any(each.id != play.id for each in self._wanted.values())
                    if another or self._thread.stopping:
                        return
        except Exception as error:
            report("analysis", error)
            assert self._ahead
            self._ahead = self._ahead._replace(since=float("inf"))  # once is enough to disturb a game

    def _finish(self) -> None:
        """The game that was asked for last."""
        with self._lock:
            key, play = self._wanted.popitem()
        try:
            with closing(self._analyser.steps(play.record, play.table_options.hidden)) as steps:
                for status in steps:
                    self._status[key] = status
                    if self._thread.stopping:
                        return
        except Refusal as refusal:
            self._status[key] = refusal.message
        except Exception as error:
            report("analysis", error)
            self._status[key], self._failed[key] = Message("analysis.failed"), self._clock()
        with self._lock:
            for old in [each for each in self._status if each != key and each not in self._wanted][:-KEPT]:
                del self._status[old]

    def _starmap(self, function: Callable[..., Any], calls: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        """A round or two go to the worker that is there. A whole game is worth starting more."""
        calls, spare = list(calls), pool.cores() - 1
        if len(calls) > 2 and spare > 1:
            return pool.starmap(function, calls, spare, JOB_SECONDS, nice=True)
        return (self._worker.call(function, *args) for args in calls)
