"""What someone who overhears the Wi-Fi learns of a phone, and what they can do with it."""

import base64
import hashlib
import json
import random
import re

import aiohttp
import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.games.kabu.rules.actions import Trade
from companion.phone.link import LINES_BLOCK, STATE_BLOCK
from companion.phone.state import ledger_for, state_for, story_for
from companion.storage.names import LONGEST_NAME
from companion.table.commands import Admit, Claim
from tests.helpers import answer, open_table, play_on, start, wait_for
from tests.phone.helpers import (
    NO_HEARTBEAT,
    act,
    both_ways,
    connect,
    greet,
    in_thread,
    phone,
    press,
    secret,
    served,
    token,
)
from tests.phone.wifi import wifi_to
from tests.playtest.drafts import check_in_this_process, draft

expect.set_options(timeout=15_000)
LOADED = "[...document.images].every((image) => image.complete)"


def frames(stream):
    """A WebSocket's messages, unmasked."""
    while len(stream) > 1:
        size, masked, at = stream[1] & 127, stream[1] > 127, {126: 4, 127: 10}.get(stream[1] & 127, 2)
        size = int.from_bytes(stream[2:at]) if at > 2 else size
        mask, at = (stream[at : at + 4], at + 4) if masked else (bytes(4), at)
        yield bytes(byte ^ mask[index % 4] for index, byte in enumerate(stream[at : at + size]))
        stream = stream[at + size :]


def overheard(wifi):
    """All the traffic, but for the compressed files, as a listener can make it out."""
    parts = []
    for out, back in wifi.overheard:
        for stream, last in ((out, rb"GET /table\?"), (back, rb"HTTP/1.1 101")):
            upgrade = re.search(last + rb".*?\r\n\r\n", stream, re.DOTALL)
            end = upgrade.end() if upgrade else len(stream)
            parts += [stream[:end], *frames(stream[end:])]
    return b"\n".join(parts)


def bid(page, table, variant):
    answer(table, Fund(("loan", "trend", "image")), Offer((3, 4)))
    page.get_by_role("textbox", name="Your bid").fill(str(amount := (3, 10)[variant]))
    press(page, f"Seal {amount}")
    expect(page.locator("footer")).to_contain_text("Sealed")
    assert table.snapshot.play.head.state.bids == {0: Bid(0, amount)}


def trade(page, table, variant):
    answer(table, Roll(12))
    stock, shares = (("Aoba Rail", 1), ("Akatsuki Space", 10))[variant]
    press(page, stock)
    page.get_by_role("textbox", name="Shares").fill(str(shares))
    press(page, f"Buy {shares}")
    expect(page.locator("footer")).to_contain_text(f"Bought {shares} {stock}")


@pytest.mark.parametrize(
    ("game", "move", "websockets"),
    [
        ("eco", bid, "refuse"),
        ("kabu", trade, "pass"),
        pytest.param("eco", bid, "pass", marks=pytest.mark.slow),
        pytest.param("kabu", trade, "refuse", marks=pytest.mark.slow),
    ],
)
def test_two_secrets_look_the_same_on_the_wifi(browser, tmp_path, game, move, websockets):
    def listen(variant):
        with open_table(tmp_path / str(variant)) as table, served(table) as site, wifi_to(site) as wifi:
            wifi.websockets = websockets
            start(table, game, hidden=game == "kabu")
            with phone(browser, wifi.url(), seat=0, height=3000) as page:  # every picture is in sight
                page.evaluate(NO_HEARTBEAT)
                wait_for(lambda: page.evaluate(LOADED))
                move(page, table, variant)
                wait_for(lambda: page.evaluate(LOADED))
                press(page, "Ledger")
                page.locator("main h2.period").first.wait_for()
                press(page, "Everyone")
                page.locator("main .feed").first.wait_for()
                press(page, "Seat")
                page.get_by_role("button", name="Send an edition").wait_for()
                wait_for(lambda: page.evaluate(LOADED))
                heard = overheard(wifi)
            for telling in (
                table.snapshot.seating.phones[0],
                "X-Token",
                '"hello"',
                '"Aki"',
                '"amount"',
                '"shares"',
            ):
                assert telling.encode() not in heard
            lengths = {len(box) for box in re.findall(rb'"[\w+/=]{1000,}"', heard)}
            return lengths, sorted(re.findall(rb"GET (/art/[^?]+)", heard))

    (lengths, pictures), other = listen(0), listen(1)
    assert (lengths, set(pictures)) == (other[0], set(other[1]))
    assert len(lengths) == 3  # a state, a list of lines, and all else
    assert len(pictures) == len(set(pictures)) > 0


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_with_the_longest_names_a_message_that_can_hold_a_secret_stays_within_one_block(table, game):
    def check(play):
        assert len(state_for(table.snapshot, token(0), "ja")) < 0.8 * STATE_BLOCK

    names = [chr(0x20BB7 + seat) * LONGEST_NAME for seat in range(5)]
    start(table, game, 5, names=names, hidden=game == "kabu", guided=True, phone_entry=True)
    table.do(Claim(0, token(0)))
    play_on(table, random.Random(1), check)
    for lines_for in (ledger_for, story_for):
        assert len(lines_for(table.snapshot, token(0), "ja")) < 0.8 * LINES_BLOCK


