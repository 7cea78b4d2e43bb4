"""The coach's one worker process. It starts at the first question, and stays for the next."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from companion.autoplay import bots
from companion.background.worker_process import WorkerProcess
from companion.core import Refusal
from companion.core.registry import has_part

T = TypeVar("T")

_worker, _turn = WorkerProcess(seconds=20), threading.Lock()


def has_coach(game: str) -> bool:
    return has_part(game, "bots") and bots.of(game).explain is not None


def think(function: Callable[..., T], *args: Any) -> T:
    try:
        with _turn:
            return _worker.call(function, *args)
    except (ChildProcessError, TimeoutError):  # the next question starts another
        raise Refusal("coach.failed") from None
