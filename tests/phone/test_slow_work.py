"""Nothing slow runs on the server's loop, and a bug there costs one phone a reconnection at most."""

import asyncio
import random
import socket
import threading
from contextlib import contextmanager

import aiohttp
import pytest

from companion.phone import downloads, exports, link
from companion.phone.server import serve
from companion.phone.sockets import Sockets
from companion.storage import record
from companion.table.commands import Rename
from companion.table.telling.spreadsheet import ledger_csv
from tests.faults import failing_once, faults_heard
from tests.helpers import play_on, start
from tests.phone.helpers import Served, clients, in_thread, served


@contextmanager
def held(monkeypatch, owner, name):
    """Makes a function wait until the block ends. Yields an event that is set once it is called."""
    called, released, function = threading.Event(), threading.Event(), getattr(owner, name)

    def waiting(*args):
        called.set()
        assert released.wait(20)
        return function(*args)

    monkeypatch.setattr(owner, name, waiting)
    try:
        yield called
    finally:
        released.set()


@contextmanager
def printing(table, make_kit):
    with socket.create_server(("127.0.0.1", 0)) as listener, serve(table, listener, make_kit=make_kit):
        yield Served(table, listener.getsockname()[1])


async def fetch(site, name, query=""):
    async with aiohttp.ClientSession() as session:
        response = await session.get(site.url("127.0.0.1", f"files/{name}") + query)
        return response.status, await response.read()


@in_thread
async def test_a_slow_disk_stalls_no_other_phone_and_orders_keep_their_order(table, monkeypatch):
    start(table, "eco")
    with served(table) as site:
        async with clients(site, 0, None) as (aki, new):
            with held(monkeypatch, table, "do") as committing:
                await new.socket.send_json({"type": "claim", "id": "1", "seat": 1})
                await new.socket.send_json({"type": "rename", "id": "2", "name": "Mio"})
                assert await asyncio.to_thread(committing.wait, 20)
                await aki.catch_up()
                assert table.snapshot.seating.phones.keys() == {0}
            assert [(await new.until("reply"))["error"] for _ in range(2)] == [None, None]
    assert table.snapshot.play.setup.players[1] == "Mio"


@pytest.mark.parametrize("kind", ["ledger", "charts"])
@in_thread
async def test_a_long_ledger_or_chart_stalls_no_other_phone(table, monkeypatch, kind):
    start(table, "kabu")
    with served(table) as site:
        async with clients(site, 0, 1) as (aki, ben):
            with held(monkeypatch, link, f"{kind}_for") as building:
                await aki.socket.send_json({"type": kind})
                assert await asyncio.to_thread(building.wait, 20)
                assert await ben.order("rename", name="Mio") is None
            await aki.until(kind)


@in_thread
async def test_exports_are_made_in_another_process_while_phones_play_on(table, monkeypatch):
    start(table, "eco")
    play = play_on(table, random.Random(1))
    monkeypatch.setattr(exports, "read_game", None)  # in this process only
    with served(table) as site:
        async with clients(site, 0) as (aki,):
            with held(monkeypatch, downloads, "export") as exporting:
                ledger = asyncio.create_task(fetch(site, "ledger.csv", "&lang=ja"))
                assert await asyncio.to_thread(exporting.wait, 20)
                await aki.catch_up()
            assert await ledger == (200, ledger_csv(play, "ja"))
        assert await fetch(site, "record.json") == (200, record.write(play.record).encode())


@in_thread
async def test_an_export_never_holds_a_game_that_began_meanwhile(table, monkeypatch):
    start(table, "eco")
    play_on(table, random.Random(1))
    with served(table) as site:
        with held(monkeypatch, downloads, "export") as exporting:
            asked = asyncio.create_task(fetch(site, "record.json"))
            assert await asyncio.to_thread(exporting.wait, 20)
            start(table, "eco")
        assert (await asked)[0] == 409


@in_thread
async def test_each_kit_is_made_once(table):
    def make_kit(setup, lang, paper):
        made.append((lang, paper))
        return f"{lang} {paper}".encode()

    made, kinds = [], [(lang, paper) for lang in ("ja", "en") for paper in ("a4", "letter")]
    start(table, "eco")
    with printing(table, make_kit) as site:
        for lang, paper in kinds * 2:
            kit = await fetch(site, "kit.pdf", f"&lang={lang}&paper={paper}")
            assert kit == (200, f"{lang} {paper}".encode())
    assert made == kinds


@in_thread
async def test_a_worker_that_fails_is_said_and_the_next_try_works(table, monkeypatch, caplog):
    start(table, "eco")
    make_kit = failing_once(lambda *_: b"kit", TimeoutError())
    with faults_heard(monkeypatch, caplog) as heard, printing(table, make_kit) as site:
        status, text = await fetch(site, "kit.pdf")
        assert (status, b"Try the download again" in text) == (500, True)
        assert await fetch(site, "kit.pdf") == (200, b"kit")
    assert heard == ["download"]


@in_thread
async def test_a_bug_in_an_order_is_answered_and_said(table, monkeypatch, caplog):
    start(table, "eco")
    with faults_heard(monkeypatch, caplog) as heard, served(table) as site:
        async with clients(site, 0) as (aki,):
            monkeypatch.setattr(table, "do", failing_once(table.do))
            assert "had an error" in await aki.order("rename", name="Mio")
            assert await aki.order("rename", name="Mio") is None
    assert heard == ["phones"]


@in_thread
async def test_a_bug_in_sending_a_state_drops_that_link_instead_of_freezing_it(table, monkeypatch, caplog):
    start(table, "eco")
    with faults_heard(monkeypatch, caplog) as heard, served(table) as site:
        async with clients(site, 0, 1) as (aki, ben):
            monkeypatch.setattr(link, "state_for", failing_once(link.state_for))
            table.do(Rename(2, "Mio"))
            assert (await aki.socket.receive(timeout=20)).type is not aiohttp.WSMsgType.TEXT
            assert (await ben.until("state"))["seats"][2]["name"] == "Mio"
    assert heard == ["phones"]


@in_thread
async def test_a_server_that_fails_comes_back_on_the_same_port(table, monkeypatch, caplog):
    start(table, "eco")
    monkeypatch.setattr(Sockets, "drop_silent", failing_once(Sockets.drop_silent))
    with faults_heard(monkeypatch, caplog) as heard, served(table) as site:
        async with clients(site, 0) as (aki,):
            assert aki.state["seat"] == 0
    assert heard == ["phones"]
