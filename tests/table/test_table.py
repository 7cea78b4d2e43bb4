import random
import select
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.core import Refusal, Roll, TableOptions
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Correct, Done, Trade
from companion.storage.journal import FILE
from companion.table.commands import Answer, AutoPass, Claim, Rematch, Rename, Reopen, SetTableOptions, Undo
from companion.table.stored.archive import read_game
from tests.helpers import answer, chance, open_table, play_on, start

UNTRACKED = {"track_cards": False}


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_it_resumes_where_it_was_with_undo_and_redo(tmp_path, game):
    with open_table(tmp_path) as table:
        start(table, game, cards="app")
        play_on(table, random.Random(1), lambda play: play.revision > 40)
        table.do(Rename(1, "べん"))
        before = table.do(Undo())
    with open_table(tmp_path) as table:
        play = table.snapshot.play
        assert (play.head.state, play.prompt_id, play.setup) == (
            before.play.head.state,
            before.play.prompt_id,
            before.play.setup,
        )
        assert play.redo.head.state == before.play.redo.head.state
        assert table.snapshot.seating == before.seating


def test_a_repeated_command_counts_once_even_after_a_restart(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
        command = Answer(answer(table, Roll(12)).prompt_id, (Trade(0, "rail", 1),), id="once")
        table.do(command)
        table.do(command)
    with open_table(tmp_path) as table:
        assert table.do(command).play.head.state.players[0].cash == 56_000


def test_a_late_answer_is_refused_and_prompt_ids_are_never_reused(table):
    first = start(table, "kabu").prompt_id
    seen = [
        first,
        answer(table, Roll(12)).prompt_id,
        table.do(Undo()).play.prompt_id,
        start(table, "kabu").prompt_id,
    ]
    assert len(set(seen)) == 4
    with pytest.raises(Refusal, match="stale"):
        table.do(Answer(first, (Roll(1),)))


def test_bids_from_many_threads_do_not_make_each_other_stale(table):
    prompt = start(table, "eco", 5, UNTRACKED).prompt_id
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda seat: table.do(Answer(prompt, (Bid(seat, seat),))), range(5)))
    assert table.snapshot.play.head.state.ranks == (4, 3, 2, 1, 0)


def test_a_refused_move_changes_nothing_even_if_it_began_well(table, tmp_path):
    start(table, "kabu")
    before = answer(table, Roll(12))
    with pytest.raises(Refusal):
        answer(table, Done(0), Done(2))
    assert table.snapshot.play is before
    assert read_game(tmp_path).head.state == before.head.state


def test_nothing_is_shown_that_is_not_on_disk(table, tmp_path):
    before = start(table, "kabu")
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute(
            "CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
        )
        with pytest.raises(Refusal, match="disk is full"):
            answer(table, Roll(12))
        assert table.snapshot.play is before
        db.execute("DROP TRIGGER full")
    assert answer(table, Roll(12)).head.prompt.kind == "trade"


def test_a_listener_that_never_listens_holds_nothing_up(table):
    with table.wakeup() as wakeup:
        for _ in range(70_000):  # more than a pipe holds
            wakeup.notify()
        start(table, "kabu")
        wakeup.clear()
        assert not select.select([wakeup], [], [], 0)[0]
        answer(table, Roll(12))
        assert select.select([wakeup], [], [], 0)[0]


def test_the_last_three_bonds_are_not_asked_for(table):
    start(table, "eco")
    play = play_on(table, random.Random(2), lambda play: play.head.state.round == 4)
    assert (play.head.prompt.kind, play.record.actions[-1].kind) == ("offer", "fund")


def test_a_new_game_keeps_the_one_before(table):
    start(table, "kabu")
    first = answer(table, Roll(12), Trade(0, "rail", 2))
    start(table, "eco")
    assert table.do(Reopen(table.snapshot.stored[1].id)).play.head.state == first.head.state


def test_a_rematch_moves_the_start_and_the_phones_with_it(table):
    start(table, "eco", 3, names=("Same", "Same", "Chie"))
    table.do(Claim(0, "first"))
    table.do(Claim(1, "second"))
    snapshot = table.do(Rematch())
    assert (snapshot.play.setup.players, snapshot.seating.phones) == (
        ("Same", "Chie", "Same"),
        {0: "second", 2: "first"},
    )


def test_how_each_game_was_last_played_is_remembered(tmp_path):
    with open_table(tmp_path) as table:
        assert [table.snapshot.last_table_options(game).cards for game in ("eco", "kabu")] == ["real", "app"]
        start(table, "eco")
        table.do(SetTableOptions(TableOptions(cards="app", bids="secret")))
        for _ in range(12):
            start(table, "kabu", die="0-6")
    with open_table(tmp_path) as table:
        assert table.snapshot.last_table_options("eco") == TableOptions(cards="app", bids="secret")


def test_headless_deals_for_that_run_only(tmp_path):
    with open_table(tmp_path, headless=True) as table:
        assert start(table, "eco").head.prompt.kind == "bid"
    with open_table(tmp_path) as table:
        assert (
            play_on(table, random.Random(1), lambda play: play.head.state.round == 2).head.prompt.kind
            == "fund"
        )


def test_a_standing_pass_ends_at_the_seats_own_turn(table):
    play = start(table, "kabu")
    table.do(AutoPass(play.prompt_id, 2, on=True))
    assert answer(table, Roll(12), Done(0), Done(1)).head.prompt.seats == (3,)
    assert answer(table, Done(3), Roll(12), Done(1)).head.prompt.seats == (3,)
    assert answer(table, Done(3), Done(0), Roll(12)).head.prompt.seats == (2,)


def test_a_standing_pass_ends_when_its_stocks_move_and_does_not_fight_undo(table):
    start(table, "kabu")
    play = answer(table, Correct("shares", 1, 1, "rail"), Roll(12))
    table.do(AutoPass(play.prompt_id, 1, on=True))
    assert 1 in answer(table, Correct("price", 3, stock="bio")).auto_passing
    assert answer(table, Done(0)).head.prompt.seats == (2,)
    play = table.do(Undo()).play
    assert (play.head.prompt.seats, list(play.auto_passing)) == ((0,), [1])
    assert not answer(table, Correct("price", 3, stock="rail")).auto_passing


def test_chance_needs_a_roll_or_a_draw(table):
    start(table, "eco", options=UNTRACKED)
    with pytest.raises(Refusal, match="no_chance"):
        chance(table)
