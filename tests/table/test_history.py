import csv
import io
import random

import pytest

from companion.core import Refusal, Roll
from companion.games.kabu.prices import prices
from companion.games.kabu.rules.actions import Trade
from companion.table.commands import Delete, Reopen, Undo
from companion.table.telling import charts
from companion.table.telling.spreadsheet import ledger_csv
from tests.helpers import answer, open_table, play_on, start
from tests.table.test_people import tally


def test_past_games_are_listed_with_wins_and_can_be_reopened_or_deleted(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco")
        first = play_on(table, random.Random(1))
        start(table, "eco")
        play_on(table, random.Random(1))
        table.do(Undo())
    winner = first.setup.players[first.view().winners[0]]
    with open_table(tmp_path) as table:
        assert [bool(stored.winners) for stored in table.snapshot.stored] == [False, True]
        assert tally(table)[0] == (winner, 1, 1)
        assert table.do(Reopen(first.id)).play.head.state == first.head.state
        with pytest.raises(Refusal, match="delete_current"):
            table.do(Delete(first.id))
        table.do(Delete(first.id + 1))
    with open_table(tmp_path) as table:
        assert [stored.id for stored in table.snapshot.stored] == [first.id] == [table.snapshot.play.id]
        assert start(table, "eco").id == first.id + 2


def test_charts_run_from_the_start_to_the_result(table):
    start(table, "eco")
    play = play_on(table, random.Random(1))
    lines = charts.standings(play)
    assert [(len(line), line[0], line[-1]) for line in lines] == [
        (9, 0, p.score) for p in play.head.state.players
    ]
    start(table, "kabu")
    play = play_on(table, random.Random(1))
    state = play.head.state
    assert [(line[0], line[-1]) for line in charts.standings(play)] == [
        (60_000, state.worth(s)) for s in range(4)
    ]
    motors = prices(play)[3]
    assert (len(motors.price), motors.price[0], motors.fair[0]) == (state.turns + 2, 3000, 3600)
    assert motors.price[-1] == state.price(state.edition.stock("motors"))


def test_the_ledger_opens_in_japanese_excel_with_no_name_as_a_formula(table):
    names = ("=1+1", " @SUM(A1)", "＝２", '-あき,"x"', "+cmd|' /C'!A0")
    start(table, "kabu", 5, names=names)
    data = ledger_csv(answer(table, Roll(12), Trade(0, "rail", 2)), "ja")
    assert data.startswith("\ufeffターン,プレイヤー".encode())
    assert data.count(b"\n") == data.count(b"\r\n")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row[1] for row in rows[1:6]] == [f"'{name}" for name in names]
    assert rows[6][-1] == "'=1+1さんの出目は0"
    assert rows[-1] == ["1", "'=1+1", "現金", "", "-1000", "53000", "青葉鉄道の手数料"]
