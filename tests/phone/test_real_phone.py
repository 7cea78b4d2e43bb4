"""What a real phone and its Wi-Fi do to the page, in Chromium. Its clock is wound on, so no test waits."""

import random
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Correct, Trade
from companion.system.addresses import Addresses
from companion.system.network import Network
from companion.table.commands import Admit, Claim, Rename, RenewKey
from tests.helpers import answer, play_on, start, wait_for
from tests.phone.helpers import NO_HEARTBEAT, phone, press, served, token
from tests.phone.wifi import wifi_to

expect.set_options(timeout=15_000)


@pytest.fixture
def wifi(table):
    with served(table) as site, wifi_to(site) as wifi:
        yield wifi


@contextmanager
def seated(browser, wifi, **options):
    """Aki's phone, opened by a code that LINE may have scanned."""
    with phone(browser, "about:blank", **options) as page:
        page.clock.install()
        page.goto(f"{wifi.url()}&openExternalBrowser=1")
        press(page, "Aki")
        wind_until(page, page.locator("nav").is_visible)
        yield page


def wind_until(page, condition, most=60):
    """Returns the page's seconds that it took. Each is given a moment for the network."""
    for seconds in range(most):
        page.wait_for_timeout(100)
        if condition():
            return seconds
        page.clock.fast_forward(1000)
    pytest.fail("gave up waiting")


def cash(page):
    return page.locator(".big").first


def trading(table):
    start(table, "kabu", options={"trade_together": True})
    answer(table, Roll(12))


@pytest.mark.parametrize("websockets", ["hang", pytest.param("refuse", marks=pytest.mark.slow)])
def test_with_no_websocket_the_game_goes_on_over_plain_requests(browser, wifi, websockets):
    table, wifi.websockets = wifi.table, websockets
    start(table, "eco", cards="app")
    with seated(browser, wifi) as page:
        page.get_by_role("textbox", name="Your bid").fill("7")
        press(page, "Seal 7")
        expect(page.locator("footer")).to_contain_text("Sealed")
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)  # so no timer brings the next move
        answer(table, Bid(1, 9), Bid(2, 1), Bid(3, 0))
        expect(page.locator("footer")).to_contain_text("You are 2nd, with a bid of 7")
        table.do(RenewKey())
        expect(page.locator(".banner")).to_contain_text("Scan the QR code")


@pytest.mark.parametrize("websockets", ["pass", pytest.param("refuse", marks=pytest.mark.slow)])
def test_a_link_that_goes_silent_is_noticed_and_a_trade_lost_in_it_counts_once(browser, wifi, websockets):
    wifi.websockets = websockets
    trading(wifi.table)
    with seated(browser, wifi) as page:
        press(page, "Aoba Rail")
        wifi.down = True
        wifi.go_silent()
        press(page, "Buy 1")
        assert wind_until(page, page.get_by_text("Connection lost").is_visible) <= 12
        wind_until(page, page.get_by_text("If the table shows a new QR code").is_visible)
        wifi.down = False
        wind_until(page, lambda: cash(page).text_content() == "¥56,000")
        expect(page.locator("header")).to_contain_text("live")
    assert wifi.table.snapshot.play.record.actions == [Roll(12), Trade(0, "rail", 1)]


@pytest.mark.slow
def test_at_a_new_address_one_tap_brings_a_seat_back_but_a_sealed_bid_needs_allow(browser, wifi):
    table, addresses = wifi.table, Addresses()

    def move_to(address):
        """Another port is another origin to a browser, as another address is."""
        addresses.follow([Network(address, "wifi")], table)
        return wifi_to(wifi)

    start(table, "eco", cards="app")
    with move_to("192.0.2.1") as first, phone(browser, first.url(), seat=0) as page:
        with move_to("192.0.2.2") as second:
            page.goto(second.url())
            press(page, "Aki")
            page.get_by_role("textbox", name="Your bid").fill("7")
            press(page, "Seal 7")
            expect(page.locator("footer")).to_contain_text("Sealed")
        with move_to("192.0.2.3") as third:
            page.goto(third.url())
            press(page, "Aki")
            expect(page.locator("main")).to_contain_text("Tap Allow")
            table.do(Admit(0, table.snapshot.seating.asking[0], allow=True))
            expect(page.locator("header h1")).to_contain_text("Aki")
            assert table.snapshot.play.head.state.bids == {0: Bid(0, 7)}


