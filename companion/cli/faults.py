"""Turns failures of the background parts into notices for the people at the table."""

import time
from collections.abc import Callable

from companion.core import Message
from companion.table.supervisor import Part

REMIND_SECONDS = 300.0


class Faults:
    """A part that keeps failing is mentioned now and then, not at every try."""

    def __init__(self, say: Callable[[Message], object], clock: Callable[[], float] = time.monotonic) -> None:
        self._say = say
        self._clock = clock
        self._said_at: dict[Part, float] = {}

    def hear(self, part: Part) -> None:
        now = self._clock()
        if now - self._said_at.get(part, float("-inf")) >= REMIND_SECONDS:
            self._said_at[part] = now
            self._say(Message(f"fault.{part}"))
