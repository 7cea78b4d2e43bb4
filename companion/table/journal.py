"""The SQLite file that holds every game. A game's events are only ever added to."""

import fcntl
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.base import Message, Refusal, Setup, check_seat
from companion.records.record import new_setup
from companion.table import database, notes
from companion.table.database import FILE as FILE
from companion.table.database import Damage, connect, reading
from companion.table.events import Event, Opened, Played, Renamed, Rested, Seated
from companion.table.play import Play
from companion.table.recovery import recover
from companion.table.seating import Seating
from companion.table.stored import Stored

EVENTS = msgspec.json.Decoder(Event)
SUMMARIES = msgspec.json.Decoder(Stored)
ACTIONS = {
    name: msgspec.json.Decoder(Annotated[tuple[game.actions, ...], msgspec.Meta(min_length=1)])  # type: ignore[name-defined]
    for name, game in GAMES.items()
}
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


class Unreadable(Refusal):
    """Our code cannot open a game whose bytes look sound. The game is left exactly as it is."""

    def __init__(self, game: int, error: Exception) -> None:
        if not isinstance(error, Refusal):
            logging.getLogger(__name__).error("Game %s could not be opened", game, exc_info=error)
        cause = error.message if isinstance(error, Refusal) else repr(error)[:100]
        super().__init__("storage.unreadable", id=game, cause=cause)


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
        """None too if our type refuses it: the phones then scan again, and the games are safe."""
        with reading(self.path), suppress(msgspec.DecodeError):
            return msgspec.json.decode(database.seating_of(self._db) or b"", type=Seating)
        return None

    def stored(self) -> tuple[Stored, ...]:
        """Every game, the latest first."""
        with reading(self.path):
            rows = database.summaries_of(self._db)
        return tuple([stored for game, data in rows if (stored := self._summary(game, data))])

    def _summary(self, game: int, data: bytes) -> Stored | None:
        with suppress(msgspec.DecodeError, UnicodeError):
            return SUMMARIES.decode(data)
        with suppress(Refusal), reading(self.path):  # it follows from the events
            started = self._db.execute("SELECT min(time) FROM events WHERE game = ?", (game,)).fetchone()[0]
            return Stored.of(self.replay(game), started)
        return None

    def current(self) -> int | None:
        with reading(self.path):
            return database.current_game(self._db)

    def open_cuts(self) -> list[Cut]:
        """Those that have not been brought back."""
        with reading(self.path):
            cuts = [Cut(*row) for row in self._db.execute("SELECT first, last, game FROM cuts")]
            query = "SELECT 1 FROM events WHERE game = ? AND event = ?"
            return [
                cut
                for cut in cuts
                if not self._db.execute(query, (cut.game, _json(Opened(recovered=cut.first)))).fetchone()
            ]

    def copy(self, cut: Cut) -> int:
        """Store the game as it was before this cut, as a new game with the same seed."""
        query = "INSERT INTO games (seed, setup) SELECT seed, setup FROM games WHERE id = ?"
        game = self._db.execute(query, (cut.game,)).lastrowid
        assert game
        query = f"INSERT INTO events (game, time, event) SELECT :copy, time, event FROM ({BEFORE_CUT})"
        self._db.execute(query, {"copy": game, **cut._asdict()})
        return game

    def setup(self, game: int) -> Setup:
        with reading(self.path):
            data = database.setup_of(self._db, game)
        if data is None:
            raise Refusal("cli.unknown_game", id=game)
        if not database.is_json(data):
            raise Damage(self.path, f"games.setup {game}")
        with _our_fault(game):
            return new_setup(**msgspec.json.decode(data))

    def replay(self, game: int, undoing: Cut | None = None) -> Play:
        """Up to its first bad event, if it has one. With `undoing`, as it was before that cut."""
        setup = self.setup(game)
        with reading(self.path):
            if undoing:
                rows = [(seq, event) for seq, event, _ in self._db.execute(BEFORE_CUT, undoing._asdict())]
            else:
                rows = database.events_of(self._db, game)
        with _our_fault(game):
            return _fold(Play.begin(game, setup), rows)


@contextmanager
def _our_fault(game: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # of any kind, or one game would stop every start
        raise Unreadable(game, error) from None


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


def _fold(play: Play, rows: list[tuple[int, bytes]]) -> Play:
    for index, (seq, data) in enumerate(rows):
        try:
            play = play.after(_event(data, play))
        except Refusal as refusal:
            logging.getLogger(__name__).warning("Game %s stops before event %s: %s", play.id, seq, refusal)
            # As it will be once cut: each event that is left out, and the cut itself, uses up a prompt id.
            for _ in range(len(rows) - index + 1):
                play = play.after(Opened())
            return replace(play, bad_event=seq)
    return play


def _event(data: bytes, play: Play) -> Event:
    try:
        event: Event = EVENTS.decode(data)
        if isinstance(event, Played):
            return replace(event, actions=ACTIONS[play.setup.game].decode(msgspec.json.encode(event.actions)))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("file.invalid", place="event", cause=str(error)) from None
    if isinstance(event, Renamed | Rested | Seated):
        check_seat(event.seat, len(play.setup.players))
    return event


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
