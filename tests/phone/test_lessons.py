"""The guide on a phone: each keeps its own place."""

import itertools
import json
import random

import pytest
from playwright.sync_api import expect

from companion.core import Roll, TableOptions
from companion.core.guide import Controls
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, Trade
from companion.phone.lessons import lessons_for
from companion.phone.link import SHORT_BLOCK
from companion.phone.state import guide_for
from companion.storage.names import LONGEST_NAME
from companion.table.commands import Claim, Undo
from companion.table.telling import guide
from tests.helpers import answer, open_table, play_on, start
from tests.phone.helpers import phone, press, served, state_of, token
from tests.table.test_controls import absent_controls

SMALL = {"seat": 0, "width": 320, "height": 568}


@pytest.fixture
def site(table):
    with served(table) as site:
        yield site


def asked(table, seat, read=(), lang="en"):
    return json.loads(lessons_for(table.snapshot, token(seat), lang, read))


def seat_all(table):
    for seat in range(len(table.snapshot.play.setup.players)):
        table.do(Claim(seat, token(seat)))


def title(page):
    return page.locator(".lessons > b")


def test_a_seat_has_three_lessons_until_its_own_first_move_however_late_it_joins(table):
    start(table, "kabu", cards="app", guided=True)
    answer(table, Roll(12))
    answer(table, Trade(0, "power", 11), Done(0))
    seat_all(table)
    assert asked(table, 3)["unread"] == ["goal", "prices", "trade"]
    assert asked(table, 0, {"goal", "prices", "trade"})["unread"] == ["misorder"]
    answer(table, Done(1))
    assert "Ben would lose ¥20,000" in asked(table, 1, {"goal", "prices", "trade"})["lesson"]["details"][0]
    assert asked(table, None) == {"type": "lessons", "unread": [], "lesson": None, "subject": None}


def test_a_hidden_holding_teaches_only_its_owner_and_fetches_no_picture(table):
    start(table, "kabu", options={"trade_together": True}, cards="app", guided=True, hidden=True)
    seat_all(table)
    answer(table, Roll(12))
    answer(table, Trade(1, "power", 1))
    read = {"goal", "prices", "trade"}

    def others():
        return asked(table, 1, read), state_of(table, token(1)), guide.due(table.snapshot.play)

    before = others()
    answer(table, Trade(0, "power", 11))
    assert others() == before
    own = asked(table, 0, read)["lesson"]
    assert "Aki holds 11" in own["details"][0] and "pictures" not in own


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_every_lesson_takes_one_short_block(table, game):
    start(table, game, 5, names=[letter * LONGEST_NAME for letter in "あいうえお"], guided=True)
    seat_all(table)
    read, sizes = set(), []

    def read_all(_):
        while unread := json.loads(sent := lessons_for(table.snapshot, token(0), "ja", read))["unread"]:
            read.add(unread[0])
            sizes.append(len(sent))

    play_on(table, random.Random(1), read_all)
    assert len(sizes) > 8 and max(sizes) < SHORT_BLOCK / 2


def test_the_state_and_the_help_are_worded_for_a_phone(table):
    start(table, "eco", cards="app", guided=True)
    seat_all(table)
    assert "seal it" in state_of(table, token(0))["lessons"][-1]["details"][0]
    assert "See or change your bid" in guide_for(table.snapshot, "en").decode()


def test_a_lesson_outlasts_every_move_until_it_is_put_away(browser, site):
    start(site.table, "eco", cards="app", guided=True)
    with phone(browser, site.url(), seat=0) as page:
        expect(title(page)).to_have_text("The greenest company wins")
        answer(site.table, *(Bid(seat, seat) for seat in range(4)))
        expect(page.locator("footer")).to_contain_text("You are 4th")
        expect(title(page)).to_have_text("The greenest company wins")
        press(page, "Skip all")
        expect(page.locator(".lessons")).to_be_hidden()


