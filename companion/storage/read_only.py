"""Opens the journal to read it, whether or not the app is running, and from a full or read-only disk too."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.core import Refusal
from companion.storage import database, wal
from companion.storage.journal import Journal


@contextmanager
def read_journal(folder: Path) -> Iterator[Journal]:
    """The journal as of one commit. One that has not been made yet reads as empty."""
    path = folder / database.FILE
    with database.reading(path), ExitStack() as stack:
        try:
            db = stack.enter_context(_connect(path)) if database.size_of(path) else None
        except OSError as error:
            raise Refusal("storage.damaged", path=str(path), cause=error.strerror) from None
        if not db or not database.format_of(db, path):
            db = stack.enter_context(_in_memory())
            db.executescript(database.SCHEMA)
        yield Journal(db, path)


def _connect(path: Path) -> closing[sqlite3.Connection]:
    try:
        with ExitStack() as stack:
            db = stack.enter_context(database.connect(path, "ro"))
            db.execute("BEGIN")
            database.format_of(db, path)  # the first read, which opens the log
            stack.pop_all()
            return closing(db)
    except sqlite3.OperationalError:
        # Even a reader has to write an index of the log, unless a running app has one to share.
        return _in_memory(wal.merged(path))


def _in_memory(image: bytearray | None = None) -> closing[sqlite3.Connection]:
    db = sqlite3.connect(":memory:")
    db.text_factory = bytes  # as in `database.connect`
    if image:
        db.deserialize(image)
    return closing(db)
