"""Furigana on the phone page, in real Chromium."""

import random

from playwright.sync_api import expect

from tests.helpers import NAMES, play_on, start
from tests.kiosk.stops import at
from tests.phone.helpers import phone, served


def test_the_switch_puts_readings_over_terms_but_not_names_and_is_kept(browser, table):
    start(table, "kabu", names=("現金王", *NAMES[1:]))
    play_on(table, random.Random(1), at("trade"))
    with served(table) as site, phone(browser, site.url(), 0, "ja", 320, 568) as page:
        page.locator("nav button").last.tap()
        expect(page.locator("rt")).to_have_count(0)
        page.get_by_role("button", name="ふりがな").tap()
        page.reload()
        term = page.locator("header ruby", has_text="総資産").first
        expect(term.locator("rt")).to_have_text("そうしさん")
        kana, word = term.locator("rt").bounding_box(), term.bounding_box()
        assert kana["y"] + kana["height"] / 2 < word["y"] and kana["height"] >= 10
        expect(page.locator("ruby", has_text="現金")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
