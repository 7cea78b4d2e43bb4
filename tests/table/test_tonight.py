"""The evening's running score, the turn timer and the time spent thinking."""

from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.core import End
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, Trade
from companion.play.thinking import seconds_thought
from companion.table.clock import Clock, Instant
from companion.table.commands import PauseTimer, Redo, Reopen, SetTableOptions, Undo
from companion.table.people.tonight import tonight
from tests.helpers import answer, chance, open_table, start
from tests.table.test_people import into_round, short_game

HOUR = 3600


@pytest.fixture
def now(monkeypatch):
    """A machine that has been on since 22:00."""
    now = SimpleNamespace(on=datetime.fromisoformat("2026-05-03T22:00:00+09:00"), boot="first", uptime=100)

    def instant(_):
        return Instant(now.on and now.on + timedelta(seconds=now.uptime), now.boot, now.uptime)

    monkeypatch.setattr(Clock, "now", instant)
    for module in ("timer", "transaction"):
        monkeypatch.setattr(f"companion.table.{module}.tick", lambda: now.uptime)
    return now


def scores(table):
    return [
        (each.place, each.record.person.name, each.record.points)
        for each in tonight(table.snapshot).standings
    ]


def ids(table):
    return [game.id for game in tonight(table.snapshot).games]


@pytest.mark.parametrize("dated", [True, False])
def test_an_evening_runs_past_midnight_and_across_both_games_until_a_long_gap(table, now, dated):
    now.on = now.on if dated else None
    short_game(table)
    now.uptime += 3 * HOUR
    short_game(table, ("Ben", "Aki", "Chie"))
    assert scores(table) == [(1, "Aki", 3), (1, "Ben", 3), (3, "Chie", 2)]
    now.uptime += 4 * HOUR
    start(table, "kabu", 2)
    into_round(table, 4)
    winners = answer(table, End()).game.winners(table.snapshot.play.head.state)
    assert ids(table) == [1, 2, 3]
    assert [each.name for each in tonight(table.snapshot).champions] == [
        ("Aki", "Ben")[seat] for seat in winners
    ]
    now.uptime += 7 * HOUR
    assert ids(table) == []
    table.do(Reopen(1))
    table.do(Undo())
    table.do(Redo())
    short_game(table)
    assert ids(table) == [4]


def test_with_no_clock_an_evening_outlasts_a_power_cut_in_a_game_but_not_a_night_switched_off(tmp_path, now):
    now.on = None
    with open_table(tmp_path) as table:
        short_game(table)
        start(table, "eco", 3)
        into_round(table, 2)
    now.boot = "second"
    with open_table(tmp_path) as table:
        assert ids(table) == [1]
        answer(table, End())
        assert ids(table) == [1, 2]
    now.boot = "third"
    with open_table(tmp_path) as table:
        assert ids(table) == []


def test_the_real_clock_can_measure_a_gap_with_no_date():
    now = replace(Clock().now(), date=None)
    assert 0 <= Clock().now().since(now) < 60


def bidding(table, **table_options):
    play = start(table, "eco", 4, cards="app", **table_options)
    while play.head.prompt.kind != "bid":
        play = chance(table)
    return play


def test_thinking_is_the_time_that_the_game_waited_for_each_seat_less_pauses(table, now):
    bidding(table, timer="30s")
    for seat, seconds in enumerate((5, 10, 20)):
        now.uptime += seconds
        if seat == 1:
            table.do(PauseTimer(True))
            now.uptime += 300
            table.do(PauseTimer(False))
        play = answer(table, Bid(seat, seat))
    assert seconds_thought(play) == {}
    assert seconds_thought(answer(table, End())) == {0: 5, 1: 15, 2: 35, 3: 35}


def test_the_timer_is_off_by_default_pauses_and_never_moves(table, now):
    play = bidding(table)
    assert table.snapshot.timer is None
    table.do(SetTableOptions(replace(play.table_options, timer="1min")))
    now.uptime += 10
    head = answer(table, Bid(0, 1)).head
    table.do(PauseTimer(True))
    now.uptime += 500
    assert table.snapshot.timer.left == 50
    table.do(PauseTimer(False))
    now.uptime += 20
    assert table.snapshot.timer.left == 30
    now.uptime += 500
    assert table.do(PauseTimer(False)).timer.left == 0 and table.snapshot.play.head is head


def test_a_hidden_trade_leaves_the_timer_alone_and_the_next_player_restarts_it(table, now):
    play = start(table, "kabu", 2, cards="app", hidden=True, timer="30s")
    while play.head.prompt.kind != "trade":
        play = chance(table)
    seat = play.head.prompt.seats[0]
    now.uptime += 10
    paused = table.do(PauseTimer(True)).timer
    answer(table, Trade(seat, "rail", 1))
    assert table.snapshot.timer is paused
    answer(table, Done(seat))
    assert (table.snapshot.timer.left, table.snapshot.timer.paused) == (30, False)
