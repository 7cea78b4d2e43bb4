"""Opens the journal to read it, whether or not the app is running, and from a full or read-only disk too."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.core import Refusal
from companion.storage import database
from companion.storage.journal import Journal
from companion.storage.migration import migrate

MEMORY = Path("/dev/shm")  # Linux's folder in memory, which can be written when no disk can


@contextmanager
def read_journal(folder: Path) -> Iterator[Journal]:
    """The journal as of one commit. One that has not been made yet reads as empty."""
    path = folder / database.FILE
    with database.reading(path), ExitStack() as stack:
        try:
            db = _connect(path, stack) if database.size_of(path) else None
        except OSError as error:
            raise Refusal("storage.damaged", path=str(path), cause=error.strerror) from None
        if not db or database.format_of(db, path) != database.FORMAT:  # only the app may change the file
            stored, db = db, stack.enter_context(closing(sqlite3.connect(":memory:")))
            db.text_factory = bytes  # as in `database.connect`
            if stored:
                stored.backup(db)
            migrate(db, path)
        yield Journal(db, path)


def _connect(path: Path, stack: ExitStack) -> sqlite3.Connection:
    """Even a reader makes an index of the log: on the disk, or if that is full in memory."""
    for mode in ("ro", "ro&readonly_shm=1"):
        with suppress(sqlite3.OperationalError), ExitStack() as attempt:
            db = attempt.enter_context(database.connect(path, mode))
            db.execute("BEGIN")
            database.format_of(db, path)  # the first read, which opens the log
            stack.push(attempt.pop_all())
            return db
    # On a read-only disk, SQLite cannot even create the index's file.
    scratch = Path(stack.enter_context(TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None)))
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path.resolve()}{suffix}", scratch / f"{path.name}{suffix}")
    return stack.enter_context(database.connect(scratch / path.name, "ro"))
