"""Brings a database of format 1, which has no checksums, to format 2."""

from pathlib import Path
from sqlite3 import Connection

from companion.storage import database, rows

FROM_FORMAT_1 = f"""
BEGIN;
ALTER TABLE games ADD checksum INTEGER;
ALTER TABLE games ADD summary_checksum INTEGER;
ALTER TABLE events ADD checksum INTEGER;
ALTER TABLE cuts ADD checksum INTEGER;
ALTER TABLE seating RENAME TO old_seating;
CREATE TABLE seating (only_row INTEGER PRIMARY KEY, seating TEXT NOT NULL, checksum INTEGER);
INSERT INTO seating SELECT *, NULL FROM old_seating;
DROP TABLE old_seating;
CREATE TABLE edits (only_row INTEGER PRIMARY KEY, count INTEGER NOT NULL, checksum INTEGER);
CREATE TABLE people (id TEXT PRIMARY KEY, person TEXT NOT NULL, checksum INTEGER);
CREATE TABLE commands (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
INSERT INTO commands (id) SELECT command FROM (
    SELECT seq, command FROM events WHERE command IS NOT NULL ORDER BY seq DESC LIMIT {rows.KEPT_COMMANDS}
) ORDER BY seq;
DROP VIEW uncut;
DROP INDEX events_of_command;
ALTER TABLE events DROP command;
PRAGMA user_version = 2;
"""


def migrate(db: Connection, path: Path) -> None:
    """Make the tables or upgrade them, in one transaction: a power cut leaves one format or the other."""
    match database.format_of(db, path):
        case 0:
            db.executescript(database.SCHEMA)
        case 1:
            with db:
                db.executescript(FROM_FORMAT_1)
                add_checksums(db)


def add_checksums(db: Connection) -> None:
    """Vouch for every row as it stands."""
    db.create_function("checksum", -1, rows.checksum)
    # As blobs, because a function cannot be given text that is not valid UTF-8.
    db.execute(
        """UPDATE games SET
        checksum = checksum(id, seed, CAST(setup AS BLOB)),
        summary_checksum = checksum(id, CAST(summary AS BLOB))"""
    )
    db.execute(
        """UPDATE events AS this SET checksum = checksum(
        (SELECT coalesce(max(seq), 0) FROM events WHERE game = this.game AND seq < this.seq),
        seq, game, time, CAST(event AS BLOB))"""
    )
    db.execute("UPDATE cuts SET checksum = checksum(first, last, game)")
    db.execute("UPDATE seating SET checksum = checksum(CAST(seating AS BLOB))")
