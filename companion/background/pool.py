"""Spreads work over the processor's cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from queue import LifoQueue
from typing import Any, TypeVar

from companion.background.worker_process import LIMIT_SECONDS, WorkerProcess

T = TypeVar("T")
AHEAD = 2  # calls in hand for each worker: none waits for work, and results do not pile up


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def starmap(
    function: Callable[..., T],
    calls: Iterable[tuple[Any, ...]],
    workers: int | None = None,
    seconds: float = LIMIT_SECONDS,
    nice: bool = False,
) -> Generator[T, None, None]:
    """Like `itertools.starmap`, in a worker process on each core. The results keep their order.

    Closing the generator ends the workers, after the calls that are under way.
    """
    count, idle = workers or cores(), LifoQueue[WorkerProcess]()

    def call(args: tuple[Any, ...]) -> T:
        worker = idle.get()
        try:
            return worker.call(function, *args)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        for _ in range(count):
            idle.put(stack.enter_context(WorkerProcess(seconds, nice)))
        threads, waiting = ThreadPoolExecutor(count, "pool"), deque[Future[T]]()
        stack.callback(threads.shutdown, cancel_futures=True)
        for args in calls:
            waiting.append(threads.submit(call, args))
            if len(waiting) > AHEAD * count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
