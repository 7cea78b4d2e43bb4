"""Lets in a TV that cannot scan the QR code. It shows a number, and is told the key once someone allows it.

Anyone on the network can ask, so asking is bounded, and an answer says nothing of the table until Allow.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.play.events import PHONE
from companion.table.commands import AskToShow
from companion.table.table import Table

MOST_WAITING = 3
MOST_TRIES = 3  # that one address may make within `MEMORY_SECONDS`
MOST_REMEMBERED = 30
SILENT_SECONDS = 10  # the page asks every second
WAIT_SECONDS = 300
MEMORY_SECONDS = 600


class Knock(Struct, frozen=True):
    token: Annotated[str, Meta(min_length=22, max_length=128)]


class Answer(Struct, frozen=True, omit_defaults=True):
    status: Literal["waiting", "allowed", "refused", "expired", "busy"]
    number: str | None = None
    key: str | None = None


@dataclass
class Asker:
    address: str
    number: str
    asked_at: float
    heard_at: float
    outcome: Literal["refused", "expired"] | None = None


class Admission:
    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._clock = table, clock
        self._askers: dict[str, Asker] = {}  # by token
        self._lock = asyncio.Lock()  # a request is in the snapshot before anyone looks for it there

    async def answer(self, token: str, address: str) -> Answer:
        async with self._lock:
            await self._review()
            if not (asker := self._askers.get(token) or await self._ask(token, address)):
                return Answer("busy")
            if asker.outcome:
                return Answer(asker.outcome)
            asker.heard_at, snapshot = self._clock(), self._table.snapshot
            if snapshot.screens.get(asker.number):
                return Answer("allowed", key=snapshot.seating.key)
            return Answer("waiting", asker.number)

    async def review(self) -> None:
        async with self._lock:
            await self._review()

    async def _ask(self, token: str, address: str) -> Asker | None:
        askers = self._askers.values()
        if (
            sum(allowed is None for allowed in self._table.snapshot.screens.values()) >= MOST_WAITING
            or sum(each.address == address for each in askers) >= MOST_TRIES
            or len(askers) >= MOST_REMEMBERED
        ):
            return None
        taken = {each.number for each in askers}
        while (number := str(1000 + secrets.randbelow(9000))) in taken:
            pass
        await self._tell(number, asking=True)
        asker = self._askers[token] = Asker(address, number, self._clock(), self._clock())
        return asker

    async def _review(self) -> None:
        """A request goes once it is refused, or its screen has gone or waited too long."""
        now, screens = self._clock(), self._table.snapshot.screens
        for token, asker in list(self._askers.items()):
            late = now - asker.heard_at > SILENT_SECONDS or now - asker.asked_at > WAIT_SECONDS
            if screens.get(asker.number) is False:
                asker.outcome = "refused"
            elif not asker.outcome and (late or asker.number not in screens):
                asker.outcome = "expired"
            if now - asker.asked_at > MEMORY_SECONDS:
                del self._askers[token]
        for number in screens.keys() - {each.number for each in self._askers.values() if not each.outcome}:
            await self._tell(number, asking=False)

    async def _tell(self, number: str, asking: bool) -> None:
        await asyncio.wrap_future(self._table.submit(AskToShow(number, asking, source=PHONE)))
