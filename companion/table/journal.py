"""The SQLite file that holds every game. A game's events are only ever added to."""

import fcntl
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.base import Message, Refusal, Setup, check_seat
from companion.table import database, notes
from companion.table.database import FILE as FILE
from companion.table.database import Damage, connect, reading
from companion.table.events import Event, Played, Renamed, Rested, Seated
from companion.table.play import Play
from companion.table.recovery import recover
from companion.table.seating import Seating
from companion.table.stored import Stored

EVENTS = msgspec.json.Decoder(Event)
ACTIONS = {name: msgspec.json.Decoder(tuple[game.actions, ...]) for name, game in GAMES.items()}  # type: ignore[name-defined]


class Replayed(NamedTuple):
    play: Play
    bad: int | None = None  # the event that it stops short of


class Journal:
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
                yield
        except Damage:
            notes.suspect(self.path.parent)
            raise
        except sqlite3.Error as error:
            if database.error_code(error) in database.DAMAGE_CODES:
                notes.suspect(self.path.parent)
                raise Refusal("table.damaged") from None
            raise Refusal("table.disk", cause=str(error)) from None
        if self._added and self._mark:
            self._mark(self._added)

    def add_game(self, setup: Setup, seed: bytes) -> int:
        added = self._db.execute("INSERT INTO games (seed, setup) VALUES (?, ?)", (seed, _json(setup)))
        assert added.lastrowid
        return added.lastrowid

    def add_events(self, game: int, events: Sequence[Event], command: str | None) -> None:
        now = int(time.time())
        for index, event in enumerate(events):
            self._added = self._db.execute(
                "INSERT INTO events (game, command, time, event) VALUES (?, ?, ?, ?)",
                (game, None if index else command, now, _json(event)),
            ).lastrowid

    def cut(self, game: int, bad: int) -> None:
        """From now on, pass over this event and those that have followed it. They stay in the file."""
        self._db.execute("INSERT INTO cuts SELECT ?, max(seq), game FROM events WHERE game = ?", (bad, game))

    def set_summary(self, stored: Stored) -> None:
        self._db.execute("UPDATE games SET summary = ? WHERE id = ?", (_json(stored), stored.id))

    def delete(self, game: int) -> None:
        self._db.execute("DELETE FROM cuts WHERE game = ?", (game,))
        self._db.execute("DELETE FROM events WHERE game = ?", (game,))
        self._db.execute("DELETE FROM games WHERE id = ?", (game,))

    def set_seating(self, seating: Seating) -> None:
        self._db.execute("REPLACE INTO seating VALUES (1, ?)", (_json(seating),))

    def has(self, command: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM events WHERE command = ?", (command,)).fetchone())

    def seed(self, game: int) -> bytes:
        return bytes(self._db.execute("SELECT seed FROM games WHERE id = ?", (game,)).fetchone()[0])

    def seating(self) -> Seating | None:
        with reading(self.path):
            return database.seating_of(self._db)

    def stored(self) -> tuple[Stored, ...]:
        """Every game, the latest first."""
        with reading(self.path):
            return database.summaries_of(self._db)

    def current(self) -> int | None:
        with reading(self.path):
            return database.current_game(self._db)

    def replay(self, game: int) -> Replayed:
        with reading(self.path):
            setup, rows = database.setup_of(self._db, self.path, game), database.events_of(self._db, game)
        if not setup:
            raise Refusal("table.no_game")
        play = Play.begin(game, setup)
        for seq, data in rows:
            try:
                play = play.after(_event(data, play))
            except Exception as error:  # of any kind, or the app would fail at every start
                logging.getLogger(__name__).warning("Game %s stops before event %s: %r", game, seq, error)
                return Replayed(play, seq)
        return Replayed(play)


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
        yield Journal(db, path, notice, stack.enter_context(notes.marker(folder, after_mend=bool(notice))))


def read_current(folder: Path) -> Play:
    """The game on the table as far as it is good, whether or not the app is running."""
    path = folder / FILE
    if path.is_file() and path.stat().st_size:
        with reading(path), connect(path, "ro") as db:
            if database.format_of(db, path) and (game := database.current_game(db)):
                return Journal(db, path).replay(game).play
    raise Refusal("storage.empty", path=str(folder))


def _event(data: bytes, play: Play) -> Event:
    event: Event = EVENTS.decode(data)
    if isinstance(event, Played):
        if not event.actions:
            raise ValueError("a move with no action")
        return replace(event, actions=ACTIONS[play.setup.game].decode(msgspec.json.encode(event.actions)))
    if isinstance(event, Renamed | Rested | Seated):
        check_seat(event.seat, len(play.setup.players))
    return event


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
