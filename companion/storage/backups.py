"""Checked copies of the journal."""

import shutil
from contextlib import suppress
from pathlib import Path

from companion import files
from companion.storage.checks import check
from companion.storage.database import FILE, Damage, connect, reading, stored_format
from companion.storage.recovery_markers import suspect

FOLDER = "backups"
KEPT = 3
SPARE_BYTES = 16 * 2**20  # a backup must not take the room that play needs


def listed(folder: Path) -> list[Path]:
    """The latest first. They are numbered, because a Pi's clock jumps."""
    found = [path for path in (folder / FOLDER).glob("*.sqlite") if path.stem.isdecimal()]
    return sorted(found, key=lambda path: int(path.stem), reverse=True)


def back_up(folder: Path) -> None:
    """An old backup goes only once the new one is known to be sound and on disk."""
    path, draft, earlier = folder / FILE, folder / FOLDER / "draft", listed(folder)
    draft.parent.mkdir(exist_ok=True)
    draft.unlink(missing_ok=True)
    if shutil.disk_usage(folder).free < path.stat().st_size + SPARE_BYTES:
        raise OSError("the disk is nearly full")
    try:
        with reading(path), connect(path, "ro") as db, connect(draft, "rwc") as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            db.backup(copy)
        with reading(path), connect(draft, "rw") as copy:
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        if check(draft, thorough=True) is None:
            raise Damage(path, "empty")
        files.put_in_place(draft, draft.with_name(f"{int(earlier[0].stem) + 1 if earlier else 1}.sqlite"))
    except Damage:
        suspect(folder)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    for old in earlier[KEPT - 1 :]:
        # With no checksums, nothing shows that what was migrated is as sound as such a backup.
        if stored_format(old) != 1:
            old.unlink()
