"""Work that a page must not wait for."""

import logging
import threading
from collections.abc import Generator
from contextlib import closing
from typing import Generic, TypeVar

from companion.core import Message, Refusal

T = TypeVar("T")


class Job(Generic[T]):
    """Runs a generator on its own thread, and keeps what it last yielded."""

    def __init__(self, steps: Generator[T, None, None]) -> None:
        self.latest: T | None = None
        self.fault: Message | None = None
        self._stopped = False
        self._seen: tuple[object, object] = (None, None)
        threading.Thread(target=self._run, args=(steps,), name="past games", daemon=True).start()

    def stop(self) -> None:
        """After the step that is under way."""
        self._stopped = True

    def has_news(self) -> bool:
        seen, self._seen = self._seen, (self.latest, self.fault)
        return any(old is not new for old, new in zip(seen, self._seen, strict=True))

    def _run(self, steps: Generator[T, None, None]) -> None:
        try:
            with closing(steps):
                for step in steps:
                    self.latest = step
                    if self._stopped:
                        break
        except Refusal as refusal:
            self.fault = refusal.message
        except Exception:
            logging.getLogger(__name__).exception("Work on the stored games failed")
            self.fault = Message("past.failed")
