"""From a phone's command until four phones hold the new view, against a bare aiohttp broadcast.

    .venv/bin/python benchmarks/phones.py [DISK_FOLDER]

Each command goes to the app and then to the bare server, which answers with the very bytes that the
app sent. Both servers have a process of their own, and the four phones share a third.
Encrypted links are timed without the phones' own decrypting.
"""

import asyncio
import json
import multiprocessing
import socket
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import aiohttp
from aiohttp import web

from companion.core import Roll, TableOptions
from companion.phone.link import Limits
from companion.phone.server import serve
from companion.storage.journal import open_journal
from companion.storage.record import new_setup
from companion.table.commands import Answer, Start
from companion.table.computers import computers
from companion.table.table import Table
from tests.phone.encrypted import EncryptedSocket

LIMIT = 6  # times the bare broadcast's p50, in memory
COMMANDS = 3000
WARM_UP = 200
SEATS = range(4)


def app(folder, game, listener, pipe):
    """Starts a new game whenever the pipe asks."""
    options = {"trade_together": True} if game == "kabu" else {}
    setup = new_setup(game, ["Aki", "Ben", "Chie", "Dai"], options)
    with (
        open_journal(Path(folder)) as journal,
        closing(Table(journal)) as table,
        computers(table),  # idle, but woken by each command as in the app
        serve(table, listener, Limits(rate=1e6, burst=10**6)),
    ):
        while pipe.recv():
            play = table.do(Start(setup, TableOptions(cards="app"))).play
            if game == "kabu":
                table.do(Answer(play.prompt_id, (Roll(3),)))
            pipe.send(table.snapshot.seating.key)


def bare(listener):
    sockets, payloads = [], []

    async def handle(request):
        phone = web.WebSocketResponse(compress=False)
        await phone.prepare(request)
        sockets.append(phone)
        async for message in phone:
            if message.type is aiohttp.WSMsgType.BINARY:  # what to broadcast next; not timed
                payloads[:] = message.data.split(b"\n")
                await phone.send_str("ready")
            else:
                for each, payload in zip(sockets, payloads, strict=True):
                    await each.send_frame(payload, aiohttp.WSMsgType.TEXT)
        return phone

    server = web.Application()
    server.router.add_get("/table", handle)
    web.run_app(server, sock=listener, print=None, access_log=None)


def next_action(states, count):
    """One that changes what all four phones show. None when it is time for a new game."""
    view = states[0]["table"]["view"]
    if states[0]["table"]["game"] == "kabu":
        seat, stock = count % 4, view["stocks"][count // 8 % 3]["id"]
        held = stock in view["players"][seat]["account"]["holdings"]
        return (
            None
            if count == 48
            else {"type": "trade", "seat": seat, "stock": stock, "shares": -1 if held else 1}
        )
    if view["prompt"]["kind"] == "over":
        return None
    seat = view["prompt"]["seats"][0]
    choices = states[seat]["choices"]
    return choices[0]["action"] if choices else {"type": "bid", "seat": seat, "amount": 0}


async def timed(phones, seat, command):
    started = time.perf_counter()
    await phones[seat].send_str(command)
    views = [await phone.receive_str() for phone in phones]
    return time.perf_counter() - started, views


async def caught_up(phone, *messages):
    state = None
    for message in (*messages, {"type": "ping"}):
        await phone.send_json(message)
    while (received := json.loads(await phone.receive_str()))["type"] != "pong":
        state = received if received["type"] == "state" else state
    return state


async def measure(app_port, bare_port, pipe, encrypted):
    def new_game():
        pipe.send(True)
        return pipe.recv()

    key, ours, theirs, sizes = new_game(), [], [], []
    async with aiohttp.ClientSession() as session:
        wires = [await session.ws_connect(f"ws://127.0.0.1:{app_port}/table?k={key}") for _ in SEATS]
        phones = [await EncryptedSocket(wire).open() if encrypted else wire for wire in wires]
        plain = [await session.ws_connect(f"ws://127.0.0.1:{bare_port}/table") for _ in SEATS]
        for seat, phone in enumerate(phones):
            await caught_up(phone, {"type": "hello", "token": str(seat) * 32})
            await caught_up(phone, {"type": "claim", "id": "claim", "seat": seat})
        while len(ours) < WARM_UP + COMMANDS:
            new_game()
            states, count = [await caught_up(phone) for phone in phones], 0
            while action := next_action(states, count):
                order = {
                    "type": "act",
                    "id": str(len(ours)),
                    "prompt": states[0]["table"]["prompt"],
                    "action": action,
                }
                seat, count = action["seat"], count + 1
                command = json.dumps(phones[seat].encrypt(order) if encrypted else order)
                seconds, views = await timed(wires, seat, command)
                opened = map(EncryptedSocket.decrypt, phones, views) if encrypted else views
                states = [json.loads(view) for view in opened]
                assert json.loads(await phones[seat].receive_str())["error"] is None
                ours.append(seconds)
                sizes += [len(view.encode()) for view in views]
                await plain[0].send_bytes("\n".join(views).encode())
                await plain[0].receive_str()
                theirs.append((await timed(plain, seat, command))[0])
    return ours[WARM_UP:], theirs[WARM_UP:], statistics.mean(sizes)


def run(game, parent, encrypted):
    with (
        tempfile.TemporaryDirectory(dir=parent) as folder,
        socket.create_server(("127.0.0.1", 0)) as app_listener,
        socket.create_server(("127.0.0.1", 0)) as bare_listener,
    ):
        here, there = multiprocessing.Pipe()
        servers = [
            multiprocessing.Process(target=app, args=(folder, game, app_listener, there), daemon=True),
            multiprocessing.Process(target=bare, args=(bare_listener,), daemon=True),
        ]
        for server in servers:
            server.start()
        ours, theirs, size = asyncio.run(
            measure(app_listener.getsockname()[1], bare_listener.getsockname()[1], here, encrypted)
        )
        for server in servers:
            server.kill()
    figures = []
    for percentile in (50, 99):
        mine, base = (statistics.quantiles(times, n=100)[percentile - 1] * 1000 for times in (ours, theirs))
        figures.append(f"p{percentile} {mine:.2f} ms / {base:.2f} ms = {mine / base:.1f}x")
    return f"{size:.0f} bytes a view; " + "; ".join(figures)


if __name__ == "__main__":
    print(f"The limit for p50 on tmpfs is {LIMIT}x.")
    for place, parent in (("tmpfs", "/dev/shm"), ("disk", sys.argv[1] if sys.argv[1:] else ".")):
        for game in ("eco", "kabu"):
            for link in ("plain", "encrypted"):
                print(f"{game}, {place}, {link}: {run(game, parent, link == 'encrypted')}")
