"""What phones ask of the table, as the kiosk shows it."""

import random

import pytest

from companion.games.kabu.rules.actions import Trade
from companion.table.commands import Claim, EndNow, HandOver, Rematch, TakeBack, Vote
from tests.helpers import answer, play_on, start
from tests.kiosk.tour_joining import propose, trade_at_length


@pytest.fixture
def trading(ui, table):
    """Aki, Ben and Chie have phones, and Dai has none."""
    start(table, "kabu", options={"trade_together": True})
    for seat in range(3):
        table.do(Claim(seat, f"phone {seat}"))
    trade_at_length(table, 9)
    ui.watch()
    ui.wait(10)


def said(ui):
    return " ".join(ui.text.split())


def allow_on_phone(table, seat):
    table.do(Vote(table.snapshot.proposal.id, True, source="phone", phone=f"phone {seat}"))


def test_a_take_back_names_who_asks_who_has_yet_to_answer_and_every_move_that_would_go(ui, table, trading):
    propose(table, 0, TakeBack())
    assert "Aki asks to take back: Aki buys 1 Minato Power" in said(ui)
    assert "Yet to answer: ★Ben ■Chie ◆Dai" in ui.text
    allow_on_phone(table, 1)
    assert "Yet to answer: ■Chie ◆Dai" in ui.text
    lines = []
    for _ in range(3):
        lines += [line for line in ui.text.splitlines() if line.startswith("Also cancels")]
        ui.tap("request.more")
    trades = [move.headlines[0] for move in ui.play.head.back() if move.actions][:9]
    assert lines == [f"Also cancels: {ui.kiosk.host.words.say(each)}" for each in reversed(trades)]
    ui.tap("allow")
    assert not any(isinstance(action, Trade) for action in ui.play.record.actions)
    assert "Aki's phone" in said(ui) and "allow" not in ui.keys


def test_a_refusal_changes_nothing_and_is_told(ui, table, trading):
    before = ui.play
    propose(table, 1, EndNow())
    ui.tap("refuse")
    assert (ui.play, table.snapshot.proposal) == (before, None)
    assert "Ben's request was refused" in said(ui)


def test_play_goes_on_while_it_waits_and_its_keys_stay_put(ui, table, trading):
    propose(table, 0, TakeBack())
    place = ui.keys["allow"].rect
    ui.tap("later", "stock.bio", "digit.2", "buy")
    assert ui.play.record.actions[-1] == Trade(3, "bio", 2) and "allow" not in ui.keys
    ui.tap("requests", "request.more", "request.more")
    assert "Also cancels: Dai buys 2 Tsukushi Bio" in ui.text and ui.keys["allow"].rect == place


def test_a_new_request_shows_though_the_last_was_put_off_and_each_is_answered_in_turn(ui, table, trading):
    propose(table, 1, EndNow())
    ui.tap("later")
    table.do(Claim(2, "another phone"))
    ui.tap("allow")
    assert table.snapshot.seating.phones[2] == "another phone" and not ui.play.over
    ui.tap("requests", "allow")
    assert ui.play.over


def test_a_tap_on_its_way_does_not_allow_what_has_just_appeared_or_grown(ui, table, trading):
    propose(table, 0, TakeBack())
    ui.tap("allow", after=0.1)
    ui.wait(2)
    answer(table, Trade(1, "bio", 1))
    ui.tap("allow", after=0.1)
    assert table.snapshot.proposal and "Tap not counted" in ui.text


@pytest.mark.parametrize(
    "taps", [["menu"], ["menu", "start", "new.eco", "more"], ["wrong", "entry.0"]], ids=str
)
@pytest.mark.parametrize(
    ("wish", "told"),
    [
        (TakeBack(), "Aki's phone"),
        (EndNow(), "Aki"),
        (HandOver(3, "easy"), "Aki gave Dai's seat to the computer."),
        (Rematch(), "Aki started a new game."),
    ],
    ids=lambda each: type(each).__name__,
)
def test_what_a_phone_did_is_told_and_leaves_no_stale_page_open(ui, table, trading, taps, wish, told):
    table.do(Claim(3, "phone 3"))
    ui.tap(*taps)
    propose(table, 0, wish)
    while proposal := table.snapshot.proposal:
        allow_on_phone(table, proposal.waiting[0])
    ui.settle()
    setting_up = "more" in taps and not isinstance(wish, Rematch)  # the next game, which is not stale
    assert (bool(ui.kiosk.pages), table.snapshot.inviting) == (setting_up, setting_up)
    assert told in ui.kiosk.host.words.say(ui.kiosk.notices.toast.message)


def test_play_again_on_a_phone_closes_the_results(ui, table):
    start(table, "eco")
    table.do(Claim(2, "phone"))
    play_on(table, random.Random(1))
    ui.watch()
    ui.tap("start")
    propose(table, 2, Rematch())
    assert "Chie started a new game." in said(ui) and "deal" in ui.keys
