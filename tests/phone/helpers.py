"""A served table, and phones for it: real browsers, or bare sockets that speak the protocol."""

import asyncio
import functools
import itertools
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace

import aiohttp
import msgspec
import pytest

from companion.phone.link import Limits
from companion.phone.server import serve
from companion.phone.state import state_for
from companion.table.commands import Answer
from tests.phone.encrypted import EncryptedSocket

both_ways = pytest.mark.parametrize("polled", [False, True], ids=["websocket", "polled"])
UNTHROTTLED = Limits(rate=1e6, burst=10**6)
# The page's keys rest for 600 ms after a change. So that no test waits or races, here they rest for
# `settleMs`, or until `settled()`.
SETTLING = """{
    const later = setTimeout;
    window.settleMs = 0;
    window.setTimeout = (run, ms) => ms == 600 ? later(window.settled = run, settleMs) : later(run, ms);
}"""
NO_HEARTBEAT = "for (let id = 0; id < 1000; id++) clearInterval(id)"  # so that only waking can reconnect


class Served:
    def __init__(self, table, port, polled=False):
        self.table, self.port, self.polled = table, port, polled

    def url(self, host="kiosk.test", path=""):
        return f"http://{host}:{self.port}/{path}?k={self.table.snapshot.seating.key}"

    @property
    def socket_url(self):
        return self.url("127.0.0.1", "table")


async def connect(session, site):
    """Any site with a `socket_url` will do."""
    if getattr(site, "polled", False):
        return await PolledSocket(session, site).open()
    return await session.ws_connect(site.socket_url)


class PolledSocket:
    """The plain HTTP link, behind as much of aiohttp's WebSocket as the tests use."""

    def __init__(self, session, site):
        self.session, self.site, self.closed = session, site, False
        self.polls, self.unread = itertools.count(), []

    async def open(self):
        answer = await self.session.post(self.site.url("127.0.0.1", "polls"), raise_for_status=True)
        self.url = self.site.url("127.0.0.1", f"polls/{(await answer.json())['id']}")
        return self

    async def send_json(self, message):
        await self.session.post(self.url, json=message, raise_for_status=True)

    async def poll(self):
        answer = await self.session.get(f"{self.url}&n={next(self.polls)}")
        self.unread += await answer.json() if answer.ok else [{"type": "close", "code": answer.status}]

    async def receive(self, timeout):
        async with asyncio.timeout(timeout):
            while not self.unread:
                await self.poll()
        message = self.unread.pop(0)
        if isinstance(message, dict) and message["type"] == "close":
            self.closed = True
            return SimpleNamespace(type=aiohttp.WSMsgType.CLOSE, data=message["code"])
        return SimpleNamespace(type=aiohttp.WSMsgType.TEXT, data=json.dumps(message))

    async def receive_str(self, timeout):
        return (await self.receive(timeout)).data

    async def close(self):
        await self.session.delete(self.url)


@contextmanager
def served(table, limits=UNTHROTTLED, port=0, polled=False, make_kit=None, **others):
    with socket.create_server(("127.0.0.1", port)) as listener:
        site = Served(table, listener.getsockname()[1], polled)
        with serve(table, listener, limits, make_kit, **others):
            yield site


@contextmanager
def phone(browser, url, seat=None, locale="en-GB", width=360, height=700):
    """A page that fails the test if its script throws or breaks the content security policy."""
    viewport = {"width": width, "height": height}
    with browser.new_context(locale=locale, viewport=viewport, has_touch=True, is_mobile=True) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.add_init_script(SETTLING)
        page.goto(url)
        if seat is not None:
            page.locator("main button").nth(seat).tap()
            page.locator("nav").wait_for()
            page.evaluate("document.body.click()")  # or a key that comes where the seat was ignores a tap
        yield page
        assert not errors


def press(page, name):
    page.get_by_role("button", name=name).first.tap()


def in_thread(test):
    """Runs an async test on a loop of its own: Playwright may have one running on this thread."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, asyncio.wait_for(test(*args, **kwargs), 120)).result()

    return run


def token(seat):
    return f"token-of-phone-number-{seat}"


def secret(seat):
    """A token such as the page has."""
    return token(seat).ljust(80, "-")


def state_of(table, token):
    """What that phone would be sent, with the public part merged in."""
    state = json.loads(state_for(table.snapshot, token, "en"))
    return state | (state["table"] or {})


def act(table, token, action):
    return table.do(Answer(table.snapshot.play.prompt_id, (action,), source="phone", phone=token)).play


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.ids = itertools.count()
        self.state = None
        self.received = []

    async def next(self):
        data = await self.socket.receive_str(timeout=20)
        self.received.append(data)
        message = json.loads(data)
        if message["type"] == "state":
            self.state = message = message | (message["table"] or {})
        return message

    async def until(self, kind):
        while (message := await self.next())["type"] != kind:
            pass
        return message

    async def order(self, kind, id=None, **fields):
        """Returns the error, if any."""
        order = {"type": kind, "id": id or str(next(self.ids)), "prompt": self.state.get("prompt"), **fields}
        await self.socket.send_json(order)
        return (await self.until("reply"))["error"]

    async def act(self, action, **fields):
        return await self.order("act", action=msgspec.to_builtins(action), **fields)

    async def catch_up(self):
        await self.socket.send_json({"type": "ping"})
        await self.until("pong")


async def greet(session, site, token, encrypted=False):
    socket = await connect(session, site)
    client = Client(await EncryptedSocket(socket).open() if encrypted else socket)
    await client.socket.send_json({"type": "hello", "token": token})
    return client


@asynccontextmanager
async def clients(site, *seats):
    """One for each seat; None watches."""
    async with aiohttp.ClientSession() as session:
        joined = []
        for seat in seats:
            client = await greet(session, site, token(seat))
            await client.until("state")
            if seat is not None:
                assert await client.order("claim", id="claim", seat=seat) is None
            joined.append(client)
        for client in joined:
            await client.catch_up()
            client.received.clear()
        yield joined
        for client in joined:
            if isinstance(client.socket, PolledSocket):  # a WebSocket closes with its session
                await client.socket.close()
