"""Decides when to back the journal up, beside the Table so that it never waits for that."""

import time
from collections.abc import Callable
from pathlib import Path

from companion.background.supervisor import Supervised, report
from companion.storage.backups import back_up
from companion.table.snapshot import Snapshot

QUIET_SECONDS = 3.0
USUAL_SECONDS = 300.0  # between backups: each writes the whole journal to an SD card
LONGEST_SECONDS = 900.0  # at a table that never pauses


def is_due(waited: float, quiet: bool, urgent: bool) -> bool:
    """At the first pause if it is urgent."""
    return (quiet and (urgent or waited >= USUAL_SECONDS)) or waited >= LONGEST_SECONDS


class BackupTimer:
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
            if (
                seen.play
                and seen is not self._saved
                and is_due(waited, seen is before, self._is_urgent(seen))
            ):
                self._save(seen)
                saved_at = time.monotonic()

    def _is_urgent(self, now: Snapshot) -> bool:
        """The plug is pulled after a game, and no table could show a lost rating or deletion."""
        games = {each.id: each.reviews for each in now.stored}
        earlier = self._saved.stored if self._saved else ()
        return bool(now.play and now.play.over) or any(games.get(each.id) != each.reviews for each in earlier)

    def _save(self, snapshot: Snapshot) -> None:
        if snapshot.play:
            back_up(self._folder)
        self._saved = snapshot