def test_a_reload_a_language_and_an_undo_keep_the_place(browser, site):
    start(site.table, "kabu", cards="app", guided=True)
    answer(site.table, Roll(12))
    with phone(browser, site.url(), **SMALL) as page:
        expect(title(page)).to_have_text("Buy low, sell high")
        page.reload()
        expect(title(page)).to_have_text("Buy low, sell high")
        expect(page.locator("#spoken")).to_contain_text("Buy low, sell high")
        press(page, "Next")
        press(page, "日本語")
        expect(title(page)).to_have_text("株価は理論株価に近づく")
        press(page, "次へ")
        expect(title(page)).to_have_text("ダイスの後は全員が売買")
        site.table.do(Undo())
        expect(page.locator(".lessons")).to_be_hidden()
        answer(site.table, Roll(12))
        page.reload()
        expect(title(page)).to_have_text("ダイスの後は全員が売買")
        start(site.table, "kabu", cards="app", guided=True)
        expect(title(page)).to_have_text("安く買って、高く売ろう")


def test_a_lesson_that_waits_has_the_numbers_of_the_moment(browser, site):
    start(site.table, "kabu", cards="app", guided=True)
    answer(site.table, Roll(12))
    with phone(browser, site.url(), seat=0) as page:
        press(page, "Skip all")
        answer(site.table, Trade(0, "power", 1))
        expect(page.locator(".lesson")).to_contain_text("Aki would lose ¥16,000")
        answer(site.table, Trade(0, "power", 1))
        expect(page.locator(".lesson")).to_contain_text("Aki would lose ¥13,000")


def test_a_phone_switches_the_guide_on_and_off_for_itself(browser, site):
    start(site.table, "kabu", cards="app")
    with phone(browser, site.url(), seat=0) as page:
        expect(page.locator(".lessons")).to_be_hidden()
        for name in ("Rules and cards", "Guide me on this phone", "Rules and cards"):
            press(page, name)
        expect(title(page)).to_have_text("Buy low, sell high")
        page.reload()
        expect(title(page)).to_have_text("Buy low, sell high")
        assert not site.table.snapshot.play.table_options.guided
        start(site.table, "eco", cards="app", guided=True)
        expect(title(page)).to_have_text("The greenest company wins")
        press(page, "Stop the guide")
        page.reload()
        expect(page.locator("table")).to_be_visible()
        expect(page.locator(".lessons")).to_be_hidden()
        assert site.table.snapshot.play.table_options.guided


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_a_small_phone_shows_a_lesson_with_its_key_and_the_stock_that_it_describes(browser, site, locale):
    start(site.table, "kabu", cards="app", guided=True)
    answer(site.table, Roll(12))
    with phone(browser, site.url(), locale=locale, **SMALL) as page:
        words, key = page.locator(".lesson"), page.locator(".lesson + button")
        for _ in ("prices", "trade"):
            before = words.text_content()
            key.tap()
            expect(words).not_to_have_text(before)
            stock = page.locator(".lessons .stock")
            assert stock.locator("b").first.text_content() in words.text_content()
            for each in (words, key, stock):
                expect(each).to_be_in_viewport(ratio=0.99)
            expect(page.locator(".stock")).to_have_count(9)


@pytest.mark.parametrize("headless", [False, True])
def test_a_prompt_names_only_the_controls_that_are_there(browser, tmp_path, headless):
    with open_table(tmp_path, headless) as table, served(table) as site:
        start(table, "kabu", 3)
        with phone(browser, site.url(), seat=0) as page:
            for game, cards, entry in itertools.product(("kabu", "eco"), ("real", "app"), (False, True)):
                play = start(table, game, 3, cards=cards, phone_entry=entry)
                controls = Controls(TableOptions(cards, phone_entry=entry), "phone", headless, phones=True)
                expect(page.locator("#page")).to_have_attribute("data-prompt", play.prompt_id)
                for lang, other in (("ja", "日本語"), ("en", "English")):
                    before = page.locator("footer .move").last.text_content()
                    press(page, other)
                    expect(page.locator("footer .move").last).not_to_have_text(before)
                    assert absent_controls(page.locator("footer").inner_text(), controls) == [], (
                        controls,
                        lang,
                    )
