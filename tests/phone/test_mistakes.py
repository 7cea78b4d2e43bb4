"""Slips of the finger, wrong entries and changes to the table, in real Chromium."""

import pytest
from playwright.sync_api import expect

from companion.core import End, Roll
from companion.games.eco.rules.actions import Bid, Fund
from companion.games.kabu.rules.actions import Correct, Trade
from companion.play.events import Players
from companion.table.commands import Amend, Replace
from tests.helpers import answer, start
from tests.phone.helpers import phone, press, served
from tests.phone.player import Player

expect.set_options(timeout=15_000)


@pytest.fixture
def site(table):
    with served(table) as site:
        yield site


def centre(key):
    box = key.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_late_second_tap_on_buy_does_nothing_and_sell_all_sells(browser, site):
    start(site.table, "kabu")
    answer(site.table, Roll(12), Trade(0, "rail", 2))
    with phone(browser, site.url(), seat=0) as page:
        press(page, "Aoba Rail")
        expect(buy := page.get_by_role("button", name="Buy 1")).to_be_enabled()
        spot = centre(buy)
        page.touchscreen.tap(*spot)
        expect(page.get_by_role("button", name="Done trading")).to_be_enabled()
        assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button')", spot) is None
        page.touchscreen.tap(*spot)
        press(page, "Aoba Rail")
        press(page, "Sell all 3 leaves ¥59,000")
        expect(page.locator("footer")).to_contain_text("Sold 3 Aoba Rail")
    assert site.table.snapshot.play.record.actions[2:] == [Trade(0, "rail", 1), Trade(0, "rail", -3)]


def test_a_key_that_no_layout_could_keep_from_under_the_finger_waits_for_it_to_move(browser, site):
    start(site.table, "kabu")
    with phone(browser, site.url(), seat=0) as page:
        expect(roll := page.get_by_role("button", name="Auto-roll")).to_be_enabled()
        # As if a seat had been picked there. All in one go, so that a slow machine cannot outlast the wait.
        taken = roll.evaluate(
            """(key, [x, y]) => {
                let taken = 0;
                key.onclick = () => taken++;
                const tap = (on, clientX) =>
                    on.dispatchEvent(new MouseEvent('click', { bubbles: true, clientX, clientY: y }));
                return [[document.body, x], [key, x], [document.body, 0], [key, x], [key, x]]
                    .map((each) => (tap(...each), taken));
            }""",
            centre(roll),
        )
        assert taken == [0, 0, 0, 1, 2]


def test_choosing_another_stock_takes_the_focus_from_the_number_of_shares(browser, site):
    start(site.table, "kabu")
    answer(site.table, Roll(12))
    with phone(browser, site.url(), seat=0) as page:
        press(page, "Aoba Rail")
        (field := page.get_by_role("textbox", name="Shares")).fill("3")
        page.locator("button.stock", has_text="Kabuto").dispatch_event("click")  # as in Safari: no focus
        expect(field).not_to_be_focused()
        field.tap()
        page.keyboard.type("12")
        expect(field).to_have_value("12")


def test_a_wrong_card_is_taken_back_and_entered_again(browser, site):
    start(site.table, "eco", phone_entry=True)
    with phone(browser, site.url(), seat=0) as page:
        player = Player(page, site.table)
        player.play(Fund(("loan", "loan", "image")))
        player.retract()
        expect(page.locator(".aside")).to_contain_text("Fund: Loan, Loan, Image")
        press(page, "Refund")
        press(page, "Clear")
        player.play(Fund(("trend", "loan", "image")))
    assert site.table.snapshot.play.record.actions == [Fund(("trend", "loan", "image"))]


def test_a_phone_follows_its_player_when_the_table_changes_and_is_told_of_an_amendment(browser, site):
    def amend(edit):
        site.table.do(Amend(site.table.snapshot.play.revision, edit))

    start(site.table, "eco")
    answer(site.table, Fund(("loan", "loan", "image")))
    with phone(browser, site.url(), seat=1) as page:
        expect(page.locator(".big").first).to_have_text("11")
        amend(Players((0, "Mio", 3, 2, 1), 0))
        expect(page.locator(".big").first).to_have_text("14")
        expect(page.locator("header h1")).to_contain_text("Ben")
        expect(page.locator(".everyone b")).to_have_text(["Aki", "Mio", "Dai", "Chie", "Ben"])
        amend(Replace(0, Fund(("trend", "loan", "image"))))
        expect(page.locator(".aside").last).to_contain_text("Trend, Loan, Image")
        amend(Players((0, 1, 2, 3), 0))
        expect(page.locator(".reason")).to_be_visible()
        expect(page.locator("main button b")).to_have_text(["Aki", "Mio", "Dai", "Chie"])


def test_the_kiosk_switches_entry_on_and_says_whose_phone_entered(browser, ui, site):
    start(site.table, "kabu")
    with phone(browser, site.url(), seat=0) as page:
        ui.wait(1)
        ui.tap("menu", "option.phone_entry", "back")
        Player(page, site.table).play(Roll(12))
        assert "From Aki's phone: Aki rolls 0" in ui.text


@pytest.mark.parametrize(("game", "action"), [("eco", Bid(1, 3)), ("kabu", Correct("cash", 70_000, 1))])
def test_a_game_ended_early_says_so_and_android_is_told_how_to_save_it(browser, site, game, action):
    start(site.table, game, cards="app")
    with phone(browser, site.url(), seat=0) as page:
        answer(site.table, action, End())
        expect(page.locator("header")).to_contain_text("Ended early")
        expect(page.locator("main > p").first).to_have_text(
            "The game was ended early, and scored as it stood."
        )
        expect(page.get_by_role("link", name="Record")).to_be_attached()
        expect(page.locator("main")).not_to_contain_text("tap Keep")
        page.evaluate("Object.defineProperty(navigator, 'userAgent', { value: 'Linux; Android 10' })")
        press(page.locator("nav"), "Game")
        expect(page.locator("main")).to_contain_text("tap Keep")
