"""Work on other threads that a tap has started. The screen never waits for the disk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from companion import settings
from companion.core import Refusal
from companion.kiosk.shell.notices import Notices
from companion.storage.editions import EditionChoice
from companion.table.stored.offers import editions_on_offer
from companion.table.table import Table

T = TypeVar("T")
Then = Callable[[], object]


class Pending:
    """Results that are awaited, in order. It is true while there are any."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._queue: deque[tuple[Future[Any], Then | None]] = deque()

    def __bool__(self) -> bool:
        return bool(self._queue)

    @property
    def done(self) -> bool:
        return all(future.done() for future, _ in self._queue)

    def add(self, future: Future[Any], then: Then | None = None) -> None:
        self._queue.append((future, then))

    def wait(self, seconds: float) -> None:
        wait([future for future, _ in self._queue], seconds)

    def settle(self) -> bool:
        """Run the `then` of each that is done, or show its refusal. True if there were any."""
        ready = len(self._queue) if self.done else 0
        for _ in range(ready):
            future, then = self._queue.popleft()
            try:
                future.result()
                if then:
                    then()
            except Refusal as refusal:
                self._notices.say(refusal.message, warning=True)
        return ready > 0


class Files:
    """The settings file and the data folder."""

    def __init__(self, table: Table, settings_path: Path, notices: Notices) -> None:
        self.folder = table.folder
        self.pending = Pending(notices)
        self._table, self._settings_path = table, settings_path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="files")

    def save_setting(self, key: str, value: object) -> None:
        """`key` is dotted, as in "screen.calm"."""
        self.pending.add(self._thread.submit(settings.save, self._settings_path, key, value))

    def find_editions(self, game: str, then: Callable[[list[EditionChoice]], object]) -> None:
        self.run(partial(editions_on_offer, self.folder, game, self._table.snapshot.last(game)), then)

    def run(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Off the screen's thread, and after the work that was asked for earlier."""
        result = self._thread.submit(work)
        self.pending.add(result, lambda: then(result.result()))
