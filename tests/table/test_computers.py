import os
import random

import pytest
from msgspec.structs import replace

from companion.autoplay import bots
from companion.background.worker_process import WorkerProcess
from companion.core import Refusal, Roll, TableOptions
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done
from companion.play.events import COMPUTER
from companion.storage.record import new_setup
from companion.table.commands import Claim, Redo, Rematch, Seat, Start, Undo
from companion.table.computers import computers, pause
from tests.helpers import NAMES, answer, open_table, start, wait_for


def seat_computers(table, game, *seats):
    table.do(
        Start(new_setup(game, NAMES[:4]), TableOptions(cards="app"), computers=dict.fromkeys(seats, "easy"))
    )


def awaited(table, *seats):
    return wait_for(lambda: (play := table.snapshot.play).head.prompt.seats == seats and play)


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_computers_play_a_whole_game_by_themselves(table, game):
    seat_computers(table, game, 0, 1, 2, 3)
    with computers(table, pace=0):
        wait_for(lambda: table.snapshot.play.over, 120)
    assert table.snapshot.stored[0].winners
    assert (table.snapshot.undo, table.snapshot.played) == (None, [])


def test_undo_goes_back_past_them_to_a_persons_move_and_they_leave_it_there(table):
    seat_computers(table, "kabu", 1, 2, 3)
    with computers(table, pace=0):
        answer(table, Roll(12))
        answer(table, Done(0))
        ahead = wait_for(lambda: (play := table.snapshot.play).head.prompt.seats == (0,) and play)
        assert {move.played.source for move in ahead.head.back()} >= {COMPUTER}
        play = table.do(Undo()).play
        assert (play.record.actions, pause(play)) == ([Roll(12)], None)
        assert table.do(Redo()).play.head is ahead.head


def test_after_an_undone_reveal_they_wait_for_a_person_to_bid(table):
    seat_computers(table, "eco", 1, 2, 3)
    with computers(table, pace=0):
        awaited(table, 0)
    answer(table, Bid(0, 10))
    play = table.do(Undo()).play
    assert (play.head.state.bids, pause(play)) == ({}, None)
    assert pause(answer(table, Bid(0, 9))) is not None


@pytest.mark.parametrize("strength", ["easy", "hard"])
def test_a_bid_typed_openly_does_not_help_them(table, strength):
    def bids(amount):
        start(table, "eco", cards="app")
        play = answer(table, Bid(0, amount, open=True))
        state = replace(
            play.head.state, offer=(6, 3), fund=("loan",) * 3, eco_deck=(2, 4) * 11, bond_deck=("image",) * 9
        )
        return [
            bots.decide(strength, bots.observe(play.setup, state, 1), random.Random(seed))
            for seed in range(10)
        ]

    assert bids(0) == bids(10)


def test_a_stand_in_is_kept_through_a_restart_and_a_rematch_until_a_phone_takes_over(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
        table.do(Claim(2, "left early"))
        assert table.do(Seat(2, "hard")).seating.phones == {}
    with open_table(tmp_path) as table:
        assert table.do(Rematch()).play.computers == {1: "hard"}
        assert table.do(Claim(1, "came back")).play.computers == {}


def test_they_cannot_play_with_cards_that_they_cannot_see(table):
    start(table, "eco", options={"track_cards": False})
    with pytest.raises(Refusal, match="needs_cards"):
        table.do(Seat(0, "easy"))


def test_work_done_apart_is_in_another_process_which_may_fail_or_die():
    with WorkerProcess() as apart:
        assert apart.call(os.getpid) != os.getpid()
        with pytest.raises(Refusal, match="go"):
            apart.call(new_setup, "go", NAMES)
        with pytest.raises(ChildProcessError):
            apart.call(os._exit, 1)
        assert apart.call(max, 1, 2) == 2
