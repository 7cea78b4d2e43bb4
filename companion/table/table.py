"""The one writer."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from companion.background.timings import Timings
from companion.background.wakeup import WakeupPipe
from companion.core import Message
from companion.core.beats import Beat
from companion.storage.backup_file import add_files
from companion.storage.journal import Journal
from companion.table.clock import Clock
from companion.table.commands import Command, Restore
from companion.table.dispatch import execute
from companion.table.seats.presence import Presence
from companion.table.snapshot import Snapshot
from companion.table.stored.backup_timer import BackupTimer
from companion.table.stored.resume import resume
from companion.table.transaction import Transaction


class Table:
    """Takes commands one at a time from any thread. `snapshot` holds only what is on disk."""

    def __init__(self, journal: Journal, headless: bool = False, phone_entry: bool | None = None) -> None:
        self.folder = journal.path.parent
        self._journal = journal
        self._lock = threading.Lock()
        self._pipes: list[WakeupPipe] = []
        self._pipes_lock = threading.Lock()  # not the commit's, so that notifying never waits for the disk
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="table")
        self.presence = Presence()
        self.waiting_moments: tuple[Beat, ...] = ()  # that the kiosk has yet to begin
        self.clock = Clock()
        self.timings = Timings()
        self.snapshot = resume(journal, self.clock, headless, phone_entry)
        self._backups = BackupTimer(self.folder, lambda: self.snapshot)

    def do(self, command: Command) -> Snapshot:
        """Returns once the command is on disk. If it raises a Refusal, nothing has changed."""
        with self._lock:
            began, before = time.monotonic(), self.snapshot.play
            with self._journal.writing():
                transaction = Transaction(self._journal, self.snapshot, self.clock)
                if not command.id or self._journal.add_command(command.id):  # or it is a repeat
                    execute(transaction, command, self.presence)
                snapshot = transaction.finish()
            self.snapshot = snapshot
            if snapshot.play is not before:  # many other commands write nothing
                self.timings.add("commit", time.monotonic() - began)
        self.notify()
        return snapshot

    def restore(self, backup: Path) -> Message:
        """Adds what an unpacked backup file has and the data folder lacks. Returns how much that was."""
        before = self.snapshot.stored
        games = len(self.do(Restore(backup)).stored) - len(before)
        return Message("backup.restored", {"games": games, "files": add_files(backup, self.folder)})

    def hold_moments(self, waiting: tuple[Beat, ...]) -> None:
        """The kiosk's voice can delay its next moment, and no other screen may get ahead of it."""
        if waiting != self.waiting_moments:
            self.waiting_moments = waiting
            self.notify()

    def notify(self) -> None:
        with self._pipes_lock:
            for wakeup in self._pipes:
                wakeup.notify()

    def wait_for_commit(self) -> None:
        """Returns once no command is under way."""
        with self._lock:
            pass

    def submit(self, command: Command) -> Future[Snapshot]:
        """`do`, for a caller that must not wait for the disk. Commands keep their order."""
        return self._worker.submit(self.do, command)

    @contextmanager
    def wakeup(self) -> Iterator[WakeupPipe]:
        wakeup = WakeupPipe()
        with self._pipes_lock:
            self._pipes.append(wakeup)
        try:
            yield wakeup
        finally:
            with self._pipes_lock:
                self._pipes.remove(wakeup)
            wakeup.close()

    def close(self) -> None:
        self._worker.shutdown()
        self._backups.close()
