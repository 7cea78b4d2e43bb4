"""The SQLite file that holds every game. A game's events are only ever added to."""

import fcntl
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from companion.core import Message, Refusal, Setup
from companion.storage import database, recovery_markers
from companion.storage.database import FILE as FILE
from companion.storage.database import Damage, connect, reading
from companion.storage.recovery import recover

KEPT_COMMANDS = 5000  # several evenings' worth, and a repeat comes within one
BEFORE_CUT = """
SELECT seq, CASE
    WHEN EXISTS (SELECT 1 FROM cuts WHERE game = :game AND last < :last AND seq BETWEEN first AND last)
    THEN '{"type":"opened"}' ELSE CAST(event AS TEXT) END AS event, time
FROM events WHERE game = :game AND seq <= :last ORDER BY seq
"""


class Cut(NamedTuple):
    """A run of one game's events that is passed over."""

    first: int
    last: int
    game: int


class Journal:
    """It stores what it is given as JSON and hands back the bytes."""

    def __init__(
        self,
        db: sqlite3.Connection,
        path: Path,
        notice: Message | None = None,
        mark: Callable[[int], None] | None = None,
    ) -> None:
        self._db = db
        self._mark = mark
        self.path = path
        self.notice = notice  # what it took to open it
        self._added: int | None = None  # the last event of the transaction under way

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of it is on disk when this ends, or none of it."""
        self._added = None
        try:
            with self._db:
                # Spelt out, these two are compiled once. The module's own are compiled for every command.
                self._db.execute("BEGIN")
                yield
                self._db.execute("COMMIT")
        except Damage:
            recovery_markers.suspect(self.path.parent)
            raise
        except sqlite3.Error as error:
            if database.error_code(error) in database.DAMAGE_CODES:
                recovery_markers.suspect(self.path.parent)
                raise Refusal("table.damaged") from None
            raise Refusal("table.disk", cause=str(error)) from None
        if self._added and self._mark:
            self._mark(self._added)

    def add_game(self, setup: Setup, seed: bytes) -> int:
        added = self._db.execute("INSERT INTO games (seed, setup) VALUES (?, ?)", (seed, _json(setup)))
        assert added.lastrowid
        return added.lastrowid

    def add_events(self, game: int, events: Sequence[Struct], command: str | None = None) -> None:
        now = int(time.time())
        for index, event in enumerate(events):
            self._added = self._db.execute(
                "INSERT INTO events (game, command, time, event) VALUES (?, ?, ?, ?)",
                (game, None if index else command, now, _json(event)),
            ).lastrowid

    def add_command(self, id: str) -> bool:
        """Remember that the command is obeyed. False if it has been already."""
        if self.has(id):
            return False
        added = self._db.execute("INSERT OR IGNORE INTO commands (id) VALUES (?)", (id,))
        if not added.rowcount:
            return False
        self._db.execute("DELETE FROM commands WHERE number <= ? - ?", (added.lastrowid, KEPT_COMMANDS))
        return True

    def cut(self, game: int, bad: int) -> None:
        """From now on, pass over this event and those that have followed it. They stay in the file."""
        self._db.execute("INSERT INTO cuts SELECT ?, max(seq), game FROM events WHERE game = ?", (bad, game))

    def set_summary(self, game: int, summary: Struct) -> None:
        self._db.execute("UPDATE games SET summary = ? WHERE id = ?", (_json(summary), game))

    def delete(self, game: int) -> None:
        self._db.execute("DELETE FROM cuts WHERE game = ?", (game,))
        self._db.execute("DELETE FROM events WHERE game = ?", (game,))
        self._db.execute("DELETE FROM games WHERE id = ?", (game,))

    def set_seating(self, seating: Struct) -> None:
        self._db.execute("REPLACE INTO seating VALUES (1, ?)", (_json(seating),))

    def has(self, command: str) -> bool:
        with reading(self.path):
            return bool(self._db.execute("SELECT 1 FROM events WHERE command = ?", (command,)).fetchone())

    def seed(self, game: int) -> bytes:
        return bytes(self._db.execute("SELECT seed FROM games WHERE id = ?", (game,)).fetchone()[0])

    def seating(self) -> bytes | None:
        with reading(self.path):
            return database.seating_of(self._db)

    def summaries(self) -> list[tuple[int, bytes]]:
        with reading(self.path):
            return database.summaries_of(self._db)

    def started(self, game: int) -> int:
        with reading(self.path):
            return self._db.execute("SELECT min(time) FROM events WHERE game = ?", (game,)).fetchone()[0] or 0

    def current(self) -> int | None:
        with reading(self.path):
            return database.current_game(self._db)

    def cuts(self) -> list[Cut]:
        with reading(self.path):
            return [Cut(*row) for row in self._db.execute("SELECT first, last, game FROM cuts")]

    def has_event(self, game: int, event: Struct) -> bool:
        with reading(self.path):
            query = "SELECT 1 FROM events WHERE game = ? AND event = ?"
            return bool(self._db.execute(query, (game, _json(event))).fetchone())

    def copy(self, cut: Cut) -> int:
        """Store the game as it was before this cut, as a new game with the same seed."""
        query = "INSERT INTO games (seed, setup) SELECT seed, setup FROM games WHERE id = ?"
        game = self._db.execute(query, (cut.game,)).lastrowid
        assert game
        query = f"INSERT INTO events (game, time, event) SELECT :copy, time, event FROM ({BEFORE_CUT})"
        self._db.execute(query, {"copy": game, **cut._asdict()})
        return game

    def setup(self, game: int) -> bytes:
        with reading(self.path):
            data = database.setup_of(self._db, game)
        if data is None:
            raise Refusal("cli.unknown_game", id=game)
        if not database.is_json(data):
            raise Damage(self.path, f"games.setup {game}")
        return data

    def events(self, game: int) -> list[tuple[int, bytes]]:
        with reading(self.path):
            return database.events_of(self._db, game)

    def events_before(self, cut: Cut) -> list[tuple[int, bytes]]:
        with reading(self.path):
            return [(seq, event) for seq, event, _ in self._db.execute(BEFORE_CUT, cut._asdict())]


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    """For the one writer. The lock dies with its process, so a kill leaves none behind."""
    path = folder / FILE
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock = stack.enter_context((folder / "lock").open("a"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.open("a").close()  # SQLite would open a read-only file without a word
            notice = recover(folder)
        except BlockingIOError:
            raise Refusal("storage.in_use", path=str(folder)) from None
        except OSError as error:
            raise Refusal("storage.unwritable", path=str(folder), cause=error.strerror) from None
        with reading(path):
            db = stack.enter_context(connect(path, "rw"))
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")  # or a power cut can lose a commit
            db.execute("PRAGMA cache_size = -256")  # KB; play only ever touches the last pages
            if not database.format_of(db, path):
                db.executescript(database.SCHEMA)
            db.execute("CREATE TABLE IF NOT EXISTS commands (number INTEGER PRIMARY KEY, id TEXT UNIQUE)")
        yield Journal(
            db,
            path,
            notice,
            stack.enter_context(recovery_markers.marker(folder, after_recovery=bool(notice))),
        )


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
