"""Serves phones from its own thread: on the kiosk's loop, it would wait for drawing."""

import asyncio
import hmac
import logging
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from functools import partial

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from companion.analysis.service import Analyses
from companion.background.supervisor import Supervised, report
from companion.background.wakeup import WakeupPipe
from companion.core import Refusal
from companion.phone import analysis, page, protocol
from companion.phone.big_screen.admission import Admission, Knock
from companion.phone.big_screen.media import Media, Sources
from companion.phone.big_screen.show import Show
from companion.phone.channel import WebSocketChannel
from companion.phone.downloads import Downloads, MakeKit, json_response, language_of
from companion.phone.editions import Editions
from companion.phone.link import ENCRYPTED_ONLY, UNREADABLE, Limits, Link, Shared
from companion.phone.past_games import past_games_for
from companion.phone.pictures import Pictures
from companion.phone.polling import Polling
from companion.phone.roster import Roster
from companion.phone.sockets import ConnectionGate, Sockets
from companion.phone.state import state_for
from companion.play.events import PHONE
from companion.playtest.inbox import Inbox
from companion.table.commands import CheckRequests
from companion.table.table import Table

START_SECONDS = 30
CHECK_SECONDS = 1.0
KNOCK_SECONDS = 5
BACKLOG = 256  # a whole table may load the page at once
FULL = "The table has all the phones that it can take."


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A malformed request or a vanished phone is not worth a traceback on the host's terminal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


logging.getLogger("aiohttp.server").addFilter(_is_our_fault)


def _token_of(request: web.Request) -> str:
    """A script's. The page sends its token only over its encrypted link."""
    token = request.headers.get("X-Token", "")
    if len(token) > protocol.LONGEST_PLAIN_TOKEN:
        raise web.HTTPBadRequest(text=ENCRYPTED_ONLY)
    return token


def _check_origin(request: web.Request) -> None:
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.host:
        raise web.HTTPForbidden(text="This page is not the table's own.")


