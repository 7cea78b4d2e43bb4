"""The journal's file: its tables, and how to connect to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.core import Refusal

FORMAT = 2
FILE = "journal.sqlite"
# It has no CHECK constraints: a read-only connection ignores them, so `check` would miss a damaged one.
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    summary TEXT,  -- spares replaying every game to list them, and holds the players' reviews
    seed BLOB NOT NULL,
    setup TEXT NOT NULL,
    checksum INTEGER,
    summary_checksum INTEGER
);
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    time INTEGER NOT NULL,  -- for people only: a Pi's clock jumps
    event TEXT NOT NULL,
    checksum INTEGER
);
CREATE INDEX events_of_game ON events (game);
-- A bad event, and the last that followed it in its game.
CREATE TABLE cuts (
    first INTEGER PRIMARY KEY, last INTEGER NOT NULL, game INTEGER NOT NULL REFERENCES games, checksum INTEGER
);
CREATE TABLE seating (only_row INTEGER PRIMARY KEY, seating TEXT NOT NULL, checksum INTEGER);
CREATE TABLE people (id TEXT PRIMARY KEY, person TEXT NOT NULL, checksum INTEGER);
CREATE TABLE commands (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
-- How many changes have been made that are not events.
CREATE TABLE edits (only_row INTEGER PRIMARY KEY, count INTEGER NOT NULL, checksum INTEGER);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
SINGLE_FILE, WITH_LOG = b"\1", b"\2"  # the header's write version
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damage(Refusal):
    """The file's contents are at fault, and not the disk or the moment."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__("storage.damaged", path=str(path), cause=str(cause)[:200])


class BadRow(sqlite3.DatabaseError):
    """Damage that SQLite cannot see, raised like the damage that it can."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def connect(path: Path, mode: str) -> closing[sqlite3.Connection]:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, check_same_thread=False)
    db.text_factory = bytes  # so that one garbled row does not fail a whole query
    return closing(db)


def error_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if error_code(error) in DAMAGE_CODES:
            raise Damage(path, error) from None
        raise Refusal("storage.unwritable", path=str(path.parent), cause=str(error)) from None
    except UnicodeError as error:  # SQLite's own message may quote garbled bytes
        raise Damage(path, error) from None


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """0 until the tables are made."""
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise Refusal("storage.newer", path=str(path))
    return found


def stored_format(path: Path) -> int | None:
    """None if the file cannot be read."""
    with suppress(Refusal, OSError):
        if size_of(path):  # SQLite would delete an empty file's log
            with reading(path), connect(path, "ro") as db:
                return int(db.execute("PRAGMA user_version").fetchone()[0])
    return None


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def write_version(path: Path) -> bytes:
    """Not for a file that this process has open: closing it here would drop SQLite's locks."""
    with path.open("rb") as file:
        return file.read(19)[18:]
