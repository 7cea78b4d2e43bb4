"""The server, through bare sockets."""

import asyncio
import gc
import json
import os
import random
import socket
import struct
import threading
import tracemalloc

import aiohttp
import pytest

from companion.core import Roll
from companion.games.eco.rules.actions import Bid, Place
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, TakeBack, Trade, TurnTile
from companion.phone.link import Limits
from companion.table.commands import Admit, Redo, Rename, RenewKey, Undo
from tests.helpers import answer, open_table, start, wait_for
from tests.phone.helpers import Client, both_ways, clients, in_thread, served, token

UNTRACKED = {"track_cards": False}
TOGETHER = {"trade_together": True}


@pytest.fixture
def polled():
    return False


@pytest.fixture
def site(table, polled):
    with served(table, polled=polled) as site:
        yield site


@in_thread
async def test_no_game_data_without_the_key_or_from_another_origin(site):
    start(site.table, "eco")
    base = f"http://127.0.0.1:{site.port}"
    async with aiohttp.ClientSession() as session:
        for url, origin in [
            (f"{base}/table", base),
            (f"{base}/table?k=鍵", base),
            (site.socket_url, "http://other.test"),
            (site.socket_url, "null"),
        ]:
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect(url, origin=origin)
        await session.ws_connect(site.socket_url, origin=base)
        page = await session.get(base)
        assert "Aki" not in await page.text()
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert (await session.get(f"{base}/types.d.ts")).status == 404


@both_ways
@in_thread
async def test_renewing_the_key_shuts_phones_out_until_they_scan_again(site):
    start(site.table, "eco")
    async with clients(site, 1) as (ben,):
        site.table.do(RenewKey())
        assert (await ben.socket.receive(timeout=20)).data == (403 if site.polled else 4001)
    assert site.table.snapshot.seating.phones == {1: token(1)}


@both_ways
@in_thread
async def test_a_phone_acts_only_for_its_seat(site):
    start(site.table, "kabu")
    async with clients(site, 0, 1, None) as (aki, ben, watcher):
        assert await watcher.order("roll") == "Pick a seat first."
        assert await ben.order("roll") == "It is not your roll."
        assert "only its own player's choices" in await aki.act(Roll(12))
        assert "only its own player's choices" in await aki.act(Correct("cash", 99, 0))
        answer(site.table, Roll(1))
        await aki.catch_up()
        assert "only its own player's choices" in await aki.act(TurnTile(1))
        assert await aki.order("roll") == "It is not your roll."
        answer(site.table, TurnTile(1))
        await ben.catch_up()
        assert "only its own player's choices" in await ben.act(Done(0))
        await ben.socket.send_json({"type": "undo", "id": "1"})
        assert (await ben.socket.receive(timeout=20)).data == 1007
    assert site.table.snapshot.play.record.actions == [Roll(1), TurnTile(1)]


@in_thread
async def test_a_claimed_seat_cannot_be_taken_until_the_kiosk_allows_it(site):
    start(site.table, "eco")
    async with clients(site, 1, None) as (ben, other):
        await other.order("claim", seat=1)
        assert (other.state["seat"], other.state["asking"]) == (None, 1)
        assert "no seat 9" in await other.order("claim", seat=9)
        site.table.do(Admit(1, token(None), allow=True))
        assert [(await client.until("state"))["seat"] for client in (ben, other)] == [None, 1]


@both_ways
@in_thread
async def test_a_repeat_counts_once_and_a_late_command_is_refused_with_a_reason(site):
    start(site.table, "kabu", options=TOGETHER)
    answer(site.table, Roll(12))
    async with clients(site, 0, 1) as (aki, ben):
        old = aki.state["prompt"]
        for client, seat in ((aki, 0), (aki, 0), (ben, 1)):
            assert await client.act(Trade(seat, "rail", 1), id="same") is None
        assert [player.cash for player in site.table.snapshot.play.head.state.players[:2]] == [56_000, 56_000]
        site.table.do(Undo())
        assert await aki.act(Done(0), prompt=old) == "Too late: the game has moved on."


async def sealed_bid(table, secret, owner, other):
    """Each `yield` lets every phone catch up. A phone gets only the latest state, so it could skip one."""
    await owner.act(Bid(1, secret))
    yield
    for command in (Undo(), Redo()):
        table.do(command)
        yield
    await owner.act(Bid(1, secret * 2))
    yield
    assert await other.act(Bid(0, 99))
    assert await other.act(Place(0, 6, 1))
    await other.act(Bid(0, 3))


async def hidden_holdings(table, secret, owner, other):
    answer(table, Roll(12))
    yield
    await owner.act(Trade(1, "motors", secret))
    yield
    for command in (Undo(), Redo()):
        table.do(command)
        yield
    for _ in range(secret):  # even the number of trades is hidden
        await owner.act(Trade(1, "rail", 1))
        yield
    await owner.act(TakeBack(1))
    yield
    assert await other.act(Trade(0, "rail", 99))
    await other.act(Trade(0, "motors", 2))
    yield
    moves = [
        [*map(Done, range(4)), Correct("position", 11), Roll(1)],
        [*map(Done, range(4)), Roll(5), DrawEvent(30)],
    ]
    for actions in [*moves, [Correct("cash", secret, 1)], [Correct("price", 0, stock="motors")]]:
        answer(table, *actions)
        yield


