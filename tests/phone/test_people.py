"""People, Tonight and the turn timer on a phone."""

import json
from itertools import count
from unittest.mock import patch

import pytest

from companion.games.kabu.rules.actions import Trade
from companion.phone.new_game import form_for
from companion.phone.orders import command_for
from companion.phone.past_games import past_games_for
from companion.phone.people import people_for
from companion.phone.protocol import Forget
from companion.phone.state import state_for
from companion.table.commands import Claim, Invite, Join, PauseTimer, Refuse, SetReading
from tests.helpers import LONG_NAMES, answer, chance, open_table, start, wait_for
from tests.phone.audit import Audit
from tests.phone.big_screen import big_screen
from tests.phone.helpers import phone, secret, served
from tests.table.test_people import id_of, names, short_game
from tests.table.test_tonight import bidding


def as_phone(page, site, number):
    page.add_init_script(f"localStorage.secret = '{secret(number)}'")
    page.goto(site.url())


def key(page, name):
    return page.get_by_role("button", name=name).first


def test_no_phone_is_sent_anothers_token_and_only_a_table_with_no_kiosk_lets_it_remove_people(table):
    table.do(Join(secret(0), "Aki", 2))
    short_game(table)
    now = table.do(Claim(1, secret(1)))
    sent = [
        state_for(now, secret(1), "en"),
        people_for(now, secret(1), "en", id_of(table, "Aki")),
        form_for(now, table.folder, "en"),
    ]
    assert all(b"Aki" in each and secret(0).encode() not in each for each in sent)
    assert "known" not in json.loads(sent[0])["lobby"]
    assert isinstance(command_for(Forget(id_of(table, "Aki"), id="1"), secret(1), now), Refuse)


def test_a_hidden_trade_changes_no_byte_of_the_timer(table):
    play = start(table, "kabu", 2, cards="app", hidden=True, timer="30s")
    while play.head.prompt.kind != "trade":
        play = chance(table)
    before = state_for(table.snapshot, "watcher", "en")
    with patch("companion.table.timer.tick", lambda: table.snapshot.timer.since + 9):
        answer(table, Trade(play.head.prompt.seats[0], "rail", 1))
        assert b'"timer":{' in before and state_for(table.snapshot, "watcher", "en") == before


def test_past_games_say_whether_they_count(table):
    short_game(table)
    short_game(table, practice=True)
    start(table, "eco")
    listed = json.loads(past_games_for(table.snapshot, "watcher", "en", 1))["games"]
    assert [(game["id"], game["kind"]) for game in listed] == [(2, "practice"), (1, "counted")]


def test_a_known_phone_joins_with_one_tap_gives_a_reading_and_pauses_the_timer(browser, table):
    table.do(Join(secret(0), "Ben", 3))
    short_game(table)
    start(table, "eco", names=("W", "X", "Y", "Z"))
    table.do(Invite(on=True))
    with served(table) as site, phone(browser, "about:blank", width=320, height=568) as page:
        as_phone(page, site, 0)
        page.get_by_text("Welcome back, Ben!").wait_for()
        page.get_by_role("button", name="Join", exact=True).tap()
        joiner = wait_for(lambda: table.snapshot.seating.joined.get(secret(0)))
        assert (joiner.name, joiner.mark) == ("Ben", 3)
        table.do(Invite(on=False))
        bidding(table, timer="2min")
        page.locator(".timer", has_text="1:").wait_for()
        page.locator(".timer").tap()
        key(page, "Resume").wait_for()
        assert table.snapshot.timer.paused
        page.locator("nav button").last.tap()
        page.get_by_label("How the table should say it").fill("벤")
        page.get_by_role("button", name="Set", exact=True).tap()
        wait_for(lambda: table.snapshot.reading("Ben") == "벤")


@pytest.mark.slow
def test_with_no_kiosk_a_phone_shows_tonight_merges_removes_and_picks_people(browser, tmp_path):
    audit = Audit(["zoomed"])
    with open_table(tmp_path, headless=True) as table:
        short_game(table, ("Aki", LONG_NAMES[4], "Chie"))
        table.do(SetReading("べん", ""))
        with patch("companion.table.transaction.tick", count(10**7, 7).__next__):
            short_game(table)
        table.do(Claim(0, secret(0)))
        with served(table) as site, phone(browser, "about:blank", width=320, height=568) as page:
            as_phone(page, site, 0)
            page.get_by_text("Thinking time").first.wait_for()
            key(page, "Tonight").tap()
            page.locator(".people .chosen", has_text=f"Ben, {LONG_NAMES[4]}").wait_for()
            audit(page, "tonight")
            page.locator(".people button", has_text="Ben").first.tap()
            key(page, "Same person as").tap()
            key(page, "Merge “べん”").tap()
            key(page, "Separate “べん”").wait_for()
            key(page, "Back").tap()
            page.locator(".people button", has_text="Chie").first.tap()
            key(page, "Remove").tap()
            audit(page, "record")
            page.locator(".people .sends", has_text="Remove").tap()
            wait_for(lambda: names(table) == ["Aki", "Ben", LONG_NAMES[4]])
            key(page, "New game").tap()
            page.locator(".picks button").tap()
            assert page.locator(".player input").last.input_value() == LONG_NAMES[4]
    assert audit.faults == []


@pytest.mark.slow
def test_the_big_screen_counts_down_and_shows_a_pause(browser, table):
    bidding(table, timer="2min")
    with served(table) as site, big_screen(browser, site, size=(1280, 720)) as screen:
        screen.wait(60)
        screen.page.locator(".timer", has_text="1:").wait_for()
        table.do(PauseTimer(True))
        screen.page.locator(".timer", has_text="Paused").wait_for()
