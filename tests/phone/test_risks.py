"""The phone's order form warns before the tap, as the kiosk's does."""

import pytest
from playwright.sync_api import expect

from companion.core import Figure, Roll
from companion.games.kabu.rules.actions import Correct, Trade
from tests.helpers import answer, start
from tests.phone.helpers import phone, served


@pytest.mark.parametrize(
    ("lang", "warning"),
    [("en", "Buy 2: Fat Finger would take 9 shares"), ("ja", "買う場合：「誤発注」が出たら9株失う")],
)
def test_the_eleventh_share_warns_of_fat_finger_and_moves_no_key(browser, table, lang, warning):
    cap = start(table, "kabu").edition.payoff_cap  # so that no sale is a risk
    answer(table, Correct("cash", cap, 0), Roll(12), Trade(0, "rail", 9))
    with served(table) as site, phone(browser, site.url(), 0, lang, 320, 568) as page:
        page.locator('button[data-subject="stock.rail"]').tap()
        shares, risks = page.locator("footer input"), page.locator(".risks")
        expect(risks).to_be_empty()
        place = shares.bounding_box()
        shares.fill("2")
        expect(risks).to_contain_text(warning)
        assert shares.bounding_box() == place


def test_sell_all_warns_of_payoff_before_its_one_tap(browser, table):
    cap = start(table, "kabu").edition.payoff_cap
    play = answer(table, Correct("cash", cap, 0), Correct("shares", 9, 0, "rail"), Roll(12))
    sale = play.preview(Trade(0, "rail", -9))
    raised = sum(entry.delta for entry in sale if entry.figure == Figure("cash", 0))
    with served(table) as site, phone(browser, site.url(), 0, "en", 320, 568) as page:
        page.locator('button[data-subject="stock.rail"]').tap()
        warning = f"Sell all 9: Payoff would take ¥{raised:,}"
        expect(page.locator(".risks")).to_contain_text(warning)
        page.locator("footer input").fill("9")
        expect(page.locator(".risks small", has_text="Payoff")).to_have_text([warning])
