"""The one writer."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress

from companion.table.backups import Backups
from companion.table.commands import Command
from companion.table.dispatch import execute
from companion.table.journal import Journal
from companion.table.presence import Presence
from companion.table.resume import resume
from companion.table.snapshot import Snapshot
from companion.table.transaction import Transaction


class Bell:
    """Becomes readable when the snapshot may have changed. Wait for it with `select` or an event loop.

    The Table runs no listener's code, so none can hold it up or break it.
    """

    def __init__(self) -> None:
        self._out, self._in = os.pipe()
        os.set_blocking(self._out, False)
        os.set_blocking(self._in, False)

    def fileno(self) -> int:
        return self._out

    def ring(self) -> None:
        with suppress(BlockingIOError):  # full of rings that nobody has heard
            os.write(self._in, b".")

    def clear(self) -> None:
        with suppress(BlockingIOError):
            os.read(self._out, 65536)

    def close(self) -> None:
        os.close(self._in)
        os.close(self._out)


class Table:
    """Takes commands one at a time from any thread. `snapshot` holds only what is on disk."""

    def __init__(self, journal: Journal, always_deal: bool = False) -> None:
        self.folder = journal.path.parent
        self._journal = journal
        self._lock = threading.Lock()
        self._bells: list[Bell] = []
        self._bells_lock = threading.Lock()  # not the commit's, so that ringing never waits for the disk
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="table")
        self.presence = Presence()
        self.snapshot = resume(journal, always_deal)
        self._backups = Backups(self.folder, lambda: self.snapshot)

    def do(self, command: Command) -> Snapshot:
        """Returns once the command is on disk. If it raises a Refusal, nothing has changed."""
        snapshot = self.commit(command)
        self.ring()
        return snapshot

    def commit(self, command: Command) -> Snapshot:
        """`do` without `ring`, for a caller with urgent work to do before other threads wake."""
        with self._lock:
            with self._journal.writing():
                if command.id and self._journal.has(command.id):
                    return self.snapshot
                transaction = Transaction(self._journal, self.snapshot)
                execute(transaction, command, self.presence)
                snapshot = transaction.finish(command.id)
            self.snapshot = snapshot
            return snapshot

    def ring(self) -> None:
        with self._bells_lock:
            for bell in self._bells:
                bell.ring()

    def wait_for_commit(self) -> None:
        """Returns once no command is under way."""
        with self._lock:
            pass

    def submit(self, command: Command) -> Future[Snapshot]:
        """`do`, for a caller that must not wait for the disk. Commands keep their order."""
        return self._worker.submit(self.do, command)

    @contextmanager
    def bell(self) -> Iterator[Bell]:
        bell = Bell()
        with self._bells_lock:
            self._bells.append(bell)
        try:
            yield bell
        finally:
            with self._bells_lock:
                self._bells.remove(bell)
            bell.close()

    def close(self) -> None:
        self._worker.shutdown()
        self._backups.close()