def test_a_frozen_page_catches_up_as_soon_as_it_is_restored(browser, wifi):
    """Playwright keeps a page from freezing, so this sends the events. test_other_browsers.py freezes one."""
    trading(wifi.table)
    with phone(browser, wifi.url(), seat=0) as page:
        press(page, "Aoba Rail")
        page.get_by_role("textbox", name="Shares").fill("3")
        page.evaluate(NO_HEARTBEAT)
        for left, restore in (
            ("¥56,000", "document.dispatchEvent(new Event('resume'))"),
            ("¥53,000", "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"),
        ):
            wifi.go_silent()  # as iOS does to a sleeping page's socket
            answer(wifi.table, Trade(0, "rail", 1))
            page.evaluate(restore)
            expect(cash(page)).to_have_text(left)
        press(page, "Buy 3")
        expect(cash(page)).to_have_text("¥44,000")


LOCK = """(hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
}"""


@contextmanager
def locked(page, wifi):
    """As on an iPhone: the socket dies, and neither end is told."""
    page.evaluate(LOCK, True)
    wifi.go_silent()
    yield
    page.evaluate(LOCK, False)


def test_a_screen_that_locks_in_mid_bid_keeps_what_was_typed_and_seals_it_once(browser, wifi):
    table = wifi.table
    start(table, "eco", cards="app")
    with phone(browser, wifi.url(), seat=0) as page:
        page.evaluate(NO_HEARTBEAT)
        bid = page.get_by_role("textbox", name="Your bid")
        bid.fill("7")
        with locked(page, wifi):
            answer(table, Bid(1, 9))
        expect(page.locator(".everyone")).to_contain_text("sealed")
        expect(bid).to_have_value("7")
        expect(bid).to_be_focused()
        wifi.go_silent()
        press(page, "Seal 7")
        with locked(page, wifi):
            answer(table, Bid(2, 1), Bid(3, 0))
        expect(page.locator("footer")).to_contain_text("You are 2nd, with a bid of 7")
    assert table.snapshot.play.record.actions.count(Bid(0, 7)) == 1


def test_a_bid_that_arrives_after_its_round_is_refused_and_the_player_is_told(browser, wifi):
    table = wifi.table
    start(table, "eco", cards="app")
    with phone(browser, wifi.url(), seat=0) as page:
        page.evaluate(NO_HEARTBEAT)
        bid = page.get_by_role("textbox", name="Your bid")
        bid.fill("2")
        wifi.go_silent()
        press(page, "Seal 2")
        with locked(page, wifi):  # the table bids for Aki, and plays on to the next round's bids
            play = play_on(
                table,
                random.Random(1),
                lambda play: play.head.prompt.period == 2 and play.head.prompt.kind == "bid",
            )
        expect(page.locator("#notice.error")).not_to_be_empty()
        expect(page.locator("footer")).to_contain_text("Choose your secret bid")
        expect(bid).to_have_value("")
    assert table.snapshot.play.head is play.head


