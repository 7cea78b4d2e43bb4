"""What the camera needs of the roll router. companion/dice/router.py documents each of these."""

from typing import Protocol

from companion.core import Die, Message
from companion.table.snapshot import Snapshot
from companion.table.table import Table


class RollRouter(Protocol):
    table: Table
    notice: Message | None
    trying: bool

    def roll(self, source: str, face: int, seen: Snapshot, die: Die) -> int | None: ...
    def report(
        self, source: str, state: Message | None, advice: Message | None = None, detail: Message | None = None
    ) -> None: ...
