"""The phone's order form warns before the tap, as the kiosk's does."""

import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.kabu.rules.actions import Trade
from tests.helpers import answer, start
from tests.phone.helpers import phone, served


@pytest.mark.parametrize(
    ("lang", "warning"),
    [("en", "Buy 2: Fat Finger would take 9 shares"), ("ja", "買う場合：「誤発注」が出たら9株失う")],
)
def test_the_eleventh_share_warns_of_fat_finger_and_moves_no_key(browser, table, lang, warning):
    start(table, "kabu")
    answer(table, Roll(12), Trade(0, "rail", 9))
    with served(table) as site, phone(browser, site.url(), 0, lang, 320, 568) as page:
        page.locator('button[data-subject="stock.rail"]').tap()
        shares, risks = page.locator("footer input"), page.locator(".risks")
        expect(risks).to_be_empty()
        place = shares.bounding_box()
        shares.fill("2")
        expect(risks).to_contain_text(warning)
        assert shares.bounding_box() == place
