"""The audit of each game's screens. test_evening.py audits those between games."""

import random

import pytest
from playwright.sync_api import expect

from companion.core import End, Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Correct
from companion.table.commands import Claim
from tests.helpers import LONG_NAMES, answer, open_table, play_on, start
from tests.phone.audit import Audit, reshape
from tests.phone.helpers import phone, served, token
from tests.phone.player import Player

expect.set_options(timeout=15_000)


def until(player, kind):
    """Plays on until the first seat is asked for that."""
    play_on(
        player.table,
        random.Random(1),
        lambda play: play.head.prompt.kind == kind and 0 in play.head.prompt.seats,
    )


def eco_screens(player):
    page, table = player.page, player.table
    start(table, "eco", 5, names=LONG_NAMES, phone_entry=True, guided=True)
    page.locator("main input").wait_for()
    yield "seats"
    page.locator("main button").first.tap()
    player.catch_up()
    yield "cards"
    until(player, "bid")
    player.type(player.w("eco.page.amount"), 10)
    yield "bid"
    player.play(Bid(0, 0))
    yield "sealed"
    answer(table, *(Bid(seat, seat) for seat in range(1, 5)))
    for kind in ("act", "place"):
        until(player, kind)
        player.catch_up()
        yield kind
    table.do(Claim(0, token(9)))
    page.locator(".request").wait_for()
    yield "request"
    player.key("page.seat.refuse").tap()
    answer(table, End())
    player.key("page.past.stars", rating=4).tap()
    page.locator("small.good").wait_for()
    yield "results"
    player.key("page.tab.seat").tap()
    page.locator(".review").wait_for()
    for key in ("page.save.choices", "page.own_seat.leave"):
        page.locator("main:not([aria-disabled])").wait_for()
        player.key(key).tap()
    player.key("page.edition.send").wait_for()
    yield "seat"


def kabu_screens(player):
    page, table = player.page, player.table
    start(table, "kabu", 3, names=LONG_NAMES, phone_entry=True)
    page.locator("main button").first.tap()
    player.catch_up()
    yield "roll"
    answer(table, *(Correct("shares", 120, 0, id) for id in ("rail", "motors", "bio")))
    player.play(Roll(6))
    player.type(player.w.show(table.snapshot.play.edition.stock("rail").name), 120)
    yield "forced-sale"
    until(player, "trade")
    player.catch_up()
    page.locator("button.stock").first.tap()
    yield "order"
    for name, key, then in (
        ("charts", "page.tab.charts", ".chart"),
        ("ledger", "page.tab.ledger", ".period"),
        ("story", "page.ledger.everyone", ".told"),
        ("help", "page.help", ".spread"),
    ):
        player.key(key).tap()
        page.locator(f"main {then}").first.wait_for(state="attached")
        yield name
    page.locator("main .row.even button").nth(1).tap()
    page.context.set_offline(True)
    page.locator(".banner").wait_for()
    yield "deck-offline"


TOURS = [eco_screens, kabu_screens]


@pytest.mark.parametrize("lang", ["en", pytest.param("ja", marks=pytest.mark.slow)])
@pytest.mark.parametrize("screens", TOURS)
def test_axe_finds_nothing_serious_and_nothing_is_cut_off(browser, tmp_path, screens, lang):
    audit = Audit()
    with (
        open_table(tmp_path, headless=True) as table,
        served(table) as site,
        phone(browser, site.url(), None, lang, 360, 640) as page,
    ):
        for name in screens(Player(page, table, lang)):
            audit(page, name)
    assert audit.faults == []


def test_all_text_follows_the_browsers_text_size(browser, table):
    sizes = """() => [...document.querySelectorAll('#page *:not(svg, svg *)')]
        .map((node) => parseFloat(getComputedStyle(node).fontSize))"""
    start(table, "kabu", guided=True)
    answer(table, Roll(12))
    with served(table) as site, phone(browser, site.url(), seat=0) as page:
        usual = page.evaluate(sizes)
        reshape(page, 720, 1400, 32)
        assert page.evaluate(sizes) == pytest.approx([2 * size for size in usual], abs=0.1)


def test_sideways_a_forced_sale_stands_over_its_key_and_beside_its_cause(browser, table):
    start(table, "kabu")
    answer(table, *(Correct("shares", 120, 0, id) for id in ("rail", "motors")), Roll(6))
    with served(table) as site, phone(browser, site.url(), 0, width=568, height=320) as page:
        field = page.locator("footer").get_by_role("textbox", name="Aoba Rail")
        field.fill("120")
        for each in (field, page.locator("footer .primary"), page.locator("main .told").first):
            expect(each).to_be_in_viewport(ratio=0.99)
        assert field.evaluate("field => field.scrollWidth <= field.clientWidth")
