"""A designer's routes: saving a shipped edition, sending their own, and hearing what became of it."""

import asyncio
import hashlib
from collections import deque
from pathlib import Path

import msgspec
from aiohttp import web

from companion import files
from companion.background.supervisor import report
from companion.core import Refusal
from companion.core.registry import GAMES, title
from companion.phone.downloads import attachment, json_response, language_of
from companion.phone.messages import Overview, Receipt
from companion.phone.protocol import Upload
from companion.phone.requests import keeps_editions
from companion.playtest.inbox import Inbox, Sent
from companion.storage import editions
from companion.table.table import Table
from companion.text import Language, Words, printable

LARGEST = files.MEGABYTES * 2**20
MOST_ARRIVING = 3  # each is held in memory
MOST_EXPECTED = 32
ARRIVAL_SECONDS = 60


class Editions:
    """The caller checks the key."""

    def __init__(self, table: Table, inbox: Inbox) -> None:
        self._table = table
        self._inbox = inbox
        self._arriving = 0
        self._expected: deque[tuple[Upload, str]] = deque(maxlen=MOST_EXPECTED)
        self._checking = asyncio.Lock()  # one at a time, since each takes a process

    def expect(self, upload: Upload, sender: str) -> None:
        """The next such file is this sender's, who then need not post a token in the clear."""
        self._expected.appendleft((upload, sender))

    async def overview(self, sender: str, lang: Language) -> bytes:
        w = Words(lang)
        shipped = [(f"{game}.toml", w.show(title(game))) for game in GAMES]
        sent = [_receipt(each, w) for each in reversed(self._inbox.sent_by(sender))]
        keeps = keeps_editions(self._table.snapshot, sender)
        stored, removed = await asyncio.to_thread(_file_names, self._table.folder) if keeps else ([], [])
        return msgspec.json.encode(Overview(shipped, sent, files.MEGABYTES, stored, removed))

    async def respond(self, request: web.Request, sender: str) -> web.Response:
        lang = language_of(request)
        if request.method == "POST":
            await self._receive(request, sender, Words(lang))
        return json_response(await self.overview(sender, lang))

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
            name, data = request.query.get("name") or "edition.toml", await _body(request, w)
            await self._check(sender or self._sender_of(name, data), name, data, w)
        finally:
            self._arriving -= 1

    def _sender_of(self, name: str, data: bytes) -> str:
        arrived = Upload(name, hashlib.sha512(data).digest())
        for upload, sender in self._expected:
            if upload == arrived:
                self._expected.remove((upload, sender))
                return sender
        return ""

    async def _check(self, sender: str, name: str, data: bytes, w: Words) -> None:
        try:
            async with self._checking:
                await asyncio.to_thread(self._inbox.send, sender, name, data)
            self._table.notify()  # the seated phones may have to answer it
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


def _file_names(folder: Path) -> tuple[list[str], list[str]]:
    stored, removed = editions.files_in(folder), editions.removed_in(folder)
    return [printable(path.name) for path in stored], [printable(path.name) for path in removed]


def _receipt(sent: Sent, w: Words) -> Receipt:
    checked = sent.checked
    return Receipt(
        sent.id,
        w("sent.title", name=checked.name, file=sent.file),
        sent.status,
        w.say(sent.answer),
        w.say(checked.summary),
        [w.say(change) for change in checked.changes],
    )
