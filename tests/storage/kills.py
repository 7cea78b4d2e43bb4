"""Four phones play on the real app, which is killed at a random moment and started again."""

import asyncio
import sqlite3
import threading
from collections import Counter, deque
from contextlib import AsyncExitStack, closing, suppress
from random import Random

import aiohttp
import msgspec

from companion.storage.database import FILE
from companion.storage.rows import KEPT_COMMANDS
from companion.table.stored.archive import read_game
from tests.helpers import random_action
from tests.phone.helpers import Client, token
from tests.process import running

SEATS = range(4)
GONE = (aiohttp.ClientError, ConnectionError, TypeError)  # the last: a close in place of a text


class Site:
    def __init__(self, app):
        self.socket_url = app.url.replace("/?", "/table?")


class Soak:
    def __init__(self, folder, seed):
        self.folder = folder
        self.rng = Random(seed)
        self.counts = Counter()
        self.acknowledged = deque(maxlen=KEPT_COMMANDS // 2)
        self.unanswered = None  # the seat and the order that the kill cut off
        self.play = None  # as of the last acknowledgement

    async def round(self, longest):
        """Start the app, check that nothing is lost, and play for up to `longest` seconds."""
        fresh = not self.play or read_game(self.folder).over
        flags = ["--game", ("eco", "kabu")[self.counts["games"] % 2]] if fresh else []
        with running(self.folder, "--headless", *flags) as app:
            async with aiohttp.ClientSession() as session, AsyncExitStack() as stack:
                phones = [Client(await session.ws_connect(Site(app).socket_url)) for _ in SEATS]
                for seat, phone in enumerate(phones):
                    stack.push_async_callback(phone.socket.close)
                    await phone.socket.send_json({"type": "hello", "token": token(seat)})
                    await phone.until("state")
                    if not self.play:
                        assert await phone.order("claim", seat=seat) is None
                    assert phone.state["seat"] == seat
                self._check(fresh)
                if self.unanswered and not fresh:  # as a real phone does
                    await self._send(phones, *self.unanswered)
                killer = threading.Timer(self.rng.uniform(0, longest), app.kill)
                killer.start()
                with suppress(*GONE):
                    await self._play(phones)
                await asyncio.to_thread(killer.join)
            assert app.wait(15) == -9
        self.counts.update(kills=1, games=fresh, cut_off=bool(self.unanswered))

    def _check(self, fresh):
        with closing(sqlite3.connect(f"file:{self.folder / FILE}?mode=ro", uri=True)) as db:
            assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            assert not db.execute("SELECT 1 FROM cuts").fetchone()
            stored = {command for (command,) in db.execute("SELECT id FROM commands")}
        assert set(self.acknowledged) <= stored and not (self.folder / "damaged").exists()
        play = read_game(self.folder)
        if fresh:
            self.unanswered = None
        else:
            before = self.play.record.actions
            assert play.record.actions[: len(before)] == before
        if self.unanswered:
            seat, order = self.unanswered
            self.counts["saved_unanswered"] += f"{token(seat)} {order['id']}" in stored
        self.play = play

    async def _play(self, phones):
        while not self.play.over:
            play = self.play
            action = random_action(play.game, play.head.state, self.rng)
            order = {"id": f"{play.id}.{play.revision}", "prompt": play.prompt_id}
            if action.kind == "roll":
                await self._send(phones, play.head.prompt.seats[0], order | {"type": "roll"})
            else:
                order |= {"type": "act", "action": msgspec.to_builtins(action)}
                await self._send(phones, action.seat, order)

    async def _send(self, phones, seat, order):
        self.unanswered = seat, order
        await phones[seat].socket.send_json(order)
        assert (await phones[seat].until("reply"))["error"] is None
        self.unanswered = None
        self.acknowledged.append(f"{token(seat)} {order['id']}")
        self.play = read_game(self.folder)
