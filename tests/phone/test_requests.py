"""What a phone asks of the table, and what it is asked."""

import itertools

import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, TakeBack, Trade
from companion.phone import server
from companion.table.commands import Claim
from companion.table.seats.presence import RELOAD_SECONDS, Presence
from tests.helpers import open_table, start, wait_for
from tests.phone.helpers import act, clients, in_thread, phone, press, served, state_of, token
from tests.phone.test_entry import refusal, seated, send


@pytest.fixture
def headless(tmp_path):
    with open_table(tmp_path, headless=True) as table:
        yield table


def offers(table, seat):
    return [tuple(each.values()) for each in state_of(table, token(seat)).get("take_backs", [])]


def test_a_take_back_names_its_move_and_who_is_asked_and_each_of_them_what_would_go(headless):
    seated(headless, "kabu", 3)
    send(headless, 0, "enter", values=[12])
    [(order, what, asks)] = offers(headless, 0)
    assert (order, asks) == ("retract", [])
    assert what.startswith("Aki rolls 12")
    act(headless, token(0), Done(0))
    act(headless, token(1), Trade(1, "rail", 2))
    assert [(order, asks) for order, _, asks in offers(headless, 0)] == [("take_back", [1]), ("retract", [1])]
    before = send(headless, 0, "take_back").head
    proposed, [request] = state_of(headless, token(0))["proposed"], state_of(headless, token(1))["requests"]
    assert (proposed["waiting"], state_of(headless, token(2))["requests"]) == ([1], [])
    assert ["buys 2" in detail for detail in request["details"]] == [True]
    assert send(headless, 0, "admit", request=proposed["id"], allow=False).head is before
    assert state_of(headless, token(1))["requests"] == []
    send(headless, 0, "take_back")
    play = send(headless, 1, "admit", request=headless.snapshot.proposal.id, allow=True)
    assert play.record.actions == [Roll(12)]


def test_a_trade_that_the_rules_take_back_has_no_second_key(headless):
    seated(headless, "kabu", 3, phone_entry=False)
    send(headless, 0, "roll")
    for action in (Trade(0, "rail", 1), TakeBack(0)):
        act(headless, token(0), action)
        assert offers(headless, 0) == []


def test_a_sealed_bid_is_not_named(headless):
    seated(headless, "eco", phone_entry=False)
    act(headless, token(1), Bid(1, 5))
    assert offers(headless, 1) == []


def test_only_the_phone_that_enters_the_roll_chooses_the_die(headless):
    seated(headless, "kabu", 3)
    assert refusal(headless, 1, "die", name="d12") == "entry.not_yours"
    send(headless, 0, "die", name=state_of(headless, token(0))["dice"]["answers"][1]["value"])
    assert sorted(face["name"] for face in state_of(headless, token(0))["entry"]["faces"]) == [*"0123456"]
    assert "Aki chose the die" in state_of(headless, token(1))["news"][-1]["text"]


@pytest.mark.parametrize("kiosk", [True, False])
@pytest.mark.parametrize("order", [{"kind": "claim", "seat": 1}, {"kind": "end"}], ids=["seat", "proposal"])
@in_thread
async def test_a_request_goes_after_its_asker_with_no_phone_pinging(tmp_path, monkeypatch, kiosk, order):
    monkeypatch.setattr(server, "CHECK_SECONDS", 0.01)
    with open_table(tmp_path, headless=not kiosk) as table, served(table) as site:
        table.presence = Presence(itertools.count(step=RELOAD_SECONDS).__next__)
        start(table, "eco")
        async with clients(site, 1) as _, clients(site, 0) as (asker,):
            assert await asker.order(**order) is None
            assert table.snapshot.seating.asking or table.snapshot.proposal
            await asker.socket.close()
            wait_for(lambda: not table.snapshot.seating.asking and not table.snapshot.proposal)
            assert (table.snapshot.seating.seat_of(token(1)), table.snapshot.play.over) == (1, False)


def test_a_half_typed_order_outlasts_a_request_and_a_seat_goes_to_the_computer(browser, headless):
    start(headless, "eco", cards="app")
    with served(headless) as site, phone(browser, site.url(), 0) as page:
        (bid := page.locator("footer input[inputmode]")).fill("7")
        headless.do(Claim(0, token(9)))
        page.get_by_role("button", name="No", exact=True).tap()
        expect(page.locator(".request, .waiting, [aria-disabled]")).to_have_count(0)
        expect(bid).to_have_value("7")
        press(page, "Seat")
        press(page, "Give a seat to the computer")
        page.get_by_role("group", name="Ben").get_by_role("button", name="Hard CPU").tap()
        expect(page.locator("#notice")).to_contain_text("Aki gave Ben's seat to the computer.")
    assert headless.snapshot.play.computers == {1: "hard"}
