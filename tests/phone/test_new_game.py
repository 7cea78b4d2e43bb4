"""Joining the next game, and setting it up on a phone."""

import json

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from companion.core import MARKS, TableOptions
from companion.core.registry import GAMES
from companion.phone.link import SHORT_BLOCK
from companion.phone.new_game import form_for
from companion.storage.names import LONGEST_NAME
from companion.storage.record import new_setup
from companion.table.commands import Invite, Join, Start, Unjoin
from tests.helpers import open_table, start, wait_for
from tests.phone.helpers import clients, in_thread, phone, press, served, token


def players(*names):
    return [{"name": name, "mark": mark} for mark, name in enumerate(names)]


@pytest.mark.parametrize("game", GAMES)
def test_the_longest_order_takes_one_block(table, game):
    """Two blocks would be over the limit on a message, once they were boxed."""
    [offer] = (
        each
        for each in json.loads(form_for(table.snapshot, table.folder, "ja"))["games"]
        if each["name"] == game
    )
    order = {"type": "start", "id": "x" * 24, "game": 99999, "prompt": "99999.9999", "random_start": False}
    order |= {"name": game, "edition": offer["edition"], "options": offer["options"]}
    order["rules"] = {rule["name"]: False for rule in offer["rules"]}
    order["players"] = [{"name": "𠮷" * LONGEST_NAME, "mark": 0, "computer": "hard"}] * MARKS
    assert len(json.dumps(order, ensure_ascii=False, separators=",:").encode()) <= SHORT_BLOCK


@in_thread
async def test_a_bad_order_says_why_and_starts_nothing(table):
    good = {"name": "eco", "players": players("Aki", "Ben", "Chie")}
    mistakes = {
        "chess": {"name": "chess"},
        "3 to 5": {"players": []},
        "already": {"players": players("Aki", "Ben", "AKI")},
        "colour": {"players": [{"name": name, "mark": 7} for name in "ABC"]},
        "jokers": {"rules": {"jokers": True}},
        "edition": {"edition": "nonsense"},
    }
    with served(table) as site:
        async with clients(site, None) as (client,):
            assert await client.order("start", **good)
            assert await client.order("join", name="Aki", mark=0) is None
            for cause, mistake in mistakes.items():
                assert cause in await client.order("start", **good | mistake)
            assert table.snapshot.play is None
            assert await client.order("start", **good) is None
            assert client.state["seat"] == 0


def test_a_seated_phone_joins_changes_and_leaves_while_the_kiosk_invites(browser, table):
    def joined():
        return to_builtins(list(table.snapshot.seating.joined.values()))[1:]

    start(table, "eco")
    table.do(Join(token(9), "Zoe", 0))
    with served(table) as site, phone(browser, site.url(), 0) as page:
        table.do(Invite(True))
        expect(page.get_by_role("button", name="Orange circle: Zoe has it")).to_be_disabled()
        expect(name := page.get_by_label("Your name")).to_have_value("Aki")
        name.fill("zoe")
        name.press("Enter")
        expect(page.locator("#notice")).to_contain_text("zoe")
        name.fill("أمل")
        press(page, "Join")
        expect(page.locator("section .name")).to_have_text(["●\u00a0Zoe", "★\u00a0أمل (you)"])
        press(page, "Yellow heart")
        press(page, "Save the change")
        wait_for(lambda: joined() == [{"name": "أمل", "mark": 4}])
        press(page, "Withdraw")
        wait_for(lambda: joined() == [])
        table.do(Invite(False))
        page.locator("nav").wait_for()


def test_the_form_starts_from_the_last_game_and_follows_who_joins(browser, tmp_path):
    with open_table(tmp_path, headless=True) as table, served(table) as site:
        setup = new_setup("kabu", ["Aki", "Player 2", "Robot"], {"spare_stable": True})
        table.do(Start(setup, TableOptions("app", hidden=True), computers={2: "hard"}))
        with phone(browser, site.url(), 0) as page, phone(browser, site.url()) as newcomer:
            press(page, "Seat")
            press(page, "New game")
            expect(page.locator(".player")).to_have_count(3)
            press(newcomer, "Play in the next game")
            newcomer.get_by_label("Your name").fill("Zoe")
            press(newcomer, "Green square")
            press(newcomer, "Join")
            expect(page.locator(".player").nth(1)).to_contain_text("Zoe")
            table.do(Join(token(9), "Gone", 3))
            expect(page.locator(".player")).to_have_count(4)
            table.do(Unjoin(token(9)))
            expect(page.locator(".player")).to_have_count(3)
            press(page, "Move Zoe up")
            press(page, "More")
            press(page, "Fee on a forced sale")
            press(page, "Start Kabu")
            expect(newcomer.locator("h1")).to_contain_text("Zoe")
            expect(page.locator("nav [aria-current]")).to_have_text("Game")
    play = table.snapshot.play
    assert (play.setup.players, play.marks, play.computers) == (
        ("Zoe", "Aki", "Cog"),
        (2, 0, 1),
        {2: "hard"},
    )
    assert play.setup.options == play.game.options(spare_stable=True, forced_sale_fee=True)
    assert play.table_options.hidden