def test_each_field_and_its_key_stay_in_reach_above_the_keyboard(browser, wifi):
    def enter(label, number, key):
        field = page.get_by_role("textbox", name=label)
        field.tap()
        page.set_viewport_size({"width": 360, "height": 290})  # Android's keyboard takes the rest
        page.keyboard.type(number)
        table.do(Rename(0, f"Aki {number}"))
        expect(page.locator("header h1")).to_contain_text(number)
        expect(field).to_be_focused()
        for each in (field, page.locator("footer").get_by_role("button", name=key)):
            expect(each).to_be_in_viewport(ratio=0.99)
        moves = len(table.snapshot.play.record.actions)
        page.locator("footer").get_by_role("button", name=key).tap()
        wait_for(lambda: len(table.snapshot.play.record.actions) > moves)
        page.set_viewport_size({"width": 360, "height": 640})
        table.do(Rename(0, "Aki"))

    table = wifi.table
    start(table, "eco", cards="app")
    with phone(browser, wifi.url(), seat=0, height=640) as page:
        enter("Your bid", "7", "Seal 7")
        trading(table)
        press(page, "Aoba Rail")
        enter("Shares", "15", "Buy 15")
        start(table, "kabu")
        answer(table, Correct("shares", 20, 0, "rail"), Roll(6))
        enter("Aoba Rail", "14", "Sell")


class Ime:
    """Types as an input method does: each new form of the text replaces the last, until it is settled."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def compose(self, text):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        self._session.send("Input.imeSetComposition", {"text": text, **caret})

    def settle(self, text):
        self._session.send("Input.insertText", {"text": text})


def test_japanese_typed_through_an_ime_survives_the_updates_that_arrive(browser, wifi):
    table = wifi.table
    start(table, "eco", cards="app")
    table.do(Claim(1, token(1)))
    with phone(browser, wifi.url(), locale="ja") as page:
        ime, name = Ime(page), page.get_by_label("あなたの名前")
        press(page, "Ben")
        asker = wait_for(lambda: table.snapshot.seating.asking.get(1))
        name.tap()
        ime.compose("み")
        table.do(Admit(1, asker, allow=False))  # its reason appears above the field
        expect(page.locator(".reason")).to_be_visible()
        ime.compose("みお")
        table.do(Rename(3, "大"))
        expect(page.locator("main")).to_contain_text("大")
        ime.settle("美緒")
        expect(name).to_have_value("美緒")
        press(page, "Aki")
        expect(page.locator("header h1")).to_contain_text("美緒")

        bid = page.locator("footer input[inputmode]")
        bid.tap()
        ime.compose("１")
        answer(table, Bid(2, 4))
        table.do(Rename(0, "みお"))
        expect(page.locator("header h1")).to_contain_text("みお")
        ime.compose("１０")
        ime.settle("１０")
        page.locator("footer .primary").tap()
        wait_for(lambda: table.snapshot.play.head.state.bids.get(0) == Bid(0, 10))


def test_the_screen_is_kept_on_by_choice_also_after_a_reload(browser, wifi):
    """test_other_browsers.py checks that each browser then really asks to keep it on."""
    start(wifi.table, "eco")
    with phone(browser, wifi.url(), seat=0) as page:
        playing = "() => document.querySelector('video')?.currentTime > 0"
        press(page, "Seat")
        expect(page.get_by_role("button", name="Keep the screen on")).to_be_visible()
        assert not page.evaluate(playing)
        press(page, "Keep the screen on")
        wait_for(lambda: page.evaluate(playing))
        page.reload()
        wait_for(lambda: page.evaluate(playing))
        page.evaluate("document.querySelector('video').currentTime = 15")
        wait_for(lambda: page.evaluate("document.querySelector('video').currentTime < 5"), 4)
        press(page, "Seat")
        press(page, "Keep the screen on")
        expect(page.locator("video")).to_have_count(0)


def test_a_browser_that_is_too_old_is_told_so_in_both_languages(browser, wifi):
    start(wifi.table, "eco")
    with phone(browser, "about:blank") as page:
        page.add_init_script("delete Promise.any")
        page.goto(wifi.url())
        expect(page.get_by_text("This browser is too old")).to_be_visible()
        expect(page.get_by_text("このブラウザは古い")).to_be_visible()
        assert page.locator("script[type=module]").count() == 0