class Server:
    def __init__(
        self,
        table: Table,
        limits: Limits,
        make_kit: MakeKit | None,
        inbox: Inbox | None,
        analyses: Analyses,
        sources: Sources,
    ) -> None:
        self._table = table
        self._limits = limits
        self._inbox = inbox or Inbox(table.folder, has_kiosk=not table.snapshot.headless)
        self._downloads = Downloads(table.folder, make_kit, self._inbox)
        self._editions = Editions(table, self._inbox)
        self._pictures = Pictures()
        self._analyses = analyses
        self._sockets = Sockets(limits.sockets)
        self._roster = Roster(table, limits.phones)
        self._media = Media(sources)
        self._admission = Admission(table)
        self._shared = Shared(
            table, limits, self._roster, self._editions, self._inbox, Show(table.snapshot.play), analyses
        )
        self._polling = Polling(self._shared, self._roster, self._sockets)

    async def run(self, listener: socket.socket, ready: threading.Event, stop: WakeupPipe) -> None:
        """Until `stop` rings. However it ends, the listener stays open for the next run."""
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()
        async with AsyncExitStack() as stack:
            runner = web.AppRunner(self._app(), access_log=None, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            stack.callback(self._sockets.drop_silent, 0)
            wakeup = stack.enter_context(self._table.wakeup())
            loop.add_reader(wakeup, self._woken, wakeup)
            stack.callback(loop.remove_reader, wakeup)
            loop.add_reader(stop, stopped.set)
            stack.callback(loop.remove_reader, stop)
            assert runner.server
            door = partial(ConnectionGate, runner.server, self._sockets)
            ours = stack.enter_context(listener.dup())
            stack.callback((await loop.create_server(door, sock=ours, backlog=BACKLOG)).close)
            ready.set()
            while not stopped.is_set():
                self._sockets.drop_silent(self._limits.silent_seconds)
                await self._check_requests()
                with suppress(TimeoutError):
                    await asyncio.wait_for(
                        stopped.wait(), min(CHECK_SECONDS, self._limits.silent_seconds / 6)
                    )

    async def _check_requests(self) -> None:
        """A request goes when its asker has, and may be granted once those who could answer have gone."""
        snapshot = self._table.snapshot
        with suppress(Refusal):
            await self._admission.review()
        if snapshot.seating.asking or snapshot.proposal:
            with suppress(Refusal):
                await asyncio.wrap_future(self._table.submit(CheckRequests(source=PHONE)))

    def _app(self) -> web.Application:
        app = web.Application(client_max_size=self._limits.message_bytes, middlewares=[self._attend])
        app.on_response_prepare.append(page.remove_date)
        app.add_routes(
            [
                web.get("/table", self._phone),
                web.post("/polls", self._open_polling),
                *(web.route(method, "/polls/{id}", self._poll) for method in ("GET", "POST", "DELETE")),
                web.get("/key", self._key),
                web.get("/state", self._state),
                web.get("/awake.mp4", self._video),
                web.get("/files/{name}", self._download),
                web.get("/analysis", self._analysis),
                web.get("/analysis/{at:[0-9]{1,6}}", self._analysis),
                web.get("/past", self._past_games),
                web.get("/past/{name}", self._past_download),
                *(web.route(method, "/editions", self._sent_editions) for method in ("GET", "POST")),
                web.get("/editions/{game}.toml", self._shipped_edition),
                web.get("/art/{art}/{id}.svg", self._picture),
                web.get("/join.svg", self._join_code),
                web.get(r"/tunes/{cue}/{steps:\d}.wav", self._tune),
                web.get("/{name:tv|TV}", self._tv),
                web.post("/tv", self._knock),
                # A browser remembers a module that failed to load, so each attempt has its own address.
                web.get(r"/games/{game}/{attempt:\d+}/{name:(?:table/)?[^/]+}", self._file),
                web.get("/{name:(?:table/)?[^/]*}", self._file),
            ]
        )
        return app

    def _woken(self, wakeup: WakeupPipe) -> None:
        wakeup.clear()
        self._shared.show.follow(self._table.snapshot.play, self._table.waiting_moments)
        self._roster.wake()

    @web.middleware
    async def _attend(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            with self._sockets.answering(request):
                return await handler(request)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            report("phones", error)
            raise web.HTTPInternalServerError from None

    async def _file(self, request: web.Request) -> web.Response:
        file = page.find(request.match_info.get("game"), request.match_info["name"] or "index.html")
        if not file:
            raise web.HTTPNotFound
        return page.respond(request, file)

    async def _video(self, _: web.Request) -> web.FileResponse:
        return page.video()

    async def _tv(self, request: web.Request) -> web.Response:
        file = page.find(None, "index.html")
        assert file
        return page.respond(request, file)

    async def _knock(self, request: web.Request) -> web.Response:
        _check_origin(request)
        try:
            async with asyncio.timeout(KNOCK_SECONDS):
                knock = msgspec.json.decode(await request.read(), type=Knock)
        except TimeoutError:
            raise web.HTTPRequestTimeout from None
        except UNREADABLE as error:
            raise web.HTTPBadRequest(text=ascii(str(error))) from None
        answer = await self._admission.answer(knock.token, request.remote or "")
        return json_response(msgspec.json.encode(answer))

    async def _join_code(self, request: web.Request) -> web.Response:
        return self._media.code(request, self._check(request))

    async def _tune(self, request: web.Request) -> web.Response:
        self._check(request)
        return await self._media.tune(request)

    def _check(self, request: web.Request) -> str:
        _check_origin(request)
        key = self._table.snapshot.seating.key
        if not hmac.compare_digest(request.query.get("k", "").encode(errors="replace"), key.encode()):
            raise web.HTTPForbidden(text="Scan the QR code on the table.")
        return key

    def _check_room(self, request: web.Request) -> None:
        self._check(request)
        if not self._roster.has_room_for(_token_of(request)):
            raise web.HTTPServiceUnavailable(text=FULL)

    def _check_new_link(self, request: web.Request) -> str:
        key = self._check(request)
        if not self._roster.may_connect():
            raise web.HTTPServiceUnavailable(text=FULL)
        return key

    async def _key(self, request: web.Request) -> web.Response:
        """A browser is not told why a WebSocket failed, so the page asks here whether its key is good."""
        self._check_room(request)
        return web.Response(status=204, headers={"Cache-Control": "no-store"})

    async def _state(self, request: web.Request) -> web.Response:
        self._check_room(request)
        asked = {"token": _token_of(request), "lang": request.query.get("lang", "en")}
        try:
            hello = msgspec.convert(asked, protocol.Hello)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise web.HTTPBadRequest(text=ascii(str(error))) from None
        state = state_for(self._table.snapshot, hello.token, hello.lang, self._inbox.waiting)
        response = json_response(state)
        response.headers["ETag"] = protocol.etag(state)
        response.enable_compression()
        return response

    async def _download(self, request: web.Request) -> web.Response:
        self._check(request)
        return await self._downloads.respond(request, self._table.snapshot.play)

    async def _past_games(self, request: web.Request) -> web.Response:
        self._check(request)
        token, pages = _token_of(request), request.query.get("pages", "1")
        if not re.fullmatch("[0-9]{1,4}", pages):
            raise web.HTTPBadRequest(text="pages must be a whole number below 10000.")
        build = partial(past_games_for, self._table.snapshot, token, language_of(request), int(pages))
        return json_response(await asyncio.to_thread(build))

    async def _analysis(self, request: web.Request) -> web.Response:
        self._check(request)
        return analysis.respond(request, self._table.snapshot, self._analyses)

    async def _past_download(self, request: web.Request) -> web.Response:
        self._check(request)
        return await self._downloads.respond_with_past(request)

    async def _sent_editions(self, request: web.Request) -> web.Response:
        self._check(request)
        return await self._editions.respond(request, _token_of(request))

    async def _shipped_edition(self, request: web.Request) -> web.Response:
        self._check(request)
        return await self._editions.shipped(request)

    async def _picture(self, request: web.Request) -> web.Response:
        self._check(request)
        return await self._pictures.respond(request, self._table.snapshot.play)

    async def _open_polling(self, request: web.Request) -> web.Response:
        return self._polling.open(self._check_new_link(request))

    async def _poll(self, request: web.Request) -> web.Response:
        self._check(request)
        return await self._polling.respond(request)

    async def _phone(self, request: web.Request) -> web.WebSocketResponse:
        key = self._check_new_link(request)
        socket = web.WebSocketResponse(max_msg_size=self._limits.message_bytes, compress=False, timeout=1)
        use = self._sockets.use_of(request)
        use.link = link = Link(WebSocketChannel(socket, use.transport), key, self._shared)
        with self._roster.holding(link):
            await socket.prepare(request)
            await link.run()
        return socket


@contextmanager
def serve(
    table: Table,
    listener: socket.socket,
    limits: Limits | None = None,
    make_kit: MakeKit | None = None,
    inbox: Inbox | None = None,
    analyses: Analyses | None = None,
    sources: Sources | None = None,
) -> Iterator[None]:
    """Returns once the server is up, or has failed for the first time."""
    tried = threading.Event()

    async def main() -> None:
        try:
            server = Server(
                table, limits or Limits(), make_kit, inbox, analyses or Analyses(table), sources or Sources()
            )
            await server.run(listener, tried, stop)
        finally:
            tried.set()

    with closing(WakeupPipe()) as stop, Supervised("phones", lambda: asyncio.run(main()), stop.notify):
        tried.wait(START_SECONDS)
        yield
