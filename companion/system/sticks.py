"""Backs up to a USB stick, and restores from one. packaging/udev.rules mounts it while it is in use."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from companion import files
from companion.background.supervisor import Supervised
from companion.core import Message, Refusal
from companion.storage import backup_file
from companion.table.commands import Announce
from companion.table.table import Table

DEVICES, MOUNTS = "dev/table-companion", "media/table-companion"
FOLDER = "Table Companion"
NAME = re.compile(r"(?P<table>[0-9a-f]{8})-(?P<number>[0-9]{1,9})\.zip")
KEPT = 2  # so that a stick that is pulled out in mid-write still has a whole one
LOOK_SECONDS = 2.0
MOST_LOOKS = 15  # before a stick that has not been mounted is given up

Job = Literal["back_up", "restore"]


class Stick(NamedTuple):
    path: Path
    ours: bool  # it has this table's backups, which is how it says that it is wanted
    has_others: bool  # such as those of this Pi's last SD card


class Sticks(Supervised):
    """The kiosk reads its attributes and calls `ask`, and never waits for a stick."""

    def __init__(self, table: Table, root: Path | None) -> None:
        super().__init__("backups", self._run)
        self.stick: Stick | None = None
        self.job: Job | None = None  # under way
        self.outcome: tuple[Message, bool] | None = None  # of the last job, and whether it worked
        self._table, self._root = table, root
        self._looks = 0  # at devices that have not been mounted
        self._saved: object = None  # the finished games, at the last backup

    def ask(self, job: Job) -> None:
        self.job, self.outcome = job, None
        self.wake()

    def _run(self) -> None:
        while self._root and not self.stopping:
            self.look(self._root)
            self.sleep(LOOK_SECONDS)

    def look(self, root: Path) -> None:
        self._find([root / MOUNTS / device.name for device in sorted((root / DEVICES).glob("*"))])
        job, finished = self.job, [game for game in self._table.snapshot.stored if game.winners]
        if self.stick and self.stick.ours and finished != self._saved:
            self.stick = self._examine(self.stick.path)  # it may have been swapped between two looks
        if (stick := self.stick) and (job or (stick.ours and finished != self._saved)):
            try:
                done = self._restore(stick) if job == "restore" else self._back_up(stick)
                self.outcome = (done, True)
            except Refusal as refusal:
                self.outcome = (
                    Message(f"stick.failed.{job or 'back_up'}", {"fault": refusal.message}),
                    False,
                )
            self._saved = finished  # after a failure too: the next game tries again
        if job:
            self.job = None

    def _find(self, places: list[Path]) -> None:
        if self.stick and self.stick.path in places:
            return
        self.stick, self._saved, self._looks = None, None, self._looks + 1 if places else 0
        if self._looks > MOST_LOOKS:
            return
        if found := [stick for stick in map(self._examine, places) if stick]:
            self.stick, self._looks = max(found, key=lambda stick: (stick.ours, stick.has_others)), 0
        elif self._looks == MOST_LOOKS:
            self.outcome = (Message("stick.unusable"), False)

    def _examine(self, path: Path) -> Stick | None:
        try:
            next(path.iterdir(), None)  # which mounts it
            if path.stat().st_uid != os.getuid():  # only the empty mount point is there
                return None
            tables = {NAME.sub(r"\g<table>", backup.name) for backup in _backups(path)}
        except OSError:
            return None
        ours = self._table_id()
        return Stick(path, ours in tables, bool(tables - {ours}))

    def _table_id(self) -> str:
        path = self._table.folder / "id"
        with suppress(Refusal):
            if NAME.fullmatch(f"{(id := files.read_text(path))}-1.zip"):
                return id
        files.write_text(path, id := secrets.token_hex(4))
        return id

    def _back_up(self, stick: Stick) -> Message:
        """Always to a new file. An old one goes only when that is on the stick."""
        id, play, earlier = self._table_id(), self._table.snapshot.play, _backups(stick.path)
        number = _number(earlier[0]) + 1 if earlier else 1
        files.make_folder(stick.path / FOLDER)
        files.write_bytes(stick.path / FOLDER / f"{id}-{number}.zip", backup_file.pack(self._table.folder))
        self.stick = stick._replace(ours=True)
        for old in [backup for backup in earlier if backup.name.startswith(id)][KEPT - 1 :]:
            with suppress(OSError):
                old.unlink()
        if play and play.under_way:  # it holds this game's secrets
            self._table.do(Announce(Message("stick.copied")))
        return Message("stick.backed_up")

    def _restore(self, stick: Stick) -> Message:
        """From each other table's latest sound backup."""
        done: dict[str, tuple[int, int]] = {}
        fault = Refusal("backup.not_one")
        for backup in _backups(stick.path):
            if (table := NAME.sub(r"\g<table>", backup.name)) not in (*done, self._table_id()):
                try:
                    with backup_file.unpacked(backup) as folder:
                        values = self._table.restore(folder).values
                    done[table] = values["games"], values["files"]
                except Refusal as refusal:
                    fault = refusal
        if not done:
            raise fault
        games, added = map(sum, zip(*done.values(), strict=True))
        return Message("backup.restored", {"games": games, "files": added})


def _backups(stick: Path) -> list[Path]:
    """The latest first. They are numbered, because a Pi's clock jumps."""
    with suppress(OSError):
        return sorted(
            (path for path in (stick / FOLDER).iterdir() if NAME.fullmatch(path.name)), key=_number
        )[::-1]
    return []


def _number(backup: Path) -> int:
    return int(NAME.sub(r"\g<number>", backup.name))
