"""Small files beside the journal, in which one run tells the next what the journal itself cannot."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from companion import files
from companion.core import Message
from companion.storage.rows import Progress

SUSPECT = "suspect"
REACHED = "reached"
RECOVERED = "mended"
DAMAGED = "damaged"  # the folder for what is set aside

Outcome = Literal["carried_over", "edits_lost", "moves_lost", "restored", "no_backup"]


class Recovery(msgspec.Struct, frozen=True):
    """How a damaged journal was replaced. It is told at each start, until play goes on."""

    outcome: Outcome
    number: int

    @property
    def aside(self) -> str:
        return f"{DAMAGED}/{self.number}"

    @property
    def notice(self) -> Message:
        return Message(f"storage.{self.outcome}", {"aside": self.aside})


def suspect(folder: Path) -> None:
    """Ask the next start for a thorough check."""
    with suppress(OSError):
        (folder / SUSPECT).touch()


def note_reached(folder: Path, progress: Progress) -> None:
    """After each commit, because SQLite drops the end of a damaged log without a word.

    It is not synced, since a number that lags raises no false alarm.
    """
    flags = os.O_WRONLY | os.O_CREAT
    with suppress(OSError), os.fdopen(os.open(folder / REACHED, flags, 0o666), "wb") as file:
        file.write(b"%20d %20d" % progress)  # in place, so that a full disk cannot empty it


def reached(folder: Path) -> Progress:
    """Beside format 1, the file has only the first number."""
    try:
        return Progress(*map(int, (folder / REACHED).read_bytes().split()[:2]))
    except (OSError, ValueError):
        return Progress()


def forget_recovery(folder: Path) -> None:
    with suppress(OSError):
        (folder / RECOVERED).unlink()


def write_recovery(folder: Path, recovery: Recovery) -> None:
    draft = folder / f"{RECOVERED}.new"
    draft.write_bytes(msgspec.json.encode(recovery))
    files.put_in_place(draft, folder / RECOVERED)


def read_recovery(folder: Path) -> Recovery | None:
    try:
        return msgspec.json.decode((folder / RECOVERED).read_bytes(), type=Recovery)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return None
