"""Long computation runs in another process: one busy Python thread would slow every other."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar

T = TypeVar("T")
LIMIT_SECONDS = 60.0
LOWEST_PRIORITY = 19


class WorkerProcess:
    """A helper process, started at the first call. Unlike a pool's workers, it ends when we are killed."""

    def __init__(self, seconds: float = LIMIT_SECONDS, nice: bool = False) -> None:
        self.seconds = seconds  # for each call
        self._nice = nice  # it gets only the time that nothing else wants
        self._helper: tuple[BaseProcess, Connection] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end()

    def call(self, function: Callable[..., T], *args: Any) -> T:
        """Raises what the function raised, ChildProcessError if the helper died, or TimeoutError."""
        if not self._helper:
            context = multiprocessing.get_context("spawn")  # a fork would inherit the window and the lock
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._nice), daemon=True)
            process.start()
            theirs.close()
            self._helper = (process, ours)
        (helper, pipe), deadline = self._helper, time.monotonic() + self.seconds
        timer = threading.Timer(self.seconds, helper.kill)  # which ends a stuck send too
        timer.daemon = True
        timer.start()
        try:
            pipe.send((function, args))
            error, result = pipe.recv()
        except (EOFError, OSError):
            self._end()
            if time.monotonic() >= deadline:
                raise TimeoutError(f"{function.__name__} took over {self.seconds:g} s") from None
            raise ChildProcessError(f"the process for {function.__name__} ended") from None
        finally:
            timer.cancel()
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def _end(self) -> None:
        if self._helper:
            (process, pipe), self._helper = self._helper, None
            pipe.close()
            process.kill()
            process.join()


def _serve(pipe: Connection, nice: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the app, which then ends us
    if nice:
        os.nice(LOWEST_PRIORITY)
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            outcome: tuple[Exception | None, Any]
            try:
                outcome = (None, function(*args))
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback is not pickled
                outcome = (error, None)
            pipe.send(outcome)
