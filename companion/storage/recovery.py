"""Sets a damaged journal aside, and puts the latest sound backup in its place."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion import files
from companion.core import Message
from companion.storage import backups, database, recovery_markers
from companion.storage.checks import check, is_outvoted
from companion.storage.database import FILE, Damage, connect, reading, size_of
from companion.storage.migration import migrate
from companion.storage.recovery_markers import Recovery
from companion.storage.rows import Progress
from companion.storage.salvage import salvage

DRAFT = "restoring"
LOG, ROLLBACK = f"{FILE}-wal", f"{FILE}-journal"
# A larger journal would slow the start, so its thorough check is left to the next backup.
CHECKED_BYTES = 2**20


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
    path, earlier = folder / FILE, backups.listed(folder)
    reached = Progress() if _is_backup(path) else recovery_markers.reached(folder)
    try:
        found = check(path, (folder / recovery_markers.SUSPECT).exists() or size_of(path) <= CHECKED_BYTES)
    except Damage:
        return False
    if found is None:  # an empty journal is a new one, unless something shows that there has been play
        return not (reached.event or earlier or (size_of(folder / LOG) and not size_of(path)))
    return not found.lacks(reached) and not (database.stored_format(path) == 1 and is_outvoted(path, earlier))


def _prepare(folder: Path) -> Recovery:
    """The new journal is ready before the old one moves, so a full disk or a power cut only puts it off."""
    (folder / recovery_markers.RECOVERED).unlink(missing_ok=True)  # it would vouch for a half-made draft
    draft = folder / DRAFT
    backup, spoilt = _latest_sound(folder)
    for stale in (draft, draft.with_name(f"{draft.name}-journal")):
        stale.unlink(missing_ok=True)
    if backup:
        shutil.copyfile(backup, draft)
    with reading(draft), connect(draft, "rwc") as db:
        migrate(db, draft)
        with db:
            outcome = salvage(folder / FILE, db, recovery_markers.reached(folder))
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
            if check(backup, thorough=True) is not None:
                return backup, spoilt
        spoilt.append(backup)
    return None, spoilt
