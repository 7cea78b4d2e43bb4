"""Tells whether a journal or a backup is damaged.

It judges only the bytes. Data that our types or rules refuse may be sound, and the fault ours.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from sqlite3 import Connection

import msgspec

from companion.core import Refusal
from companion.storage import database, rows
from companion.storage.database import BadRow, Damage, connect, reading
from companion.storage.rows import Progress

COLUMNS = {
    "games": "id summary seed setup checksum summary_checksum",
    "events": "seq game time event checksum",
    "cuts": "first last game checksum",
    "seating": "only_row seating checksum",
    "people": "id person checksum",
    "commands": "number id",
    "edits": "only_row count checksum",
}
# The checksums of the schemas that released versions wrote. Damage that a reader overlooks can stop ALTER.
FORMAT_1_SCHEMAS = (
    0x5528517F,
    0xC7C4A32E,
)
# A restore frees numbers to be used again, so two rows are the same one only if more than that matches.
OUTVOTED = """
SELECT 1 FROM main.events AS ours, a.events AS one, b.events AS two
WHERE ours.seq = one.seq AND one.seq = two.seq AND ours.time = one.time
    AND (one.game, one.event) = (two.game, two.event) AND (one.game, one.event) != (ours.game, ours.event)
UNION ALL SELECT 1 FROM main.games AS ours, a.games AS one, b.games AS two
WHERE ours.id = one.id AND one.id = two.id AND ours.seed = one.seed
    AND one.setup = two.setup AND one.setup != ours.setup
"""


def check(path: Path, thorough: bool) -> Progress | None:
    """Read all that a start needs, or with `thorough` everything. None if there is nothing in it yet.

    Read-only, because closing a writer would fold the write-ahead log into a damaged or newer file.
    Like `write_version`, it is not for a file that this process has open.
    """
    if not database.size_of(path):  # SQLite would delete such a file's log
        return None
    if database.write_version(path) not in (database.SINGLE_FILE, database.WITH_LOG):
        raise Damage(path, "header")  # SQLite would refuse every write
    with reading(path), connect(path, "ro") as db:
        format = database.format_of(db, path)
        if not format and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return None
        # Format 1 is about to be given checksums, which would vouch for any damage.
        if thorough or format == 1:
            verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
            if verdict != b"ok":
                raise BadRow(verdict.decode(errors="replace").splitlines()[-1])
            if db.execute("SELECT game FROM events EXCEPT SELECT id FROM games").fetchone():
                raise BadRow("events.game")
        if format == 1:
            return _check_format_1(db)
        if format != database.FORMAT or any(_columns(db, name) != each for name, each in COLUMNS.items()):
            raise BadRow("sqlite_master")
        return _check_rows(db, thorough)


def _columns(db: Connection, table: str) -> str:
    return " ".join(column[0] for column in db.execute(f"SELECT * FROM {table} LIMIT 0").description)


def _check_rows(db: Connection, thorough: bool) -> Progress:
    rows.seating(db)
    rows.cuts(db)
    rows.people(db)
    if not all(summary for _, summary in rows.summaries(db)):
        raise BadRow("games.summary")
    current = rows.current_game(db)
    for game in rows.game_ids(db) if thorough else [] if current is None else [current]:
        events = rows.events(db, game)
        if not (events and rows.seed_and_setup(db, game)):
            raise BadRow(f"game {game}")
        if game == current and events[-1].seq != rows.last_seq(db):
            raise BadRow("events_of_game")
    return rows.progress(db)


def _check_format_1(db: Connection) -> Progress:
    schema = db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name")
    if rows.checksum(*chain.from_iterable(schema)) not in FORMAT_1_SCHEMAS:
        raise BadRow("sqlite_master")
    query = """SELECT summary FROM games UNION ALL SELECT setup FROM games
        UNION ALL SELECT seating FROM seating"""
    if not all(is_json(cell) for (cell,) in db.execute(query)):
        raise BadRow("JSON")
    return Progress(rows.last_seq(db))


def is_json(cell: object) -> bool:
    try:
        return isinstance(cell, bytes) and bool(msgspec.json.decode(cell.decode(), type=msgspec.Raw))
    except (msgspec.DecodeError, UnicodeError):
        return False


def is_outvoted(path: Path, backups: Sequence[Path]) -> bool:
    """For format 1: whether the last two backups agree against the journal on a row that never changes."""
    with suppress(Refusal), reading(path), connect(path, "ro") as db:
        for name, backup in zip("ab", backups, strict=False):
            db.execute(f"ATTACH ? AS {name}", (f"{backup.resolve().as_uri()}?mode=ro",))
        return len(backups) > 1 and bool(db.execute(OUTVOTED).fetchone())
    return False
