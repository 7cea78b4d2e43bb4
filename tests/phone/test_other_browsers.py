"""The page in WebKit and Firefox, and what only a browser with a real window does."""

import random

import pytest

from companion.core import Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Trade
from companion.storage import editions, record
from tests.helpers import answer, play_on, start, wait_for
from tests.phone.helpers import NO_HEARTBEAT, served
from tests.phone.wifi import wifi_to
from tests.playtest.drafts import draft

pytestmark = pytest.mark.slow
KIT = b"%PDF-1.4\n" + random.Random(1).randbytes(300_000)


@pytest.fixture
def wifi(table):
    with served(table, make_kit=lambda *_: KIT) as site, wifi_to(site) as wifi:
        yield wifi


@pytest.fixture
def desk(tmp_path_factory):
    from tests.phone.browsers import desktop

    with desktop(tmp_path_factory.mktemp("desk")) as desk:
        yield desk


@pytest.fixture
def tab(request, desk, wifi):
    from tests.phone import browsers

    with getattr(browsers, request.param)(desk, wifi.port) as tab:
        yield tab


def sees(tab, text):
    wait_for(lambda: text in tab.value_of("document.body.innerText"), 30)


def press(tab, label):
    """Once the keys have stopped resting."""
    tab.click(f"//button[contains(., '{label}')][not(@disabled)][not(ancestor::*[@aria-disabled])]")


def enter(tab, label, text):
    tab.click(f"//input[@aria-label='{label}'][@inputmode]")
    tab.type(text)


@pytest.mark.parametrize("tab", ["webkit", "firefox"], indirect=True)
@pytest.mark.parametrize("websockets", ["pass", "hang"])
def test_joining_a_sealed_bid_a_trade_a_dropped_link_and_a_download(tab, wifi, desk, websockets):
    table, wifi.websockets = wifi.table, websockets
    start(table, "eco", cards="app")
    tab.open(wifi.url())
    press(tab, "Aki")
    sees(tab, "live")
    assert not tab.value_of("isSecureContext")
    polled = "performance.getEntriesByType('resource').some(({ name }) => name.includes('/polls'))"
    assert tab.value_of(polled) == (websockets == "hang")

    enter(tab, "Your bid", "7")
    press(tab, "Seal 7")
    sees(tab, "Sealed")
    answer(table, Bid(1, 9), Bid(2, 1), Bid(3, 0))
    sees(tab, "You are 2nd, with a bid of 7")

    start(table, "kabu", options={"trade_together": True})
    answer(table, Roll(12))
    press(tab, "Aoba Rail")
    enter(tab, "Shares", "2")
    press(tab, "Buy 2")
    sees(tab, "¥53,000")
    wait_for(lambda: "Buy 2" not in tab.value_of("document.body.innerText"), 30)  # the reply may come later

    wifi.down = True
    wifi.cut()
    sees(tab, "Connection lost")
    press(tab, "Aoba Rail")
    press(tab, "Buy 1")
    sees(tab, "Waiting to be sent")
    wifi.down = False
    wifi.cut()
    sees(tab, "¥50,000")
    assert table.snapshot.play.record.actions == [Roll(12), Trade(0, "rail", 2), Trade(0, "rail", 1)]

    play = play_on(table, random.Random(1))
    sees(tab, "BG Stats")  # the last part to load, which moves the links
    tab.click("//a[. = 'Record']")
    assert wait_for(lambda: desk.saved("kabu-2-record.json"), 120).decode() == record.write(play.record)


@pytest.mark.parametrize("tab", ["webkit"], indirect=True)
def test_a_template_is_saved_changed_and_picked_and_the_kit_is_saved(tab, wifi, desk):
    start(wifi.table, "eco")
    tab.open(wifi.url())
    press(tab, "Aki")
    press(tab, "Seat")
    tab.click("//a[. = 'Eco Crazy template']")
    assert wait_for(lambda: desk.saved("eco.toml"), 60).decode() == editions.source("eco", "en")

    picked = desk.folder / "草案.toml"
    for content, answer_shown in ((draft(shame=100), "later_shame"), (draft("Draft 12"), "Draft 12")):
        picked.write_bytes(content)  # the same file again, as a designer would pick it
        tab.value_of("void (document.querySelector('[type=file]').onclick = () => (window.opened = true))")
        press(tab, "Send an edition")
        assert tab.value_of("[window.opened, (window.opened = false)][0]")
        tab.pick(picked)
        sees(tab, answer_shown)
    sees(tab, "later_shame: 2 → 3")

    tab.click("//a[. = 'A4']")
    wait_for(lambda: desk.saved("eco-*-kit.pdf") == KIT, 30)
    sees(tab, "live")  # the page has stayed where it was


@pytest.mark.parametrize("tab", ["webkit", "firefox"], indirect=True)
def test_enter_seals_a_bid_and_back_closes_the_help_and_stays(tab, wifi):
    start(wifi.table, "eco", cards="app")
    tab.open(wifi.url())
    press(tab, "Aki")
    enter(tab, "Your bid", "7")
    wait_for(lambda: tab.value_of("!document.querySelector('[aria-disabled]')"))
    tab.type("\ue007")  # WebDriver's Enter
    sees(tab, "Sealed")
    assert tab.value_of("document.activeElement.tagName") == "FOOTER"
    for _ in range(2):
        press(tab, "?")
        sees(tab, "You are here")
        tab.value_of("history.back()")
        sees(tab, "See or change your bid")
        wait_for(lambda: tab.value_of("history.state"))


@pytest.mark.parametrize("tab", ["webkit", "firefox", "chromium"], indirect=True)
def test_the_browser_keeps_the_screen_on_only_while_that_is_chosen(tab, wifi, desk):
    start(wifi.table, "eco")
    tab.open(wifi.url())
    press(tab, "Aki")
    press(tab, "Seat")
    sees(tab, "Keep the screen on")
    assert not desk.kept_on
    press(tab, "Keep the screen on")
    wait_for(lambda: desk.kept_on)
    time = "document.querySelector('video').currentTime"
    wait_for(lambda: tab.value_of(time) > 8)
    wait_for(lambda: 1 < tab.value_of(time) < 8)  # it has been rewound
    assert desk.kept_on
    press(tab, "Keep the screen on")
    wait_for(lambda: not desk.kept_on)


@pytest.mark.parametrize("tab", ["chromium"], indirect=True)
def test_a_page_that_is_really_frozen_catches_up_when_it_is_thawed(tab, wifi):
    start(wifi.table, "kabu")
    answer(wifi.table, Roll(12))
    tab.open(wifi.url())
    press(tab, "Aki")
    sees(tab, "¥60,000")
    tab.driver.execute_script(f"{NO_HEARTBEAT}; document.onfreeze = () => (window.froze = true)")
    tab.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
    wifi.go_silent()
    answer(wifi.table, Trade(0, "rail", 1))
    tab.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
    sees(tab, "¥56,000")
    assert tab.value_of("window.froze")
