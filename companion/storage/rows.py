"""Writes the journal's rows with their checksums, and reads back only those that still match.

SQLite checks the structure of its file, but not what a row holds.
"""

import zlib
from sqlite3 import Connection
from typing import NamedTuple

from companion.storage.database import BadRow

KEPT_COMMANDS = 5000  # several evenings' worth, and a repeat comes within one


class StoredEvent(NamedTuple):
    seq: int
    game: int
    time: int
    data: bytes


class Cut(NamedTuple):
    """A run of one game's events that is passed over."""

    first: int
    last: int
    game: int


class Progress(NamedTuple):
    """How far a journal has come. Neither number ever falls, so a copy with a lower one lacks something."""

    event: int = 0
    edit: int = 0

    def lacks(self, other: "Progress") -> bool:
        return self.event < other.event or self.edit < other.edit


def checksum(*cells: object) -> int:
    """Part of the format. A damaged cell can be of any type."""
    return zlib.crc32(b"\0".join([cell if isinstance(cell, bytes) else b"%r" % cell for cell in cells]))


def put_game(db: Connection, game: int, seed: bytes, setup: bytes) -> None:
    query = "INSERT INTO games (id, seed, setup, checksum) VALUES (?, ?, CAST(? AS TEXT), ?)"
    db.execute(query, (game, seed, setup, checksum(game, seed, setup)))


def put_summary(db: Connection, game: int, summary: bytes) -> None:
    query = "UPDATE games SET summary = CAST(? AS TEXT), summary_checksum = ? WHERE id = ?"
    db.execute(query, (summary, checksum(game, summary), game))


def put_event(db: Connection, event: StoredEvent) -> None:
    query = "INSERT INTO events VALUES (?, ?, ?, CAST(? AS TEXT), ?)"
    db.execute(query, (*event, next_checksum(db, event)))


def next_checksum(db: Connection, event: StoredEvent) -> int:
    """It covers the number of the game's previous event, so that a missing row is noticed too."""
    query = "SELECT coalesce(max(seq), 0) FROM events WHERE game = ?"
    return checksum(db.execute(query, (event.game,)).fetchone()[0], *event)


def put_cut(db: Connection, cut: Cut) -> None:
    db.execute("REPLACE INTO cuts VALUES (?, ?, ?, ?)", (*cut, checksum(*cut)))


def put_seating(db: Connection, seating: bytes) -> None:
    db.execute("REPLACE INTO seating VALUES (1, CAST(? AS TEXT), ?)", (seating, checksum(seating)))


def put_person(db: Connection, id: bytes, person: bytes) -> None:
    query = "REPLACE INTO people VALUES (CAST(? AS TEXT), CAST(? AS TEXT), ?)"
    db.execute(query, (id, person, checksum(id, person)))


def put_edits(db: Connection, count: int) -> None:
    db.execute("REPLACE INTO edits VALUES (1, ?, ?)", (count, checksum(count)))


def put_command(db: Connection, id: bytes) -> bool:
    """False if it is there already. An id needs no checksum: a damaged one is only forgotten."""
    added = db.execute("INSERT OR IGNORE INTO commands (id) VALUES (CAST(? AS TEXT))", (id,))
    if added.rowcount:
        db.execute("DELETE FROM commands WHERE number <= ? - ?", (added.lastrowid, KEPT_COMMANDS))
    return bool(added.rowcount)


def delete_game(db: Connection, game: int) -> None:
    db.execute("DELETE FROM cuts WHERE game = ?", (game,))
    db.execute("DELETE FROM events WHERE game = ?", (game,))
    db.execute("DELETE FROM games WHERE id = ?", (game,))


def delete_person(db: Connection, id: bytes) -> None:
    db.execute("DELETE FROM people WHERE id = CAST(? AS TEXT)", (id,))


def game_ids(db: Connection) -> list[int]:
    return [game for (game,) in db.execute("SELECT id FROM games")]


def last_game(db: Connection) -> int:
    """The highest id that has been used, even if that game is deleted."""
    query = "SELECT seq FROM sqlite_sequence WHERE typeof(seq) = 'integer' UNION SELECT max(id) FROM games"
    return max(id or 0 for (id,) in db.execute(query))


def current_game(db: Connection) -> int | None:
    row = db.execute("SELECT game FROM events ORDER BY seq DESC LIMIT 1").fetchone()
    return row[0] if row else None


def last_seq(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()[0])


def seed_and_setup(db: Connection, game: int) -> tuple[bytes, bytes] | None:
    for seed, setup, stored in db.execute("SELECT seed, setup, checksum FROM games WHERE id = ?", (game,)):
        _verify(stored, f"game {game}", game, seed, setup)
        return seed, setup
    return None


def summaries(db: Connection) -> list[tuple[int, bytes | None]]:
    """The latest first. A damaged one is None, so that the other games can still be listed."""
    found = db.execute("SELECT id, summary, summary_checksum FROM games ORDER BY id DESC")
    return [(game, data if checksum(game, data) == stored else None) for game, data, stored in found]


def events(db: Connection, game: int) -> list[StoredEvent]:
    found: list[StoredEvent] = []
    for *cells, stored in db.execute("SELECT * FROM events WHERE game = ? ORDER BY seq", (game,)):
        _verify(stored, f"event {cells[0]}", found[-1].seq if found else 0, *cells)
        found.append(StoredEvent(*cells))
    return found


def cuts(db: Connection) -> list[Cut]:
    found = db.execute("SELECT * FROM cuts").fetchall()
    for *cells, stored in found:
        _verify(stored, "cuts", *cells)
    return [Cut(*row[:-1]) for row in found]


def seating(db: Connection) -> bytes | None:
    for data, stored in db.execute("SELECT seating, checksum FROM seating"):
        _verify(stored, "seating", data)
        return bytes(data)
    return None


def people(db: Connection) -> list[bytes]:
    found = db.execute("SELECT * FROM people").fetchall()
    for *cells, stored in found:
        _verify(stored, "people", *cells)
    return [person for _, person, _ in found]


def edits(db: Connection) -> int:
    for count, stored in db.execute("SELECT count, checksum FROM edits"):
        _verify(stored, "edits", count)
        return int(count)
    return 0


def progress(db: Connection) -> Progress:
    return Progress(last_seq(db), edits(db))


def _verify(stored: object, place: str, *cells: object) -> None:
    if checksum(*cells) != stored:
        raise BadRow(f"checksum: {place}")
