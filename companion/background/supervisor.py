"""Runs each background task so that it fails alone, is reported, and starts again."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, Self

from companion.core import Refusal

# Each has its wording under [fault] in text.toml.
Task = Literal[
    "phones",
    "download",
    "network",
    "machine",
    "serial",
    "gpio",
    "pixels",
    "camera",
    "computers",
    "backups",
    "voice",
    "analysis",
]

FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 60.0

# Process-wide, like the log, so that a task need not be handed a way to the screen.
_listeners: list[Callable[[Task], object]] = []


@contextmanager
def listening(listener: Callable[[Task], object]) -> Iterator[None]:
    """It is called on the failed task's thread, so it must neither wait nor raise."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def report(task: Task, error: BaseException) -> None:
    """A bug is logged with its traceback. A full disk or a lost device needs none."""
    bug = None if isinstance(error, OSError | Refusal) else error
    logging.getLogger(__name__).error("%s failed: %s: %s", task, type(error).__name__, error, exc_info=bug)
    for listener in tuple(_listeners):
        listener(task)


def next_delay(delay: float, ran: float) -> float:
    """It doubles while a task keeps failing, and starts afresh after a long enough run."""
    if ran >= LONGEST_RETRY_SECONDS:
        return FIRST_RETRY_SECONDS
    return min(max(2 * delay, FIRST_RETRY_SECONDS), LONGEST_RETRY_SECONDS)


class Supervised:
    """A thread that calls `run` until it returns without an exception.

    `run` must return once `stopping` is set. If it waits on anything but `sleep`, `interrupt` must end that.
    """

    def __init__(
        self, task: Task, run: Callable[[], object], interrupt: Callable[[], object] = lambda: None
    ) -> None:
        self.stopping = False
        self._interrupt = interrupt
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._supervise, args=(task, run), name=task, daemon=True)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self.stopping = True
        self.wake()
        self._interrupt()
        self._thread.join()

    def wake(self) -> None:
        """It ends a back-off too: a changed setting may be the cure."""
        self._woken.set()

    def sleep(self, seconds: float | None = None) -> bool:
        """Until woken, at the latest. False if it is time to stop."""
        if not self.stopping:
            self._woken.wait(seconds)
            self._woken.clear()
        return not self.stopping

    def _supervise(self, task: Task, run: Callable[[], object]) -> None:
        delay = 0.0
        while True:
            started = time.monotonic()
            try:
                run()
                return
            except Exception as error:
                report(task, error)
            delay = next_delay(delay, time.monotonic() - started)
            if not self.sleep(delay):
                return