@both_ways
@in_thread
async def test_the_pages_token_is_never_accepted_in_the_clear(table, polled):
    start(table, "eco")
    table.do(Claim(0, secret(0)))
    with served(table, polled=polled) as site:
        async with aiohttp.ClientSession(headers={"X-Token": secret(0)}) as session:
            assert (await (await greet(session, site, secret(0))).socket.receive(timeout=20)).data == 1007
            for method, path in (
                *(("GET", each) for each in ("key", "state", "past", "editions")),
                ("POST", "editions"),
            ):
                assert (await session.request(method, site.url("127.0.0.1", path))).status == 400
            assert (await (await greet(session, site, secret(0), encrypted=True)).until("state"))["seat"] == 0


@pytest.mark.parametrize("forgery", ["repeated", "reflected", "from another link", "plain", "another key"])
@both_ways
@in_thread
async def test_a_message_that_is_not_the_phones_next_only_ends_the_link(table, polled, forgery):
    def order(amount):
        action = {"type": "bid", "seat": 0, "amount": amount}
        return {"type": "act", "id": str(amount), "prompt": play.prompt_id, "action": action}

    play = start(table, "eco", cards="app")
    table.do(Claim(0, secret(0)))
    with served(table, polled=polled) as site:
        async with aiohttp.ClientSession() as session:
            other, aki = [await greet(session, site, secret(0), encrypted=True) for _ in range(2)]
            wire = aki.socket.socket
            await wire.send_json(sealed := aki.socket.encrypt(order(7)))
            await aki.until("reply")
            await aki.socket.send_json({"type": "ping"})
            pong = json.loads(await wire.receive_str(timeout=20))
            forgeries = {
                "repeated": sealed,
                "reflected": pong,
                "from another link": [other.socket.encrypt(order(2)) for _ in range(3)][-1],
                "plain": order(2),
                "another key": {"type": "encrypt", "key": base64.b64encode(b"k" * 32).decode()},
            }
            await wire.send_json(forgeries[forgery])
            assert (await wire.receive(timeout=20)).data == 1008
    assert table.snapshot.play.head.state.bids == {0: Bid(0, 7)}


@pytest.mark.parametrize("key", [bytes(32), b"short"])
@in_thread
async def test_a_key_that_is_no_use_is_refused(table, key):
    with served(table) as site:
        async with aiohttp.ClientSession() as session:
            socket = await connect(session, site)
            await socket.send_json({"type": "encrypt", "key": base64.b64encode(key).decode()})
            assert (await socket.receive(timeout=20)).data == 1007


def test_meddling_with_a_polled_link_costs_the_page_no_order(browser, table):
    """Each time, the listener gets in before the page's own first message."""
    meddling = ["not JSON", json.dumps({"type": "hello", "token": token(1)})]

    def meddle(route):
        if meddling and "encrypt" in (route.request.post_data or "")[:20]:
            page.request.post(
                route.request.url.replace("kiosk.test", "127.0.0.1"), data=meddling.pop().encode()
            )
        route.continue_()

    start(table, "eco", cards="app")
    with served(table) as site, wifi_to(site) as wifi:
        wifi.websockets = "refuse"
        with phone(browser, wifi.url(), seat=0) as page:
            page.context.set_offline(True)
            page.get_by_role("textbox", name="Your bid").fill("7")
            press(page, "Seal 7")
            page.route("**/polls/*", meddle)
            page.context.set_offline(False)
            expect(page.locator("footer")).to_contain_text("Sealed")
    assert (meddling, table.snapshot.play.head.state.bids) == ([], {0: Bid(0, 7)})


@in_thread
async def test_only_the_file_that_a_phone_announced_counts_as_its_own(table, monkeypatch):
    async def received_after(name, data):
        await session.post(
            f"{site.url('127.0.0.1', 'editions')}&name={name}", data=data, raise_for_status=True
        )
        await aki.socket.send_json({"type": "editions"})
        return [sent["changes"] for sent in (await aki.until("editions"))["sent"]]

    check_in_this_process(monkeypatch)
    upload = {"name": "mine.toml", "sha512": base64.b64encode(hashlib.sha512(draft()).digest()).decode()}
    with served(table) as site:
        async with aiohttp.ClientSession() as session:
            aki = await greet(session, site, secret(0), encrypted=True)
            await aki.socket.send_json({"type": "editions", "upload": upload})
            await aki.until("editions")
            assert await received_after("mine.toml", draft(shame=4)) == []
            assert await received_after("other.toml", draft()) == []
            assert await received_after("mine.toml", draft()) == [["later_shame: 2 → 3"]]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_token_that_was_once_sent_in_the_clear_gives_its_seat_to_a_secret_one(browser, table, hidden):
    start(table, "kabu", hidden=hidden)
    table.do(Claim(0, token(0)))
    answer(table, Roll(12))
    act(table, token(0), Trade(0, "rail", 1))
    with served(table) as site, phone(browser, site.url(path="icon.svg")) as page:
        page.evaluate("token => localStorage.setItem('token', token)", token(0))
        page.goto(site.url())
        if hidden:  # whoever overheard the token could have done as much
            expect(page.locator("main")).to_contain_text("Tap Allow")
            assert table.snapshot.seating.phones == {}
            table.do(Admit(0, table.snapshot.seating.asking[0], allow=True))
        for _ in range(2):
            expect(page.locator(".big").first).to_have_text("¥56,000")
            page.reload()
        assert table.snapshot.seating.phones == {0: page.evaluate("localStorage.secret")}
