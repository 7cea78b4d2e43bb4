"""A designer's routes: saving a shipped edition, sending their own, and hearing what became of it."""

import asyncio

import msgspec
from aiohttp import web
from msgspec import Struct

from companion import files
from companion.background.supervisor import report
from companion.core import Refusal
from companion.core.registry import GAMES, title
from companion.phone.downloads import attachment, language_of
from companion.phone.polling import UNCACHED
from companion.playtest.inbox import Inbox, Sent
from companion.storage import editions
from companion.text import Words

LARGEST = files.MEGABYTES * 2**20
MOST_ARRIVING = 3  # each is held in memory
ARRIVAL_SECONDS = 60


class Receipt(Struct):
    title: str
    status: str
    answer: str
    summary: str
    changes: list[str]


class Overview(Struct):
    shipped: list[tuple[str, str]]  # each one's file and game
    sent: list[Receipt]  # the latest first
    megabytes: int = files.MEGABYTES


class Editions:
    """The caller checks the key."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._arriving = 0
        self._checking = asyncio.Lock()  # one at a time, since each takes a process

    async def respond(self, request: web.Request, sender: str) -> web.Response:
        w = Words(language_of(request))
        if request.method == "POST":
            await self._receive(request, sender, w)
        shipped = [(f"{game}.toml", w.show(title(game))) for game in GAMES]
        sent = [_receipt(each, w) for each in reversed(self._inbox.sent_by(sender))]
        body = msgspec.json.encode(Overview(shipped, sent))
        return web.Response(body=body, content_type="application/json", headers=UNCACHED)

    async def shipped(self, request: web.Request) -> web.Response:
        if (game := request.match_info["game"]) not in GAMES:
            raise web.HTTPNotFound
        text = await asyncio.to_thread(editions.source, game, language_of(request))
        return attachment(f"{game}.toml", text.encode())

    async def _receive(self, request: web.Request, sender: str, w: Words) -> None:
        if self._arriving >= MOST_ARRIVING:
            raise web.HTTPServiceUnavailable(text=w("sent.refuse.busy"))
        self._arriving += 1
        try:
            await self._check(sender, request.query.get("name") or "edition.toml", await _body(request, w), w)
        finally:
            self._arriving -= 1

    async def _check(self, sender: str, name: str, data: bytes, w: Words) -> None:
        try:
            async with self._checking:
                await asyncio.to_thread(self._inbox.send, sender, name, data)
        except Refusal as refusal:
            raise web.HTTPConflict(text=w.say(refusal.message)) from None
        except Exception as error:
            report("phones", error)
            raise web.HTTPInternalServerError(text=w("sent.refuse.failed")) from None


async def _body(request: web.Request, w: Words) -> bytes:
    """No more is read than it takes to know that there is too much."""
    if (request.content_length or 0) <= LARGEST:
        try:
            async with asyncio.timeout(ARRIVAL_SECONDS):
                await request.content.readexactly(LARGEST + 1)
        except asyncio.IncompleteReadError as whole:
            return whole.partial
        except TimeoutError:
            raise web.HTTPRequestTimeout(text=w("sent.refuse.slow")) from None
    too_big = w("file.too_big", limit=files.MEGABYTES)
    raise web.HTTPRequestEntityTooLarge(LARGEST, LARGEST + 1, text=too_big)


def _receipt(sent: Sent, w: Words) -> Receipt:
    checked = sent.checked
    return Receipt(
        w("sent.title", name=checked.name, file=sent.file),
        sent.status,
        w.say(sent.answer),
        w.say(checked.summary),
        [w.say(change) for change in checked.changes],
    )
