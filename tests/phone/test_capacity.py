"""Who gets in when the table is crowded."""

import asyncio
import http.client
import shutil
import socket
from contextlib import ExitStack, closing

import aiohttp
import pytest
from playwright.sync_api import expect, sync_playwright

from companion.phone import sockets
from companion.phone.link import Limits
from companion.table.commands import Claim
from tests.conftest import BROWSER_FLAGS
from tests.helpers import start, wait_for
from tests.phone.helpers import both_ways, clients, connect, greet, in_thread, phone, secret, served, token


@pytest.fixture
def browser():
    """Without the address bar's pop-ups, which cost each context more than our page does."""
    unused = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*BROWSER_FLAGS, f"--disable-features={unused}"]
        )


@pytest.mark.slow
def test_32_browsers_fit_and_the_next_waits_unless_it_has_a_seat(browser, table):
    start(table, "eco")
    with served(table, Limits()) as site, ExitStack() as stack:
        pages = [stack.enter_context(phone(browser, site.url())) for _ in range(32)]
        for page in pages:
            page.get_by_text("Which seat is yours?").wait_for()
        wait_for(lambda: len(table.presence.connected) == 32)
        table.do(Claim(0, secret(0)))
        late = stack.enter_context(phone(browser, site.url()))
        expect(late.locator(".banner")).to_contain_text("all the phones", timeout=15_000)
        late.evaluate("token => localStorage.setItem('secret', token)", secret(0))
        late.reload()
        expect(late.locator("header h1")).to_contain_text("Aki", timeout=15_000)
        wait_for(lambda: len(table.presence.connected) == 33)


@both_ways
@in_thread
async def test_at_a_full_table_a_phone_with_a_seat_or_a_dead_link_gets_back_in(table, polled):
    start(table, "eco")
    table.do(Claim(2, token(2)))
    with served(table, Limits(phones=2), polled=polled) as site:
        async with clients(site, 0, None), aiohttp.ClientSession() as session:
            stranger = await greet(session, site, token("stranger"))
            assert (await stranger.socket.receive(timeout=20)).data == 1013
            for who, status in (("stranger", 503), (2, 204), (None, 204)):
                asked = await session.get(site.url("127.0.0.1", "key"), headers={"X-Token": token(who)})
                assert asked.status == status
            for seat in (2, 0, None):
                assert (await (await greet(session, site, token(seat))).until("state"))["seat"] == seat


@both_ways
@in_thread
async def test_one_token_cannot_pile_up_links_at_a_full_table(table, polled):
    start(table, "eco")
    with served(table, Limits(phones=1), polled=polled) as site:
        async with clients(site, 0) as (first,), aiohttp.ClientSession() as session:
            second = await greet(session, site, token(0))
            await second.until("state")
            await first.catch_up()
            await (await greet(session, site, token(0))).until("state")
            assert (await second.socket.receive(timeout=20)).type is not aiohttp.WSMsgType.TEXT
            await first.catch_up()


@in_thread
async def test_idle_sockets_make_way_for_phones_and_cost_none_its_link(table):
    start(table, "eco")
    with served(table, Limits(sockets=6)) as site:
        async with clients(site, 0, None) as (aki, watcher):
            idle = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(20)]
            async with clients(site, 1) as (ben,):
                assert ben.state["seat"] == 1
            assert await idle[0][0].read() == b""
            await aki.catch_up()
            await watcher.catch_up()


def test_a_keep_alive_socket_in_use_outlasts_a_silent_one(table, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(sockets, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    with (
        served(table, Limits(silent_seconds=0.3)) as site,
        closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)) as browser,
        socket.create_connection(("127.0.0.1", site.port), 20) as silent,
    ):
        for now[0] in (0.0, 0.0, 0.2, 0.2, 0.4):
            browser.request("GET", "/icon.svg")
            assert browser.getresponse().read()
        assert silent.recv(1) == b""
        browser.request("GET", "/icon.svg")
        assert browser.getresponse().status == 200


@both_ways
@in_thread
async def test_the_table_knows_which_tokens_are_connected(table, polled):
    start(table, "eco")
    with served(table, polled=polled) as site:
        async with clients(site, 0) as (aki,), aiohttp.ClientSession() as session:
            mute = await connect(session, site)
            async with clients(site, 0, 1):
                assert table.presence.connected == {token(0), token(1)}
            await asyncio.to_thread(wait_for, lambda: table.presence.connected == {token(0)})
            await aki.socket.close()
            await asyncio.to_thread(wait_for, lambda: not table.presence.connected)
            assert not mute.closed
