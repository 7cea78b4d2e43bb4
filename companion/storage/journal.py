"""The SQLite file that holds every game. A game's events are only ever added to."""

import fcntl
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from companion.core import Message, Refusal, Setup
from companion.storage import database, recovery_markers, rows, shift_jis
from companion.storage.database import FILE as FILE
from companion.storage.database import Damage, connect, reading
from companion.storage.migration import migrate
from companion.storage.recovery import recover
from companion.storage.rows import Cut, StoredEvent

PASSED_OVER = b'{"type":"opened"}'  # an event that was cut still uses up a prompt id, and does nothing else


class Journal:
    """It stores what it is given as JSON and hands back the same bytes, or raises `Damage`."""

    def __init__(self, db: sqlite3.Connection, path: Path, notice: Message | None = None) -> None:
        self._db = db
        self.path = path
        self.notice = notice  # what it took to open it

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of it is on disk when this ends, or none of it."""
        folder = self.path.parent
        try:
            with self._db:
                self._db.execute("BEGIN")
                before = rows.progress(self._db)
                yield
                after = rows.progress(self._db)
        except (Damage, sqlite3.Error) as error:
            if isinstance(error, Damage) or database.error_code(error) in database.DAMAGE_CODES:
                recovery_markers.suspect(folder)
                raise Refusal("table.damaged") from None
            raise Refusal("table.disk", cause=str(error)) from None
        if after != before:
            recovery_markers.note_reached(folder, after)
        if self.notice and after.event != before.event:
            recovery_markers.forget_recovery(folder)

    def add_game(self, setup: Setup, seed: bytes) -> int:
        return self.add_stored_game(seed, _json(setup))

    def add_events(self, game: int, events: Sequence[Struct]) -> None:
        for event in events:
            self._add_event(game, int(time.time()), _json(event))

    def add_command(self, id: str) -> bool:
        """Remember that the command is obeyed. False if it has been already."""
        return rows.put_command(self._db, id.encode())

    def cut(self, game: int, bad: int) -> None:
        """From now on, pass over this event and those that have followed it. They stay in the file."""
        rows.put_cut(self._db, Cut(bad, rows.events(self._db, game)[-1].seq, game))

    def copy(self, cut: Cut) -> int:
        """Store the game as it was before this cut, as a new game with the same seed."""
        game = self.add_stored_game(*self._seed_and_setup(cut.game))
        self.add_stored_events(game, self.events(cut.game, undoing=cut))
        return game

    def add_stored_game(self, seed: bytes, setup: bytes) -> int:
        game = rows.last_game(self._db) + 1
        rows.put_game(self._db, game, seed, setup)
        return game

    def add_stored_events(self, game: int, events: Sequence[StoredEvent]) -> None:
        for event in events:
            self._add_event(game, event.time, event.data)

    def copy_to(self, path: Path) -> None:
        """As one file, with no log beside it."""
        with reading(self.path), connect(path, "rwc") as copy:
            copy.execute("PRAGMA synchronous = OFF")
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def set_summary(self, game: int, summary: Struct) -> None:
        rows.put_summary(self._db, game, _json(summary))
        self._count_edit()

    def delete(self, game: int) -> None:
        rows.delete_game(self._db, game)
        self._count_edit()

    def set_seating(self, seating: Struct) -> None:
        rows.put_seating(self._db, _json(seating))
        self._count_edit()

    def set_person(self, id: str, person: Struct) -> None:
        rows.put_person(self._db, id.encode(), _json(person))
        self._count_edit()

    def delete_person(self, id: str) -> None:
        rows.delete_person(self._db, id.encode())
        self._count_edit()

    def seed(self, game: int) -> bytes:
        return self._seed_and_setup(game)[0]

    def setup(self, game: int) -> bytes:
        return self._seed_and_setup(game)[1]

    def seating(self) -> bytes | None:
        with reading(self.path):
            return rows.seating(self._db)

    def people(self) -> list[bytes]:
        with reading(self.path):
            return rows.people(self._db)

    def summaries(self) -> list[tuple[int, bytes | None]]:
        with reading(self.path):
            return rows.summaries(self._db)

    def started(self, game: int) -> int:
        return min((event.time for event in self.events(game)), default=0)

    def current(self) -> int | None:
        with reading(self.path):
            return rows.current_game(self._db)

    def cuts(self) -> list[Cut]:
        with reading(self.path):
            return rows.cuts(self._db)

    def has_event(self, game: int, *any_of: Struct) -> bool:
        with reading(self.path):
            gaps = ", ".join(["CAST(? AS TEXT)"] * len(any_of))
            query = f"SELECT 1 FROM events WHERE game = ? AND event IN ({gaps})"
            return bool(self._db.execute(query, (game, *map(_json, any_of))).fetchone())

    def events(self, game: int, undoing: Cut | None = None) -> list[StoredEvent]:
        """With `undoing`, as they were before that cut."""
        with reading(self.path):
            events = rows.events(self._db, game)
        for cut in self.cuts():
            if cut.game == game and not (undoing and cut.last >= undoing.last):
                events = [
                    each._replace(data=PASSED_OVER) if cut.first <= each.seq <= cut.last else each
                    for each in events
                ]
        return [each for each in events if each.seq <= undoing.last] if undoing else events

    def _seed_and_setup(self, game: int) -> tuple[bytes, bytes]:
        with reading(self.path):
            found = rows.seed_and_setup(self._db, game)
        if not found:
            raise Refusal("cli.unknown_game", id=game)
        return found

    def _add_event(self, game: int, time: int, data: bytes) -> None:
        rows.put_event(self._db, StoredEvent(rows.last_seq(self._db) + 1, game, time, data))

    def _count_edit(self) -> None:
        rows.put_edits(self._db, rows.edits(self._db) + 1)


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
            shift_jis.convert_folder(folder)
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
            migrate(db, path)
        yield Journal(db, path, notice)


def _json(value: Any) -> bytes:
    return msgspec.json.encode(value)
