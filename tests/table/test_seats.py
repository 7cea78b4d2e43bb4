"""Who may take a seat, who is told, and what the names do."""

import itertools
import json

import pytest

from companion.core import End, Refusal, Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, Trade
from companion.phone import protocol
from companion.phone.orders import command_for, request_id
from companion.play.events import COMPUTER
from companion.table.commands import (
    Admit,
    Answer,
    Chance,
    CheckRequests,
    Claim,
    Free,
    Leave,
    Rename,
    Reopen,
    Seat,
    Undo,
)
from companion.table.seats.presence import GRACE_SECONDS, Presence
from tests.helpers import NAMES, answer, open_table, start
from tests.phone.helpers import act, state_of


def news(table):
    return [each["text"] for each in state_of(table, "watcher")["news"]]


def test_a_sealed_bid_shows_only_on_the_device_that_sealed_it(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco", cards="app")
        table.do(Claim(0, "aki"))
        act(table, "aki", Bid(0, 5))
        answer(table, Bid(1, 7))
        table.do(Leave("aki"))
        table.do(Claim(1, "aki"))
        assert (state_of(table, "aki")["seat"], state_of(table, "aki")["asking"]) == (None, 1)
        table.do(Admit(1, "aki", allow=True))
    with open_table(tmp_path) as table:
        assert (state_of(table, "aki")["seat"], state_of(table, "aki")["own"]) == (1, {"bid": None})
        table.do(Claim(0, "aki"))
        table.do(Admit(0, "aki", allow=True))
        assert state_of(table, "aki")["own"] == {"bid": 5}
        answer(table, Bid(0, 9))
        assert state_of(table, "aki")["own"] == {"bid": None}
        table.do(Undo())
        assert state_of(table, "aki")["own"] == {"bid": 5}


def test_a_free_seat_is_one_tap_unless_it_holds_a_secret_or_is_a_second_one(table):
    def gets(seat, token):
        return table.do(Claim(seat, token)).seating.seat_of(token) == seat

    start(table, "kabu", hidden=True)
    assert gets(3, "dai")
    table.do(Leave("dai"))
    assert not gets(2, "dai")
    assert gets(3, "dai")
    answer(table, Roll(12))
    assert gets(1, "ben")  # it has had no chance to trade
    assert not gets(0, "stranger")  # it may have, and whether it did is a secret too
    table.do(Undo())
    assert not gets(0, "stranger")  # Redo could bring a secret back
    start(table, "kabu", names="WXYZ")
    answer(table, Roll(12), Trade(0, "rail", 1))
    assert gets(0, "dai")


def test_every_change_of_seats_is_told_and_a_phone_learns_why_it_has_none(table):
    def reason(token):
        return state_of(table, token)["reason"]

    start(table, "eco")
    for command in (Claim(0, "a"), Claim(0, "b"), Claim(0, "c"), Admit(0, "c", allow=False)):
        table.do(command)
    assert ("asked for that seat after you" in reason("b"), "said no" in reason("c")) == (True, True)
    for command in (Claim(0, "b"), Admit(0, "b", allow=True)):
        table.do(command)
    assert (reason("a"), reason("b")) == ("Another phone was given your seat.", None)
    for command in (Leave("b"), Claim(1, "b"), Admit(1, "b", allow=True), Free(1), Claim(2, "c")):
        table.do(command)
    assert news(table) == [
        "A phone took Aki's seat.",
        "Another phone took over Aki's seat.",
        "A phone left Aki's seat.",
        "The phone that had Aki's seat took Ben's.",
        "Ben's seat was freed at the table's screen.",
        "A phone took Chie's seat.",
    ]
    table.do(Seat(2, "easy"))
    assert (reason("b"), reason("c")) == (
        "Your seat was freed at the table's screen.",
        "The computer was given your seat.",
    )
    table.do(Claim(3, "d"))
    start(table, "eco", names="WXYZ")
    assert (reason("c"), reason("d")) == (None, "Another game is on the table now. Pick your seat in it.")


def test_with_no_kiosk_the_seated_phones_are_asked_and_dead_ones_block_nothing(tmp_path):
    now = [0]
    with open_table(tmp_path, headless=True) as table:
        table.presence = Presence(lambda: now[0])
        start(table, "eco")
        table.do(Claim(0, "dead"))
        assert table.do(Claim(0, "aki")).seating.phones == {0: "aki"}
        table.presence.update(frozenset({"aki"}))
        assert table.do(Claim(0, "thief")).seating.asking == {0: "thief"}
        assert [len(state_of(table, token)["requests"]) for token in ("aki", "thief", "dead")] == [1, 0, 0]
        for judge in ("thief", "dead"):
            with pytest.raises(Refusal, match="not_judge"):
                table.do(Admit(0, "thief", allow=True, phone=judge))
        table.do(Admit(0, "thief", allow=False, phone="aki"))
        table.do(Claim(1, "ben"))
        table.presence.update(frozenset({"ben"}))
        table.presence.update(frozenset())
        assert table.do(Claim(0, "new")).seating.phones[0] == "aki"
        now[0] += GRACE_SECONDS
        assert table.do(Claim(0, "new")).seating.phones == {0: "new", 1: "ben"}


def test_with_a_kiosk_no_phone_can_allow(table):
    start(table, "eco")
    table.do(Claim(0, "aki"))
    table.do(Claim(0, "friend"))
    assert state_of(table, "aki")["requests"] == []
    with pytest.raises(Refusal, match="not_judge"):
        table.do(Admit(0, "friend", allow=True, phone="aki"))


def test_a_name_alone_opens_no_secret_in_a_reopened_game(table):
    first = start(table, "kabu", options={"trade_together": True}, hidden=True)
    table.do(Claim(0, "aki"))
    answer(table, Roll(12), Trade(1, "rail", 3))
    act(table, "aki", Done(0))
    start(table, "eco")
    table.do(Claim(1, "not ben"))
    seating = table.do(Reopen(first.id)).seating
    assert (seating.phones, seating.asking) == ({0: "aki"}, {1: "not ben"})


def test_a_command_is_checked_against_who_holds_the_seat_when_it_is_committed(table):
    prompt = start(table, "eco", cards="app").prompt_id
    table.do(Seat(1, "hard"))
    thought_of = Answer(prompt, (Bid(1, 9),), source=COMPUTER)
    table.do(Claim(1, "ben"))
    with pytest.raises(Refusal, match="stale"):
        table.do(thought_of)
    act(table, "ben", Bid(1, 2))
    table.do(Seat(1, "hard"))
    with pytest.raises(Refusal, match="stale"):
        table.do(thought_of)
    for late in (
        Answer(prompt, (Bid(1, 0),), phone="ben"),
        Rename(1, "X", phone="ben"),
        Chance(prompt, 1, phone="ben"),
    ):
        with pytest.raises(Refusal, match="not_yours"):
            table.do(late)
    assert table.snapshot.play.head.state.bids == {1: Bid(1, 2)}


def test_an_order_for_the_last_game_does_nothing_in_this_one(table):
    last = start(table, "eco")
    table.do(Claim(0, "aki"))
    start(table, "kabu")
    with pytest.raises(Refusal, match="stale"):
        table.do(Rename(0, "Old", phone="aki", only_in=last.id))


@pytest.mark.parametrize("name", ["Ben", "ben", "Ｂｅｎ", "B\u200ben", " B e n"])
def test_two_seats_cannot_take_one_name(table, name):
    start(table, "eco")
    with pytest.raises(Refusal, match="same_name"):
        table.do(Rename(0, name))
    assert table.do(Rename(1, name)).play.setup.players[1] == name


@pytest.mark.parametrize("name", ["", " ", "\u200b", "\u3000\u200d", "\u3164", "\u2800", "\ufe0f", "\u0301"])
def test_a_name_must_be_visible(table, name):
    start(table, "eco")
    with pytest.raises(Refusal, match="blank_name"):
        table.do(Rename(0, name))


def test_the_wrong_seat_gets_its_name_back_but_one_that_was_played_does_not(table):
    start(table, "eco", cards="app")
    for seat, token in enumerate(("wrong", "right")):
        table.do(Claim(seat, token))
        table.do(Rename(seat, "typo", phone=token))
        table.do(Rename(seat, token, phone=token))
    act(table, "right", Bid(1, 1))
    table.do(Leave("wrong"))
    assert table.do(Leave("right")).play.setup.players == ("Aki", "right", *NAMES[2:4])


def test_phones_follow_a_name_in_any_spelling_but_never_a_shared_one(table):
    start(table, "eco", names=("Mio", "Same", "Same", "Dai"))
    for seat in range(3):
        table.do(Claim(seat, str(seat)))
    start(table, "eco", names=("Same", "Dai", "Ｍｉｏ", "Same"))
    assert table.snapshot.seating.phones == {2: "0"}


def test_setting_an_unfinished_game_aside_is_said(table):
    start(table, "eco")
    start(table, "kabu")
    assert news(table) == []
    answer(table, Roll(12))
    start(table, "eco")
    assert news(table) == ["The unfinished game of Kabu Game is kept in Past games."]


@pytest.fixture
def mios_bid(tmp_path):
    """With no kiosk, Mio has sealed 9, and Ben's private tab asks for her seat."""
    with open_table(tmp_path, headless=True) as table:
        start(table, "eco", names=("Mio", "Ben", "Chie", "Dai"))
        table.do(Claim(0, "mio"))
        table.do(Claim(1, "ben"))
        table.presence.update(frozenset({"mio", "ben", "tab"}))
        act(table, "mio", Bid(0, 9))
        table.do(Claim(0, "tab"))
        yield table


def test_while_a_seats_phone_is_connected_only_it_hands_the_seat_over(mios_bid):
    table = mios_bid
    assert [len(state_of(table, token)["requests"]) for token in ("mio", "ben")] == [1, 0]
    table.presence.update(frozenset({"ben", "tab"}))
    table.do(CheckRequests())
    assert len(state_of(table, "ben")["requests"]) == 1
    table.presence.update(frozenset({"mio", "ben", "tab"}))
    with pytest.raises(Refusal, match="not_judge"):
        table.do(Admit(0, "tab", allow=True, phone="ben"))
    assert table.do(Admit(0, "tab", allow=True, phone="mio")).seating.phones[0] == "tab"


def test_a_sealed_bid_stands_when_its_seat_changes_hands(mios_bid):
    table = mios_bid
    table.presence.update(frozenset({"ben", "tab"}))
    table.do(Admit(0, "tab", allow=True, phone="ben"))
    with pytest.raises(Refusal, match="not_sealer"):
        act(table, "tab", Bid(0, 0))
    assert table.snapshot.play.head.state.bids == {0: Bid(0, 9)}


def test_silence_grants_a_seat_with_a_secret_only_to_the_phone_that_made_it(mios_bid):
    table = mios_bid
    table.presence = Presence(itertools.count(step=GRACE_SECONDS).__next__)
    for command in (CheckRequests(), Leave("ben"), Leave("mio")):
        assert table.do(command).seating.asking == {0: "tab"}
    assert table.do(Claim(0, "mio")).seating.phones == {0: "mio"}


def test_a_seat_keeps_its_typed_name_when_it_moves_to_another_phone(table):
    start(table, "eco")
    table.do(Claim(0, "old"))
    table.do(Rename(0, "美緒", phone="old"))
    for command in (Claim(0, "new"), Admit(0, "new", allow=True), Leave("new")):
        assert table.do(command).play.setup.players[0] == "美緒"


@pytest.mark.parametrize("kind", ["claim", "leave", "admit", "review"])
def test_an_order_that_is_sent_again_counts_once_even_after_a_restart(tmp_path, kind):
    def send(token, id, kind, **fields):
        order = protocol.DECODER.decode(json.dumps({"type": kind, "id": id, **fields}))
        return table.do(command_for(order, token, table.snapshot))

    request = {"request": request_id("ben")}
    first, then = {
        "claim": ({"seat": 0}, [("aki", "leave", {})]),
        "leave": ({}, [("aki", "claim", {"seat": 0})]),
        "admit": (request | {"allow": False}, [("ben", "claim", {"seat": 0})]),
        "review": ({"of": 1, "rating": 2}, [("aki", "review", {"of": 1, "rating": 5})]),
    }[kind]
    with open_table(tmp_path, headless=True) as table:
        start(table, "eco")
        answer(table, End())
        table.do(Claim(0, "aki"))
        if kind == "admit":
            table.presence.update(frozenset({"aki"}))
            table.do(Claim(0, "ben"))
        once = send("aki", "first", kind, **first)
        assert send("aki", "first", kind, **first) is once  # and is not refused
        for token, other, fields in then:
            before = send(token, "second", other, **fields)
    with open_table(tmp_path, headless=True) as table:
        now = send("aki", "first", kind, **first)
        assert (now.seating, now.stored) == (before.seating, before.stored)
        assert (now.seating, now.stored) != (once.seating, once.stored)
