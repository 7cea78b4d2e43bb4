"""Seats, names and waiting orders, in real Chromium."""

import random

import pytest
from playwright.sync_api import expect

from companion.core import End, Roll
from companion.games.eco.rules.actions import Bid
from companion.table.commands import Admit
from companion.table.stored.summary import Review
from tests.helpers import answer, open_table, play_on, start, wait_for
from tests.phone.helpers import phone, press, served


def test_giving_up_a_seat_asks_and_anothers_seat_needs_allow_and_shows_no_bid(browser, table):
    start(table, "eco", cards="app")
    answer(table, Bid(3, 7))
    with served(table) as site, phone(browser, site.url(), seat=0) as page:
        press(page, "Seat")
        press(page, "Give up this seat")
        assert 0 in table.snapshot.seating.phones
        press(page, "Give it up")
        for allow in (False, True):
            press(page, "Dai")
            expect(page.locator("main")).to_contain_text("Tap Allow")
            table.do(Admit(3, table.snapshot.seating.asking[3], allow))
            if not allow:
                expect(page.locator(".reason")).to_contain_text("said no")
        expect(page.locator("#notice")).to_have_text("The phone that had Aki's seat took Dai's.")
        expect(page.locator("footer")).to_contain_text("made on another device")
        expect(page.locator("footer :is(button, input)")).to_have_count(0)


def test_with_no_kiosk_a_seated_phone_answers_and_the_loser_is_offered_the_seats(browser, tmp_path):
    with open_table(tmp_path, headless=True) as table, served(table) as site:
        start(table, "eco")
        with phone(browser, site.url(), seat=0) as old, phone(browser, site.url()) as new:
            press(old, "Ledger")
            press(new, "Aki")
            expect(new.locator("main")).to_contain_text("tap Allow on a seated phone")
            press(old, "Allow")
            expect(new.locator("header h1")).to_contain_text("Aki")
            expect(old.locator("main")).to_contain_text("Another phone was given your seat.Which seat")


def test_the_bid_that_is_sent_is_the_last_one_sealed_while_the_link_was_down(browser, table):
    start(table, "eco", cards="app")
    answer(table, *(Bid(seat, 1) for seat in (1, 2, 3)))
    with phone(browser, "about:blank") as page:
        with served(table) as site:
            page.goto(site.url())
            press(page, "Aki")
            page.get_by_role("textbox", name="Your bid").fill("2")
        expect(page.locator(".banner")).to_contain_text("Connection lost")
        press(page, "Seal 2")
        expect(page.locator("footer > :not(.brief)")).to_have_text(
            ["See or change your bidCancel", "Your bid is waiting to be sent."]
        )
        press(page, "See or change")
        page.get_by_role("textbox", name="Your bid").fill("9")
        press(page, "Change to 9")
        expect(page.locator("footer")).not_to_contain_text("9")
        with served(table, port=site.port):
            assert wait_for(lambda: table.snapshot.play.head.state.bids.get(0)) == Bid(0, 9)


def test_a_waiting_bid_can_be_called_off_and_the_sealed_one_stands(browser, table):
    start(table, "eco", cards="app")
    with phone(browser, "about:blank") as page:
        bid, footer = page.get_by_role("textbox", name="Your bid"), page.locator("footer")
        with served(table) as site:
            page.goto(site.url())
            press(page, "Aki")
            bid.fill("2")
            press(page, "Seal 2")
            expect(footer).to_contain_text("Sealed")
        expect(page.locator(".banner")).to_contain_text("Connection lost")
        press(page, "See or change")
        bid.fill("9")
        press(page, "Change to 9")
        press(page, "Cancel")
        expect(footer).to_contain_text("Sealed")
        with served(table, port=site.port):
            expect(page.locator("header")).to_contain_text("live")
            press(page, "Ledger")
            page.locator("main .period").first.wait_for()  # it answers after any order
    assert [each for each in table.snapshot.play.record.actions if isinstance(each, Bid)] == [Bid(0, 2)]


