"""A phone's orders count in the order in which they were made, whatever its links do."""

import aiohttp
import pytest
from playwright.sync_api import expect

from companion.games.eco.rules.actions import Bid
from companion.table.commands import Claim
from tests.helpers import start, wait_for
from tests.phone.helpers import (
    NO_HEARTBEAT,
    SETTLING,
    Client,
    both_ways,
    clients,
    connect,
    greet,
    in_thread,
    phone,
    press,
    served,
    token,
)
from tests.phone.wifi import wifi_to

expect.set_options(timeout=15_000)


@pytest.fixture
def site(table):
    start(table, "eco", cards="app")
    with served(table) as site:
        yield site


def bids(site):
    return [bid.amount for bid in site.table.snapshot.play.head.state.bids.values()]


def seal(page, amount):
    if not (field := page.get_by_role("textbox", name="Your bid")).count():
        press(page, "See or change")
    field.fill(str(amount))
    page.locator("footer .sends").tap()


@pytest.mark.parametrize("hello_is_late", [False, True])
@both_ways
@in_thread
async def test_a_scripts_order_that_was_stuck_on_an_older_link_does_not_count(site, polled, hello_is_late):
    site.polled, hello = polled, {"type": "hello", "token": token(0)}
    async with aiohttp.ClientSession() as session:
        old = Client(await connect(session, site))
        if not hello_is_late:
            await old.socket.send_json(hello)
            await old.until("state")
        async with clients(site, 0) as (new,):
            assert await new.act(Bid(0, 7)) is None
        if hello_is_late:
            await old.socket.send_json(hello)
        await old.catch_up()
        action = {"type": "bid", "seat": 0, "amount": 2}
        await old.socket.send_json(
            {"type": "act", "id": "2", "prompt": old.state["prompt"], "action": action}
        )
        assert (await old.socket.receive(timeout=20)).data == 4002
    assert bids(site) == [7]


@in_thread
async def test_an_older_link_gives_orders_until_the_same_phone_has_used_a_newer_one(site):
    site.table.do(Claim(0, token(0)))
    async with aiohttp.ClientSession() as session:
        old, new = [await greet(session, site, token(0)) for _ in range(2)]
        async with clients(site, 1):
            for client, amount in ((old, 2), (new, 7)):
                await client.catch_up()
                assert await client.act(Bid(0, amount), id=str(amount)) is None
                assert bids(site) == [amount]


@pytest.mark.parametrize("websockets", ["pass", pytest.param("refuse", marks=pytest.mark.slow)])
def test_a_bid_on_a_stalled_link_never_replaces_a_later_one(browser, site, websockets):
    with wifi_to(site) as wifi:
        wifi.websockets = websockets
        with phone(browser, wifi.url(), seat=0) as page:
            page.evaluate(NO_HEARTBEAT)
            wifi.stall()
            seal(page, 2)
            expect(page.locator("footer")).to_contain_text("waiting to be sent")
            seal(page, 7)
            page.evaluate("dispatchEvent(new Event('online'))")
            while "Sealed" not in page.locator("footer").inner_text():  # each stalled socket costs a try
                page.evaluate("dispatchEvent(new Event('online'))")
                page.wait_for_timeout(500)
            assert wifi.deliver()
            press(page, "Ledger")
            page.locator("main h2.period").first.wait_for()
    sealed = [action.amount for action in site.table.snapshot.play.record.actions if isinstance(action, Bid)]
    assert sealed[-1] == 7


def test_a_waiting_bid_survives_a_reload_and_sealed_is_said_only_of_the_bid_on_the_table(browser, site):
    with wifi_to(site) as wifi, phone(browser, wifi.url(), seat=0) as page:
        footer = page.locator("footer")
        seal(page, 2)
        expect(footer).to_contain_text("Sealed")
        press(page, "See or change")
        page.get_by_role("textbox", name="Your bid").fill("7")
        expect(footer).to_contain_text("Not changed yet. Your bid is still 2.")
        page.evaluate("WebSocket.prototype.send = () => {}")
        press(page, "Change to 7")
        expect(footer).to_contain_text("waiting to be sent")
        assert bids(site) == [2]
        page.reload()
        expect(footer).to_contain_text("Sealed")
        assert bids(site) == [7]


def test_a_second_tab_sends_the_waiting_bid_and_the_first_can_still_change_it(browser, site):
    with phone(browser, site.url(), seat=0) as first:
        first.evaluate(NO_HEARTBEAT)
        first.evaluate("window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; null")
        seal(first, 2)
        second = first.context.new_page()
        second.add_init_script(SETTLING)
        second.goto(site.url())
        expect(second.locator("footer")).to_contain_text("Sealed")
        seal(second, 7)
        expect(first.locator("footer")).to_contain_text("Sealed")
        wait_for(lambda: bids(site) == [7])
        first.evaluate("WebSocket.prototype.send = send; null")
        seal(first, 4)
        wait_for(lambda: bids(site) == [4])
