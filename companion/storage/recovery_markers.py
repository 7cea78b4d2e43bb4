"""Small files beside the journal, in which one run tells the next what the journal itself cannot."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from companion import files
from companion.core import Message

SUSPECT = "suspect"
REACHED = "reached"
RECOVERED = "mended"
DAMAGED = "damaged"  # the folder for what is set aside

Outcome = Literal["carried_over", "moves_lost", "restored", "no_backup"]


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


@contextmanager
def marker(folder: Path, after_recovery: bool) -> Iterator[Callable[[int], None]]:
    """Notes the last event committed: SQLite drops the end of a damaged log without a word.

    It is not synced, since a number that lags raises no false alarm.
    """
    file: int | None = None

    def mark(seq: int) -> None:
        nonlocal file
        with suppress(OSError):
            if file is None:
                if after_recovery:
                    (folder / RECOVERED).unlink(missing_ok=True)
                file = os.open(folder / REACHED, os.O_WRONLY | os.O_CREAT, 0o666)
            os.pwrite(file, b"%20d" % seq, 0)  # in place, so that a full disk cannot empty it

    try:
        yield mark
    finally:
        if file is not None:
            os.close(file)


def reached(folder: Path) -> int:
    try:
        return int((folder / REACHED).read_bytes())
    except (OSError, ValueError):
        return 0


def write_recovery(folder: Path, recovery: Recovery) -> None:
    draft = folder / f"{RECOVERED}.new"
    draft.write_bytes(msgspec.json.encode(recovery))
    files.put_in_place(draft, folder / RECOVERED)


def read_recovery(folder: Path) -> Recovery | None:
    try:
        return msgspec.json.decode((folder / RECOVERED).read_bytes(), type=Recovery)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return None
