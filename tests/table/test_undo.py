import random
from collections import Counter

import pytest

from companion.autoplay import dealer
from companion.core import D12, Draw, Refusal, Roll, TableOptions
from companion.games.eco.rules.actions import Bid, Correct, Place
from companion.games.kabu.rules.actions import Done, Trade
from companion.play.events import COMPUTER
from companion.table.commands import Answer, Redo, Seat, SetTableOptions, Undo
from companion.table.stored.roll_counts import Rolled, count_rolls
from companion.text import Words
from tests.helpers import NAMES, answer, chance, open_table, play_on, random_action, start

UNTRACKED = {"track_cards": False}


def said(play, seat=None):
    return Words("en", NAMES).say(play.notice(seat))


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_a_whole_game_can_be_undone_and_redone(table, game):
    first = start(table, game, cards="app")
    last = play_on(table, random.Random(4))
    while table.snapshot.undo:
        table.do(Undo())
    assert table.snapshot.play.head.state == first.head.state
    with pytest.raises(Refusal, match="no_undo"):
        table.do(Undo())
    while table.snapshot.play.redo:
        table.do(Redo())
    assert table.snapshot.play.record == last.record


def test_undo_goes_past_the_dealer_and_names_the_persons_move(table):
    start(table, "kabu", cards="app")
    assert answer(table, Roll(3)).record.actions[1].kind == "tile"
    play = table.do(Undo()).play
    assert (play.record.actions, said(play)) == ([], "Undone: Aki rolls 3")
    assert said(table.do(Redo()).play) == "Redone: Aki rolls 3"


def test_undo_does_not_stop_at_a_draw_that_the_app_now_makes(table):
    start(table, "kabu")
    answer(table, Roll(5))
    chance(table)
    table.do(SetTableOptions(TableOptions(cards="app")))
    assert table.do(Undo()).play.head.prompt.kind == "roll"


def test_a_new_move_ends_redo_and_an_unseen_move_is_not_undone(table):
    start(table, "kabu")
    answer(table, Roll(12))
    seen = table.do(Undo()).play.revision
    assert not answer(table, Roll(6)).redo
    with pytest.raises(Refusal, match="stale"):
        table.do(Undo(seen))


def test_undoing_a_reveal_clears_every_sealed_bid_but_keeps_corrections(table):
    start(table, "eco", options=UNTRACKED)
    for action in (Bid(0, 1), Bid(1, 2), Correct("ep", 5, 3), Bid(0, 4), Bid(2, 3), Bid(3, 0)):
        revealed = answer(table, action)
    play = table.do(Undo()).play
    assert (play.head.state.bids, play.head.state.players[3].ep) == ({}, 5)
    assert said(play) == "Undone: the reveal. Everyone bids again"
    assert table.do(Redo()).play.head.state == revealed.head.state


@pytest.mark.parametrize("persons", [Bid(0, 1), Bid(0, 1, open=True), Correct("ep", 5, 0)])
def test_undoing_a_reveal_clears_every_bid_when_a_computers_was_the_last(table, persons):
    start(table, "eco", cards="app")
    answer(table, Bid(0, 3))
    table.do(Seat(2, "easy"))
    table.do(Seat(3, "easy"))
    answer(table, Bid(1, 2))
    answer(table, persons)
    for action in (Bid(2, 9), Bid(3, 8), Place(2, table.snapshot.play.head.state.offer[0], 1)):
        revealed = table.do(Answer(table.snapshot.play.prompt_id, (action,), source=COMPUTER)).play
    play = table.do(Undo()).play
    assert (play.head.state.bids, said(play)) == ({}, "Undone: the reveal. Everyone bids again")
    assert table.do(Redo()).play.head.state == revealed.head.state


def test_an_open_bid_is_undone_alone_and_a_sealed_one_is_not_given_away(table):
    start(table, "eco", options=UNTRACKED)
    for seat in range(4):
        answer(table, Bid(seat, 7, open=True))
    assert table.do(Undo()).play.head.prompt.seats == (3,)
    start(table, "eco", options=UNTRACKED)
    answer(table, Bid(1, 7))
    assert said(table.do(Undo()).play) == "Undone: Ben has bid"


def test_undo_an_extra_trade_and_a_restart_give_no_second_try(tmp_path):
    def next_turn(table, *trades):
        answer(table, *trades, *map(Done, range(4)))
        actions = chance(table).record.actions
        return actions[[action.kind for action in actions].index("done") + 4 :]

    for _ in range(8):
        with open_table(tmp_path) as table:
            start(table, "kabu", cards="app")
            answer(table, Roll(12))
            first = next_turn(table)
            table.do(Undo())
            table.do(Undo())
        with open_table(tmp_path) as table:
            assert next_turn(table, Trade(0, "rail", 1)) == first


@pytest.mark.parametrize("seed", range(3))
def test_the_roll_counts_hold_the_rolls_that_stand_after_any_undo_and_redo(table, seed):
    """Three players, so that the virtual player's roll lies just before the bids that an undo clears."""
    rng, play, reveals = random.Random(seed), start(table, "eco", 3, UNTRACKED), 0
    while not play.over:
        lot = rng.random()
        if lot < 0.1:
            play = answer(table, Correct("ep", rng.randrange(9), 0))
        elif lot < 0.2 and table.snapshot.undo:
            for _ in range(rng.randint(1, 4)):
                if undo := table.snapshot.undo:
                    reveals += undo.event.reveal
                    play = table.do(Undo()).play
        elif lot < 0.4 and play.redo:
            play = table.do(Redo()).play
        else:
            play = answer(table, random_action(play.game, play.head.state, rng))
        rolls = [Rolled("kiosk", each.face, D12) for each in play.record.actions if each.kind == "roll"]
        assert count_rolls(table) == Counter(rolls)
    assert reveals


def test_the_dealer_gives_the_first_card_not_yet_seen():
    cards, left, order = tuple(range(32)), list(range(32)), []
    while left:
        order += dealer.deal(b"seed", Draw("event", 0, cards, tuple(left), 1))
        left.remove(order[-1])
    assert sorted(order) == list(cards) != order
    unseen = tuple(card for card in cards if card not in (order[0], order[2]))
    assert dealer.deal(b"seed", Draw("event", 0, cards, unseen, 2)) == (order[1], order[3])
    assert dealer.deal(b"seed", Draw("event", 1, cards, cards, 32)) != tuple(order)


def test_the_apps_die_shows_no_bias():
    faces = Counter(dealer.roll(b"seed", number) for number in range(12_000))
    assert sorted(faces) == list(range(1, 13))
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 31.3  # χ², 11 degrees, p = 0.001
