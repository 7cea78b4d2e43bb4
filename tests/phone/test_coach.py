"""Practising on a phone, with no kiosk."""

from playwright.sync_api import expect

from tests.helpers import open_table, wait_for
from tests.kiosk.tour_coach import computers_move
from tests.phone.helpers import phone, press, served


def tap(page, name):
    page.locator("[aria-disabled]").first.wait_for(state="detached")
    page.evaluate("document.body.click()")
    press(page, name)


def test_one_tap_starts_practice_with_hints_and_reasons(browser, tmp_path):
    with (
        open_table(tmp_path, headless=True) as table,
        served(table) as site,
        phone(browser, site.url()) as page,
    ):
        tap(page, "Eco Crazy")
        wait_for(lambda: table.snapshot.play)
        computers_move(table)
        tap(page, "Hint")
        hinted = page.locator(".coach b").inner_text()
        tap(page, "Make this move")
        state = wait_for(lambda: (state := table.snapshot.play.head.state).ranks and state)
        assert hinted == f"Bid {state.bids[0].amount}"
        tap(page, "Computers' reasons")
        expect(page.locator(".coach")).to_contain_text("A bid by feel")
        face = page.locator(".coach img.robot").first
        face.scroll_into_view_if_needed()
        expect(face).not_to_have_js_property("naturalWidth", 0)