@pytest.mark.parametrize(
    ("game", "options", "script"), [("eco", UNTRACKED, sealed_bid), ("kabu", TOGETHER, hidden_holdings)]
)
@both_ways
@in_thread
async def test_games_that_differ_in_one_seats_secret_send_the_others_the_same_bytes(
    tmp_path, game, options, script, polled
):
    async def heard(secret):
        with open_table(tmp_path / str(secret)) as table, served(table, polled=polled) as site:
            start(table, game, options=options, hidden=game == "kabu")
            async with clients(site, 1, 0, 2, None) as everyone:
                async for _ in script(table, secret, *everyone[:2]):
                    for client in everyone:
                        await client.catch_up()
                for client in everyone:
                    await client.catch_up()
                    await client.socket.send_json({"type": "ledger"})
                    await client.until("ledger")
                return [[data for data in client.received if "pong" not in data] for client in everyone]

    (own_a, *others_a), (own_b, *others_b) = await heard(1), await heard(4)
    assert own_a != own_b
    assert others_a == others_b
    assert all(len(messages) > 4 for messages in others_a)


@pytest.mark.parametrize("times", [100, pytest.param(1000, marks=pytest.mark.slow)])
@in_thread
async def test_five_seats_bidding_at_the_same_instant_lose_nothing(site, times):
    start(site.table, "eco", 5, UNTRACKED)
    rng = random.Random(1)
    async with clients(site, *range(5)) as phones:
        for _ in range(times):
            bids = [Bid(seat, rng.randint(0, 10)) for seat in range(5)]
            prompt = site.table.snapshot.play.prompt_id
            errors = await asyncio.gather(
                *(phone.act(bid, prompt=prompt) for phone, bid in zip(phones, bids, strict=True))
            )
            assert errors == [None] * 5
            assert site.table.snapshot.play.head.state.bids == dict(enumerate(bids))
            site.table.do(Undo())
            for phone in phones:
                phone.received.clear()


def raw_phone(site, *messages):
    """A socket that joins by hand, so that it can stop reading or vanish without a goodbye."""
    phone = socket.socket()
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    phone.connect(("127.0.0.1", site.port))
    headers = "Host: kiosk.test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    key = site.table.snapshot.seating.key
    phone.sendall(
        f"GET /table?k={key} HTTP/1.1\r\n{headers}\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    assert b" 101 " in phone.recv(1024)
    for message in ({"type": "hello", "token": token(None)}, *messages):
        data = json.dumps(message).encode()
        phone.sendall(bytes([0x81, 0x80 | len(data), 0, 0, 0, 0]) + data)
    return phone


def test_500_abrupt_drops_leave_threads_sockets_and_memory_flat(site, caplog):
    def drop(times):
        for index in range(times):
            with raw_phone(site) as phone:
                if index % 2:
                    phone.recv(1)

    def usage():
        wait_for(lambda: len(os.listdir("/proc/self/fd")) <= files)  # noqa: PTH208
        gc.collect()
        return threading.active_count(), tracemalloc.get_traced_memory()[0]

    start(site.table, "kabu")
    files = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    tracemalloc.start()
    try:
        drop(50)
        threads, memory = usage()
        drop(500)
        threads_after, memory_after = usage()
    finally:
        tracemalloc.stop()
    assert threads_after == threads
    assert memory_after - memory < 200_000  # one kept connection is some 20,000
    assert not caplog.records


@in_thread
async def test_a_phone_that_stops_reading_delays_nobody(site):
    start(site.table, "kabu")
    with raw_phone(site):
        async with clients(site, 0) as (aki,):
            for count in range(2500):  # more states than the buffers between them can hold
                site.table.do(Rename(1, str(count)))
                assert (await aki.until("state"))["seats"][1]["name"] == str(count)
                aki.received.clear()


@in_thread
async def test_the_limits_on_size_rate_and_connections(table):
    start(table, "eco")
    with served(table, Limits(rate=0.2, burst=5, phones=2, sockets=4, silent_seconds=600)) as site:
        async with aiohttp.ClientSession() as session:
            talker, shouter = [Client(await session.ws_connect(site.socket_url)) for _ in range(2)]
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await session.ws_connect(site.socket_url)
            idle = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(3)]
            assert await idle[0][0].read() == b""
            await shouter.socket.send_str("x" * 5000)
            assert (await shouter.socket.receive(timeout=20)).data == 1009
            for message in [{"type": "hello", "token": token(0)}] + [{"type": "ping"}] * 50:
                await talker.socket.send_json(message)
            for _ in range(4):
                await talker.until("pong")
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(talker.until("pong"), 0.2)


def test_a_silent_socket_is_dropped(table):
    with (
        served(table, Limits(silent_seconds=0.2)) as site,
        socket.create_connection(("127.0.0.1", site.port), 20) as idle,
    ):
        assert idle.recv(1) == b""
