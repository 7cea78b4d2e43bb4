"""The page by ear, by keyboard, with Back, and with large text, in real Chromium."""

import random

import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules import actions as kabu
from companion.table.commands import Claim, Rename, Undo
from tests.helpers import answer, random_action, start
from tests.phone.helpers import phone, press, served, token
from tests.phone.player import Player, Typist

expect.set_options(timeout=15_000)

LISTEN = """() => {
    window.heard = [];
    new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
        addedNodes.forEach((line) => heard.push(line.textContent))))
        .observe(document.querySelector('[role=log]'), { childList: true });
}"""


@pytest.fixture
def site(table):
    with served(table) as site:
        yield site


def heard(page, last):
    """All that a screen reader has been given since the last call, once it has been given `last`."""
    page.wait_for_function("last => heard.some((line) => line.includes(last))", arg=last)
    return page.evaluate("heard.splice(0)")


def test_a_reveal_is_heard_once_with_what_it_cost_and_before_the_prompt(browser, site):
    table = site.table
    start(table, "eco", cards="app")
    with phone(browser, site.url(), seat=0) as page:
        page.evaluate(LISTEN)
        page.get_by_role("textbox", name="Your bid").fill("1")
        page.keyboard.press("Enter")
        answer(table, Bid(1, 9), Bid(2, 8))
        before = heard(page, "Sealed")
        assert not any(digit in "".join(before) for digit in "189")  # a neighbour may hear it too
        answer(table, Bid(3, 7))
        reveal, rank, prompt = heard(page, "Waiting for Ben")
        assert "Ben" in reveal and "bad rep" in reveal.partition("You: ")[2]
        assert (rank, prompt) == ("You are 4th, with a bid of 1.", "Waiting for Ben")
        table.do(Rename(1, "Mio"))
        assert not any("You" in line for line in heard(page, "Waiting for Mio"))
        press(page, "日本語")
        page.locator(".mine", has_text="悪評").first.wait_for()
        assert heard(page, "Mioさんの番です") == [
            "あなたは4位です（投資額1金）",
            "Mioさんの番です",
        ]  # but no story


def test_equal_moves_are_each_heard_and_an_undo_replays_nothing(browser, site):
    table = site.table
    start(table, "kabu")
    answer(table, Roll(12))
    with phone(browser, site.url(), seat=1) as page:
        page.evaluate(LISTEN)
        for _ in range(2):
            answer(table, kabu.Trade(0, "rail", 1))
            (trade,) = heard(page, "Aoba Rail")
            assert trade.startswith("Aki buys 1")
        table.do(Undo())
        assert len(heard(page, "Undone")) == 1
        answer(table, kabu.Done(0))
        assert heard(page, "Your move")[-1].startswith("Your move. ")


def test_a_change_of_language_replays_no_seat_news(browser, site):
    start(site.table, "eco", cards="app")
    with phone(browser, site.url(), seat=0) as page:
        site.table.do(Claim(1, token(1)))
        site.table.do(Rename(1, "Mio"))
        expect(page.locator("#notice")).to_contain_text("Mio")
        press(page, "Seat")
        news = page.locator("main small", has_text="Mio").first
        english = news.text_content()
        page.evaluate("document.getElementById('notice').replaceChildren()")
        press(page, "日本語")
        expect(news).not_to_have_text(english)
        assert page.locator("#notice").text_content() == ""


@pytest.mark.parametrize(("game", "seats"), [("eco", 3), pytest.param("kabu", 2, marks=pytest.mark.slow)])
def test_a_whole_game_by_keyboard_alone(browser, site, game, seats):
    """As the first seat, which also enters its die and cards. The focus is checked at every key."""
    table, rng, typed = site.table, random.Random(7), set()
    start(table, game, seats, phone_entry=True)
    with phone(browser, site.url()) as page:
        typist = Typist(page, table)
        typist.press(page.get_by_role("button", name="Aki"))
        while not (play := table.snapshot.play).over:
            action = random_action(play.game, play.head.state, rng)
            if isinstance(action, kabu.Trade | kabu.TakeBack) and action.kind in typed and rng.random() < 0.8:
                action = kabu.Done(action.seat)  # keeps the game short
            if getattr(action, "seat", play.game.turn(play.head.state)) == 0:
                typist.play(action)
                typed.add(action.kind)
                assert table.snapshot.play.record.actions[len(play.record.actions)] == action
            else:
                answer(table, action)
        expect(page.locator("footer")).to_contain_text("won")
    assert typed >= ({"bid", "place", "roll"} if game == "eco" else {"trade", "done", "roll"})


def test_the_focus_goes_into_an_order_and_back_to_its_stock_and_never_onto_another_key(browser, site):
    start(site.table, "kabu")
    answer(site.table, Roll(12))
    with phone(browser, site.url(), seat=0) as page:
        stock, typist = page.locator("button.stock").nth(2), Typist(page, site.table)
        for leave in (
            lambda: page.keyboard.press("Escape"),
            lambda: typist.press(typist.key("kabu.page.buy", shares=1)),
        ):
            typist.press(stock)
            expect(page.locator("footer")).to_be_focused()
            leave()
            expect(stock).to_be_focused()
        typist.press(typist.key("kabu.page.done"))
        expect(page.locator("footer")).to_contain_text("Waiting for Ben")
        expect(page.locator("footer")).to_be_focused()


def back(page):
    """Returns once the page has stepped forward again."""
    page.evaluate("""() => new Promise((resolve) => {
        addEventListener('popstate', ({ state }) => state && resolve());
        history.back();
    })""")


def test_back_closes_what_is_open_and_never_leaves_the_game(browser, site):
    start(site.table, "kabu")
    answer(site.table, Roll(12))
    with phone(browser, site.url(), seat=0) as page:
        order, market = page.get_by_role("textbox", name="Shares"), page.locator("button.stock").first
        press(page, "Aoba Rail")
        press(page, "Rules and cards")
        expect(market).to_be_hidden()
        back(page)
        expect(order).to_be_visible()
        back(page)
        expect(order).to_be_hidden()
        page.reload()
        press(page, "Seat")
        press(page, "Give up this seat")
        back(page)
        expect(page.get_by_role("button", name="Give up this seat")).to_be_visible()
        entries = page.evaluate("history.length")
        for _ in range(3):
            back(page)
            expect(market).to_be_visible()
        assert (page.url, page.evaluate("history.length")) == (site.url(), entries)


def test_back_closes_each_form(browser, site):
    start(site.table, "kabu", phone_entry=True)
    with phone(browser, site.url(), seat=0) as page:
        player = Player(page, site.table)

        def opens_and_closes(key):
            page.locator("[aria-disabled]").first.wait_for(state="detached")
            key.tap()
            expect(page.locator(".closes")).to_have_count(1)
            back(page)
            expect(page.locator(".closes")).to_have_count(0)
            expect(key).to_be_visible()

        opens_and_closes(player.key("page.entry.other_die", marks=player.w("kabu.die.name_sub")))
        player.play(Roll(12))
        opens_and_closes(player.key("page.entry.wrong"))
        press(page, "Seat")
        for form in ("setup.open", "propose.end", "propose.hand_over", "save.choices"):
            opens_and_closes(player.key(f"page.{form}"))
