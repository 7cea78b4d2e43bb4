"""Turns failures of the background tasks into notices for the people at the table."""

import time
from collections.abc import Callable

from companion.background.supervisor import Task
from companion.core import Message

REMIND_SECONDS = 300.0


class Faults:
    """A task that keeps failing is mentioned now and then, not at every try."""

    def __init__(self, say: Callable[[Message], object], clock: Callable[[], float] = time.monotonic) -> None:
        self._say = say
        self._clock = clock
        self._said_at: dict[Task, float] = {}

    def hear(self, task: Task) -> None:
        now = self._clock()
        if now - self._said_at.get(task, float("-inf")) >= REMIND_SECONDS:
            self._said_at[task] = now
            self._say(Message(f"fault.{task}"))
