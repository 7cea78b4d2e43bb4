"""Sets a damaged journal aside, and puts the latest sound backup in its place."""

import os
import shutil
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from companion import files
from companion.core import Message, Refusal
from companion.storage import backups, database, recovery_markers
from companion.storage.database import FILE, Damage, check, connect, last_event, reading, size_of
from companion.storage.record import new_setup
from companion.storage.recovery_markers import Recovery

DRAFT = "restoring"
LOG, ROLLBACK = f"{FILE}-wal", f"{FILE}-journal"
# A larger journal would slow the start, so its thorough check is left to the next backup.
CHECKED_BYTES = 2**20
CARRY_OVER = """
BEGIN;
CREATE TEMP TABLE later AS
    SELECT * FROM damaged.events WHERE seq > (SELECT coalesce(max(seq), 0) FROM main.events);
INSERT INTO main.events SELECT * FROM later;
INSERT INTO main.games SELECT * FROM damaged.games WHERE id IN (SELECT game FROM later)
    ON CONFLICT (id) DO UPDATE SET summary = excluded.summary;
REPLACE INTO main.cuts SELECT * FROM damaged.cuts;
REPLACE INTO main.seating SELECT * FROM damaged.seating;
COMMIT;
"""


def recover(folder: Path) -> Message | None:
    """Leave a journal that can be opened, or none. Says what that took, if anything."""
    path = folder / FILE
    if (
        (folder / DRAFT).exists()
        and not size_of(path)
        and (unfinished := recovery_markers.read_recovery(folder))
    ):
        _swap(folder, unfinished)
    _roll_back(folder)
    if not _is_sound(folder):
        _swap(folder, _prepare(folder))
    if _is_backup(path):
        (folder / recovery_markers.REACHED).unlink(missing_ok=True)
    (folder / recovery_markers.SUSPECT).unlink(missing_ok=True)
    recovery = recovery_markers.read_recovery(folder)
    return recovery.notice if recovery else None


def _roll_back(folder: Path) -> None:
    """A kill while a journal is first given its log leaves a rollback file, which only a writer can clear."""
    path = folder / FILE
    if size_of(path) and size_of(folder / ROLLBACK):
        with suppress(Damage), reading(path), connect(path, "rw") as db:
            database.format_of(db, path)


def _is_backup(path: Path) -> bool:
    """Put in the journal's place on purpose, by us or by hand, and not yet opened."""
    return database.write_version(path) == database.SINGLE_FILE


def _is_sound(folder: Path) -> bool:
    path = folder / FILE
    reached = 0 if _is_backup(path) else recovery_markers.reached(folder)
    try:
        if check(
            path, thorough=(folder / recovery_markers.SUSPECT).exists() or size_of(path) <= CHECKED_BYTES
        ):
            return last_event(path) >= reached and not _setup_changed(folder)
    except Damage:
        return False
    # An empty journal is a new one, unless something shows that there has been play.
    return not (reached or backups.listed(folder) or (size_of(folder / LOG) and not size_of(path)))


def _setup_changed(folder: Path) -> bool:
    """A set-up is written once, so one that differs from its backup is damaged, however well it parses."""
    query, path = "SELECT seed, setup FROM games WHERE id = ?", folder / FILE
    with reading(path), connect(path, "ro") as db:
        game = database.current_game(db)
        ours = db.execute(query, (game,)).fetchone()
    for backup in backups.listed(folder)[:1]:
        with suppress(Refusal), reading(backup), connect(backup, "ro") as db:
            saved = db.execute(query, (game,)).fetchone()
            if ours and saved and saved[0] == ours[0] and saved[1] != ours[1]:
                return not _is_valid(ours[1]) and _is_valid(saved[1])
    return False


def _is_valid(setup: bytes) -> bool:
    try:
        new_setup(**msgspec.json.decode(setup))
    except (Refusal, msgspec.DecodeError, UnicodeError, TypeError):
        return False
    return True


def _prepare(folder: Path) -> Recovery:
    """The new journal is ready before the old one moves, so a full disk or a power cut only puts it off."""
    (folder / recovery_markers.RECOVERED).unlink(missing_ok=True)  # it would vouch for a half-made draft
    draft = folder / DRAFT
    backup, spoilt = _latest_sound(folder)
    _copy(backup, draft)
    outcome: recovery_markers.Outcome
    if _carry_over(folder / FILE, draft):
        outcome = "carried_over" if last_event(draft) >= recovery_markers.reached(folder) else "moves_lost"
    else:
        _copy(backup, draft)
        outcome = "restored" if backup else "no_backup"
    recovery = Recovery(
        outcome, next(n for n in count(1) if not (folder / recovery_markers.DAMAGED / str(n)).exists())
    )
    (folder / recovery.aside).mkdir(parents=True)
    for each in spoilt:
        files.put_in_place(each, folder / recovery.aside / each.name)
    with draft.open("rb") as file:
        os.fsync(file)  # before the note says that it is ready
    recovery_markers.write_recovery(folder, recovery)
    return recovery


def _swap(folder: Path, recovery: Recovery) -> None:
    """If this is cut short once the journal has moved, the next start finishes it."""
    aside = folder / recovery.aside
    aside.mkdir(parents=True, exist_ok=True)
    # The journal goes before its log: without the log, it could pass for sound.
    for name in (FILE, LOG, f"{FILE}-shm", ROLLBACK):
        if (folder / name).exists() and not (aside / name).exists():
            files.put_in_place(folder / name, aside / name)
    files.put_in_place(folder / DRAFT, folder / FILE)


def _latest_sound(folder: Path) -> tuple[Path | None, list[Path]]:
    """That backup, and the damaged ones since."""
    spoilt: list[Path] = []
    for backup in backups.listed(folder):
        with suppress(Damage):
            if check(backup, thorough=True):
                return backup, spoilt
        spoilt.append(backup)
    return None, spoilt


def _copy(backup: Path | None, draft: Path) -> None:
    for stale in (draft, draft.with_name(f"{draft.name}-journal")):
        stale.unlink(missing_ok=True)
    if backup:
        shutil.copyfile(backup, draft)
    else:
        with reading(draft), connect(draft, "rwc") as db:
            db.executescript(database.SCHEMA)


def _carry_over(path: Path, draft: Path) -> bool:
    """Add what was played since the backup, if the damage lies elsewhere."""
    if not size_of(path):
        return False
    with reading(draft), connect(draft, "rw") as db:
        try:
            db.execute("ATTACH ? AS damaged", (f"{path.resolve().as_uri()}?mode=ro",))
            db.executescript(CARRY_OVER)
            added = db.execute("SELECT 1 FROM later").fetchone()
        except (sqlite3.Error, UnicodeError) as error:  # the error's text may quote garbled bytes
            if database.error_code(error) == sqlite3.SQLITE_FULL:
                raise  # the moves can still be saved, once there is room
            return False
    try:
        return bool(added) and check(draft, thorough=True)
    except Damage:
        return False