def test_a_star_sends_only_itself_and_every_phone_reads_the_note(browser, table):
    def stored():
        return table.snapshot.stored[0].reviews.get(0)

    start(table, "eco")
    with served(table) as site, phone(browser, site.url(), 0) as aki, phone(browser, site.url(), 1) as ben:
        answer(table, End())
        note = aki.get_by_label("A note for the designer")
        note.fill("Loans are")
        press(aki, "4 of 5")
        press(aki, "4 of 5")
        aki.wait_for_function("() => localStorage.pending == '[]'")
        assert stored() == Review(4, "")
        note.fill("Loans are <b>strong")
        note.press("Enter")
        wait_for(lambda: stored() == Review(4, "Loans are <b>strong"))
        press(ben, "Seat")
        expect(ben.locator(".review")).to_have_text("Aki ★★★★ Loans are <b>strong")
        expect(ben.get_by_text("An iPhone in silent mode")).to_be_visible()
        press(aki, "Clear stars")
        wait_for(lambda: stored() == Review(None, "Loans are <b>strong"))


@pytest.mark.parametrize(("whose", "line"), [("Your figures", "main p"), ("Everyone", "main .feed > *")])
def test_the_ledger_reaches_back_to_the_start_a_page_at_a_time(browser, table, monkeypatch, whose, line):
    def pages(size):
        monkeypatch.setattr("companion.phone.state.STORY_LINES", size)
        monkeypatch.setattr("companion.phone.state.LEDGER_LINES", size)
        page.reload()
        press(page, "Ledger")
        press(page, whose)
        main, earlier = page.locator("main"), page.get_by_role("button", name="Show earlier lines")
        while True:
            expect(main).not_to_contain_text("Waiting for the table")
            yield page.locator(line).all_text_contents()
            if not earlier.count():
                return
            earlier.tap()

    start(table, "eco", cards="app")
    play_on(table, random.Random(1), lambda play: play.head.prompt.period == 4)
    with served(table) as site, phone(browser, site.url(), 0) as page:
        (whole,), parts = list(pages(1000)), list(pages(9))
        assert len(parts) > 1
        assert sorted(text for part in parts for text in part) == sorted(whole)
        press(page, "Show later lines")
        expect(page.locator(line)).to_have_text(parts[-2])


def test_a_waiting_trade_is_shown_and_can_be_called_off(browser, table):
    start(table, "kabu")
    answer(table, Roll(12))
    with phone(browser, "about:blank") as page:
        with served(table) as site:
            page.goto(site.url())
            press(page, "Aki")
            press(page, "Aoba Rail")
        expect(page.locator(".banner")).to_contain_text("Connection lost")
        press(page, "Buy 1")
        expect(page.locator("footer")).to_contain_text("Waiting to be sent: Aoba Rail: Buy 1")
        press(page, "Cancel")
        press(page, "One more")
        press(page, "Buy 2")
        with served(table, port=site.port):
            expect(page.locator(".big").first).to_have_text("¥53,000")


def test_nothing_of_the_last_game_shows_in_the_next(browser, table):
    start(table, "eco")
    with phone(browser, "about:blank") as page:
        with served(table) as site:
            page.goto(site.url())
            press(page, "Aki")
            press(page, "Ledger")
            expect(page.locator("main")).to_contain_text("starting money")
            press(page, "Seat")
            for name, said in (
                ("", "at least one visible"),
                ("ben", "already called"),
                ("Mio", "Aki is now Mio"),
            ):
                page.get_by_label("Your name").fill(name)
                press(page, "Save")
                expect(page.locator("#notice")).to_contain_text(said)
            page.get_by_label("Your name").fill("Half typed")
            start(table, "kabu", names=("Wu", "Xi", "Yu", "Zed"))
            press(page, "Xi")
            expect(page.locator("header h1")).to_contain_text("Xi")
        expect(page.locator(".banner")).to_contain_text("Connection lost")
        press(page, "Ledger")
        expect(page.locator("main > :not(.row)")).to_have_text("Waiting for the table…")
    assert table.snapshot.play.setup.players == ("Wu", "Xi", "Yu", "Zed")


def test_with_no_kiosk_a_request_is_granted_once_the_phone_that_could_answer_has_died(browser, tmp_path):
    with open_table(tmp_path, headless=True) as table, served(table) as site:
        start(table, "eco")
        with phone(browser, site.url()) as new:
            with phone(browser, site.url(), seat=0):
                press(new, "Aki")
                expect(new.locator("main")).to_contain_text("tap Allow on a seated phone")
            expect(new.locator("header h1")).to_contain_text("Aki")
