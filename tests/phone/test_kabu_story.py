"""What Kabu Game's page tells, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, TurnTile
from companion.table.commands import AutoPass
from tests.helpers import LONG_NAMES, answer, start
from tests.phone.helpers import phone, press, served

expect.set_options(timeout=15_000)


@pytest.fixture
def site(table):
    with served(table) as site:
        yield site


def fall(table):
    """Everyone holds Tsukushi Bio and keeps passing. A tile bankrupts it and another, and a card moves it."""
    answer(table, *(Correct("price", 3, stock=stock) for stock in ("games", "bio")))
    answer(table, *(Correct("shares", 50, seat, "bio") for seat in range(4)), Roll(1))
    for seat in range(4):
        table.do(AutoPass(table.snapshot.play.prompt_id, seat, True))
    answer(table, TurnTile(17))
    answer(table, DrawEvent(8))


@pytest.mark.parametrize(
    ("locale", "title", "passes"),
    [("en", "Tsukushi Bio is bankrupt", "stop passing"), ("ja", "つくしバイオが倒産", "のパスを解除")],
)
def test_a_bankruptcy_and_its_cost_are_seen_without_scrolling(browser, site, locale, title, passes):
    start(site.table, "kabu", names=LONG_NAMES)
    with phone(browser, site.url(), seat=1, locale=locale, width=320, height=568) as page:
        fall(site.table)
        expect(page.locator(".stock .bust")).to_have_count(2)
        first = page.locator(".told").first
        expect(first.locator("b").first).to_have_text(title)
        expect(first.locator(".mine")).to_contain_text("−¥40,000")
        expect(first.locator(".mine")).to_be_in_viewport(ratio=1)
        expect(page.locator(".feed .routine", has_text=passes)).to_have_count(1)
        expect(page.locator(".told", has_text=passes)).to_have_count(0)


def test_a_stock_that_moves_after_its_bankruptcy_shows_both_and_its_chart_falls_to_nothing(browser, site):
    start(site.table, "kabu")
    fall(site.table)
    with phone(browser, site.url(), seat=0) as page:
        row = page.locator(".stock", has_text="Tsukushi Bio")
        expect(row).to_contain_text("listed again at ¥3,200, then +¥1,200")
        press(page, "Charts")
        expect(row.locator(".period-number")).to_have_text(["0", "1"])
        before, after = (
            [float(point.split(",")[1]) for point in line.get_attribute("points").split()]
            for line in row.locator("polyline.down").all()
        )
        nothing = float(row.locator("text.axis", has_text="¥0").get_attribute("y")) - 4
        assert before[0] < before[-1] == nothing
        assert after[-1] < after[0] == before[0]


def test_whoever_enters_the_card_is_told_of_the_tiles_bankruptcy_above_the_keys(browser, site):
    start(site.table, "kabu", phone_entry=True, cards="real")
    with phone(browser, site.url(), seat=0, width=320, height=568) as page:
        answer(site.table, Correct("price", 3, stock="bio"), Roll(1), TurnTile(17))
        expect(page.locator(".faces button")).to_have_count(32)
        expect(page.locator("header").get_by_text("Bankrupt: Tsukushi Bio")).to_be_in_viewport(ratio=1)


def test_a_holding_shows_its_cost_and_a_forced_sale_its_fee(browser, site):
    start(site.table, "kabu", options={"forced_sale_fee": True})
    answer(site.table, Correct("shares", 12, 1, "rail"), Correct("shares", 12, 1, "power"))
    answer(
        site.table, Correct("shares", 2, 0, "rail"), Correct("shares", 5, 0, "bio"), Roll(5), DrawEvent(32)
    )
    answer(site.table, Correct("price", 6, stock="bio"), Correct("position", 9))
    with phone(browser, site.url(), seat=0) as page:
        for name, words in (
            ("Tsukushi Bio", "cost ¥16,000loss ¥2,000"),
            ("Aoba Rail", "cost ¥6,000, 4 free from Fat Fingerprofit ¥12,000"),
            ("Minato Power", "= ¥12,000free from Fat Finger"),
        ):
            expect(page.locator(".stock", has_text=name)).to_contain_text(words)
        expect(page.locator("main")).to_contain_text("The next dividend is 3 squares away.")
        answer(site.table, *map(Done, range(4)))
        answer(site.table, Correct("turn", 0), Roll(6))
        expect(page.locator("footer")).to_contain_text("fee ¥1,000 a stock")
        for lot in page.locator(".lot").all()[:2]:
            lot.locator("input").fill("1")
        expect(page.locator("footer")).to_contain_text("fee ¥2,000")
