"""A phone's link over plain HTTP requests, for a browser whose WebSocket does not open."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from msgspec import Raw
from msgspec.json import encode

from companion.phone.downloads import UNCACHED, json_response
from companion.phone.link import Link, Shared
from companion.phone.roster import Roster
from companion.phone.sockets import Sockets

BACKLOG_BYTES = 2**16  # as much as aiohttp lets a WebSocket fall behind
CLOSE_SECONDS = 1


class PolledChannel:
    """Holds each side's messages until the other takes them. It is its own `Transport`."""

    def __init__(self) -> None:
        self.transport = self
        self._incoming: bytes | None = None
        self._outgoing: list[bytes] = []
        self._polls = 0
        self._closed = False
        self._changed = asyncio.Event()

    async def receive(self) -> bytes | None:
        await self._until(lambda: self._incoming is not None)
        message, self._incoming = self._incoming, None
        self._tell()
        return None if self._closed else message

    async def send(self, message: bytes) -> None:
        if self._closed:
            raise ConnectionResetError
        self._outgoing.append(message)
        self._tell()
        await self._until(lambda: self.get_write_buffer_size() <= BACKLOG_BYTES)

    async def close(self, code: int, reason: bytes = b"") -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self.send(encode({"type": "close", "code": code}))
                await self._until(lambda: not self._outgoing)
        self.abort()

    def abort(self) -> None:
        self._closed = True
        self._outgoing.clear()
        self._tell()

    def is_closing(self) -> bool:
        return self._closed

    def get_write_buffer_size(self) -> int:
        return sum(map(len, self._outgoing))

    async def post(self, message: bytes) -> None:
        """Waits while the last message is unread, so a phone that sends too fast is slowed."""
        await self._until(lambda: self._incoming is None)
        self._incoming = message
        self._tell()

    async def poll(self, number: str, seconds: float) -> list[bytes]:
        """Polls are numbered: a browser repeats one whose answer was lost, and would miss its messages."""
        if number != str(self._polls):
            self.abort()
        self._polls += 1
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._until(lambda: bool(self._outgoing))
        if self._closed:
            raise web.HTTPGone(headers=UNCACHED)
        messages, self._outgoing = self._outgoing, []
        self._tell()
        return messages

    def _tell(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not (self._closed or condition()):
            await self._changed.wait()


class Polling:
    """The open links. Each counts as a socket, so it has a WebSocket's limits. The caller checks the key."""

    def __init__(self, shared: Shared, roster: Roster, sockets: Sockets) -> None:
        self._shared, self._roster, self._sockets = shared, roster, sockets
        self._open: dict[str, tuple[PolledChannel, Link]] = {}
        self._tasks: set[asyncio.Task[None]] = set()  # the loop holds them only weakly

    def open(self, key: str) -> web.Response:
        id, channel = secrets.token_urlsafe(16), PolledChannel()
        link = Link(channel, key, self._shared)
        self._open[id] = channel, link
        self._sockets.add(channel, channel).link = link
        task = asyncio.create_task(self._run(id, link))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)
        return web.json_response({"id": id}, headers=UNCACHED)

    async def _run(self, id: str, link: Link) -> None:
        try:
            with self._roster.holding(link):
                await link.run()
        finally:
            link.abort()
            del self._open[id]

    async def respond(self, request: web.Request) -> web.Response:
        if not (found := self._open.get(request.match_info["id"])):
            raise web.HTTPGone(headers=UNCACHED)
        channel, self._sockets.use_of(request).link = found
        if request.method == "GET":
            seconds = self._shared.limits.silent_seconds / 3
            messages = await channel.poll(request.query.get("n", ""), seconds)
            return json_response(encode([Raw(message) for message in messages]))
        if request.method == "POST":
            await channel.post(await request.read())
        else:
            channel.abort()
        return web.Response(status=204)
