"""A thread for the calls that would stall the server's loop."""

import asyncio
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, Self, TypeVar

T = TypeVar("T")


class Offload:
    """Makes its calls one at a time, in order.

    Not `run_in_executor`: every command passes here, and that takes a second future and its locks.
    """

    def __init__(self, name: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._calls: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name=name)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._calls.put(None)
        self._thread.join()

    def call(self, function: Callable[[], T]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = self._loop.create_future()
        self._calls.put((function, future))
        return future

    def _run(self) -> None:
        for function, future in iter(self._calls.get, None):
            try:
                self._loop.call_soon_threadsafe(_settle, future, future.set_result, function())
            except Exception as error:  # for the caller to raise
                self._loop.call_soon_threadsafe(_settle, future, future.set_exception, error)


def _settle(future: asyncio.Future[Any], settle: Callable[[Any], None], outcome: object) -> None:
    if not future.cancelled():
        settle(outcome)
