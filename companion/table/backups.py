"""Checked copies of the journal, made beside the Table so that it never waits for one."""

import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.table.database import FILE, Damage, check, connect, reading
from companion.table.notes import suspect
from companion.table.snapshot import Snapshot
from companion.table.supervisor import Supervised, report
from companion.text import files

FOLDER = "backups"
KEPT = 3
SPARE_BYTES = 16 * 2**20  # a backup must not take the room that play needs
QUIET_SECONDS = 3.0
USUAL_SECONDS = 300.0  # between backups: each writes the whole journal to an SD card
LONGEST_SECONDS = 900.0  # at a table that never pauses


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
        if not check(draft, thorough=True):
            raise Damage(path, "empty")
        files.put_in_place(draft, draft.with_name(f"{int(earlier[0].stem) + 1 if earlier else 1}.sqlite"))
    except Damage:
        suspect(folder)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    for old in earlier[KEPT - 1 :]:
        old.unlink()


def is_due(waited: float, quiet: bool, over: bool) -> bool:
    """A finished game does not wait its turn, because the plug is pulled next."""
    return (quiet and (over or waited >= USUAL_SECONDS)) or waited >= LONGEST_SECONDS


class Backups:
    """Looks at the Table now and then, so that a command has nobody more to wake."""

    def __init__(self, folder: Path, look: Callable[[], Snapshot]) -> None:
        self._folder = folder
        self._look = look
        self._saved: Snapshot | None = None
        self._thread = Supervised("backups", self._run)
        self._thread.start()

    def close(self) -> None:
        self._thread.stop()
        try:
            if (now := self._look()) is not self._saved:
                self._save(now)
        except Exception as error:  # the rest of the app must still close
            report("backups", error)

    def _run(self) -> None:
        seen, saved_at = self._look(), time.monotonic() - USUAL_SECONDS
        while self._thread.sleep(QUIET_SECONDS):
            before, seen = seen, self._look()
            waited = time.monotonic() - saved_at
            if seen.play and seen is not self._saved and is_due(waited, seen is before, seen.play.over):
                self._save(seen)
                saved_at = time.monotonic()

    def _save(self, snapshot: Snapshot) -> None:
        if snapshot.play:
            back_up(self._folder)
        self._saved = snapshot
