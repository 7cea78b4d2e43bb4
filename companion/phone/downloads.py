"""What a phone can save: a finished game's record and ledger, past games, and the print-and-play kit."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Protocol

from aiohttp import web

from companion.background.supervisor import report
from companion.core import Refusal, Setup
from companion.core.registry import GAMES
from companion.phone.exports import export, export_past
from companion.play.play import Play
from companion.playtest.inbox import Inbox
from companion.text import Language, Words

KIT_CHOICES = ("sides", "ink", "back_offset", "since", "what")
FILES = ("record.json", "ledger.csv", "kit.pdf")
PAST_FILES = re.compile(r"results\.csv|games\.zip|\w+-\d+\.json", re.ASCII)
TYPES = {"csv": "text/csv"} | {kind: f"application/{kind}" for kind in ("json", "pdf", "toml", "zip")}
UNCACHED = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
KEPT = 8  # files: enough for each in every language and on every paper


class MakeKit(Protocol):
    def __call__(self, setup: Setup, lang: Language, paper: str, **choices: str) -> bytes:
        """It may take seconds. It refuses a choice that it does not know."""


class Downloads:
    def __init__(self, folder: Path, make_kit: MakeKit | None, inbox: Inbox) -> None:
        self._inbox = inbox
        self._folder = folder
        self._make_kit = make_kit
        self._making = asyncio.Lock()
        self._made: dict[object, bytes] = {}  # the oldest first

    async def respond(self, request: web.Request, play: Play | None) -> web.Response:
        name, lang = request.match_info["name"], language_of(request)
        if name not in FILES:
            raise web.HTTPNotFound
        if name == "kit.pdf":
            return await self._kit(request, play, lang)
        with _explaining(lang):
            if not play:
                raise Refusal("table.no_game")
            if not play.over:  # until then, they would give away bids and hidden holdings
                raise Refusal("phone.refuse.not_over")
            make = partial(export, self._folder, play.id, name, lang)
            body = await self._once((name, play.id, lang, play.revision), make)
        return attachment(f"{play.setup.game}-{play.id}-{name}", body)

    async def _kit(self, request: web.Request, play: Play | None, lang: Language) -> web.Response:
        if not self._make_kit:
            raise web.HTTPNotFound
        paper = "letter" if request.query.get("paper") == "letter" else "a4"
        choices = {key: request.query[key] for key in KIT_CHOICES if key in request.query}
        with _explaining(lang):
            source, setup = self._to_print(request.query.get("sent"), play)
            make = partial(self._make_kit, setup, lang, paper, **choices)
            body = await self._once(("kit", source, lang, paper, *choices.items()), make)
        return attachment(f"{setup.game}-{source}-kit.pdf", body)

    def _to_print(self, sent_id: str | None, play: Play | None) -> tuple[str, Setup]:
        """An edition that was sent, or else the one on the table, and what tells it from any other."""
        if sent_id is None:
            if not play:
                raise Refusal("table.no_game")
            return str(play.id), play.setup
        if not (sent := self._inbox.find(sent_id)):
            raise Refusal("sent.refuse.gone")
        game = GAMES[sent.checked.game]
        return sent.id, Setup(game.name, (), game.options(), sent.checked.edition)

    async def respond_with_past(self, request: web.Request) -> web.Response:
        """These are not kept, since any review or finished game changes them."""
        name, lang = request.match_info["name"], language_of(request)
        if not PAST_FILES.fullmatch(name):
            raise web.HTTPNotFound
        with _explaining(lang):
            async with self._making:
                return attachment(name, await asyncio.to_thread(export_past, self._folder, name, lang))

    async def _once(self, key: object, make: Callable[[], bytes]) -> bytes:
        """A whole table asks for the same files. One is made at a time, since each takes a process."""
        if key not in self._made:
            async with self._making:
                if key not in self._made:
                    self._made[key] = await asyncio.to_thread(make)
                    if len(self._made) > KEPT:
                        del self._made[next(iter(self._made))]
        return self._made[key]


def language_of(request: web.Request) -> Language:
    return "ja" if request.query.get("lang") == "ja" else "en"


@contextmanager
def _explaining(lang: Language) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise web.HTTPConflict(text=Words(lang).say(refusal.message)) from None
    except Exception as error:
        report("download", error)
        raise web.HTTPInternalServerError(text=Words(lang)("fault.download")) from None


def json_response(body: bytes) -> web.Response:
    return web.Response(body=body, content_type="application/json", headers=UNCACHED)


def attachment(name: str, body: bytes) -> web.Response:
    headers = {**UNCACHED, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, content_type=TYPES[name.rpartition(".")[2]], headers=headers)
