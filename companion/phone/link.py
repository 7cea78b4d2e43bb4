"""One phone's link. Each has its own sender, so one that stops reading delays nobody."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode
from msgspec.json import encode

from companion.background.supervisor import report
from companion.core import Message, Refusal
from companion.phone import messages, protocol
from companion.phone.channel import Channel
from companion.phone.orders import SOURCE, command_for
from companion.phone.state import charts_for, guide_for, ledger_for, state_for, story_for
from companion.table.commands import CheckRequests
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.text import Words

KEY_RENEWED = 4001
SAME = b'{"type":"same"}'  # stands for the state that the phone has fetched already


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 4096
    rate: float = 20  # messages a second from one phone; it is read more slowly beyond that
    burst: int = 40
    phones: int = 32  # a seated phone gets in beyond that
    sockets: int = 384  # of any kind: a browser holds about seven, and `select` stops at 1,024 files
    silent_seconds: float = 30  # a phone pings more often than this, so a quiet socket is dead


class Links(Protocol):
    """All the links, as one of them needs them."""

    def admit(self, link: "Link", token: str) -> bool: ...


@dataclass(frozen=True)
class Shared:
    table: Table
    limits: Limits
    links: Links


class Link:
    def __init__(self, channel: Channel, key: str, shared: Shared) -> None:
        self.heard_at = time.monotonic()
        self.token: str | None = None  # once it is admitted
        self._channel = channel
        self._transport = channel.transport
        self._key = key
        self._shared = shared
        self._table = shared.table
        self._hello: protocol.Hello | None = None
        self._wake = asyncio.Event()
        self._shown: Snapshot | None = None
        self._sent = b""
        self._allowance = float(shared.limits.burst)

    @property
    def seated(self) -> bool:
        return self.token is not None and self._table.snapshot.seating.seat_of(self.token) is not None

    def abort(self) -> None:
        self._transport.abort()

    def wake(self) -> None:
        if self._table.snapshot is not self._shown:
            self._wake.set()

    async def run(self) -> None:
        sender = asyncio.create_task(self._follow())
        try:
            while (message := await self._channel.receive()) is not None:
                await self._keep_to_rate()
                await self._receive(message)
        except Exception as error:
            self._fail(error)
        finally:
            sender.cancel()
            await asyncio.wait([sender])

    def _fail(self, error: Exception) -> None:
        """After a bug, this phone reconnects: left open, it would show an old state as live."""
        if not isinstance(error, ConnectionError):
            report("phones", error)
            self.abort()

    async def _follow(self) -> None:
        try:
            while True:
                await self._wake.wait()
                self._wake.clear()
                await self._send_state()
        except Exception as error:
            self._fail(error)

    async def _send_state(self, seen: str | None = None) -> None:
        """Only ever the latest state, and only if it differs: silence must give nothing away either."""
        snapshot = self._table.snapshot
        if snapshot.seating.key != self._key:
            await self._channel.close(KEY_RENEWED)
        elif self._hello and snapshot is not self._shown:
            self._shown = snapshot
            state = state_for(snapshot, self._hello.token, self._hello.lang)
            if state != self._sent:
                self._sent = state
                await self._channel.send(SAME if seen and seen == protocol.etag(state) else state)

    async def _keep_to_rate(self) -> None:
        now, limits = time.monotonic(), self._shared.limits
        self._allowance = min(limits.burst, self._allowance + (now - self.heard_at) * limits.rate) - 1
        self.heard_at = now
        if self._allowance < 0:
            await asyncio.sleep(-self._allowance / limits.rate)

    async def _receive(self, data: str | bytes) -> None:
        try:
            request = protocol.DECODER.decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            await self._channel.close(WSCloseCode.INVALID_TEXT, ascii(str(error)).encode()[:120])
            return
        if self._table.snapshot.seating.key != self._key:
            await self._channel.close(KEY_RENEWED)
        elif isinstance(request, protocol.Hello):
            await self._greet(request)
        elif not (hello := self._hello):
            await self._channel.close(WSCloseCode.POLICY_VIOLATION, b"say hello first")
        elif isinstance(request, protocol.Order):
            await self._obey(request, hello)
        elif isinstance(request, protocol.Ledger):
            await self._answer(lambda: ledger_for(self._table.snapshot, hello.token, hello.lang))
        elif isinstance(request, protocol.Story):
            await self._answer(lambda: story_for(self._table.snapshot, hello.token, hello.lang))
        elif isinstance(request, protocol.Guide):
            await self._answer(lambda: guide_for(self._table.snapshot, hello.lang))
        elif isinstance(request, protocol.Charts):
            await self._answer(lambda: charts_for(self._table.snapshot))
        else:
            await self._check_requests()
            await self._send_state()  # so that a pong means "you are up to date"
            await self._channel.send(encode(messages.Pong()))

    async def _greet(self, hello: protocol.Hello) -> None:
        if hello.token == self.token or self._shared.links.admit(self, hello.token):
            self._hello, self._shown = hello, None
            self._table.clock.hear(hello.now // 1000, hello.zone)
            await self._send_state(hello.seen)
        else:
            await self._channel.close(WSCloseCode.TRY_AGAIN_LATER, b"the table is full")

    async def _check_requests(self) -> None:
        """With no kiosk, a request for a seat is granted once the phones that could answer have gone."""
        table = self._table
        if table.snapshot.headless and table.snapshot.seating.asking:
            with suppress(Refusal):
                await asyncio.wrap_future(table.submit(CheckRequests(source=SOURCE)))

    async def _answer(self, build: Callable[[], bytes]) -> None:
        await self._channel.send(await asyncio.to_thread(build))

    async def _obey(self, order: protocol.Order, hello: protocol.Hello) -> None:
        """This phone's next message is not read until it returns, so its orders keep their order."""
        table, why = self._table, None
        try:
            await asyncio.wrap_future(table.submit(command_for(order, hello.token, table.snapshot)))
        except Refusal as refusal:
            why = refusal.message
        except Exception as bug:  # with no reply, the phone would send the order again for ever
            report("phones", bug)
            why = Message("fault.order")
        await self._send_state()
        play = table.snapshot.play
        error = Words(hello.lang, play.setup.players if play else ()).say(why) if why else None
        await self._channel.send(encode(messages.Reply(order.id, error)))
