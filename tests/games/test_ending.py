"""End now and score."""

import json
from random import Random

import pytest

from companion.core import End, Refusal, Roll
from companion.core.registry import GAMES
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.phone.exports import _export
from companion.storage import record
from companion.table.commands import Redo, Undo
from companion.table.telling import story
from companion.text import Words
from tests.helpers import NAMES, answer, open_table, random_action, start

UNTRACKED = {"track_cards": False}


def told(play):
    w = Words("en", NAMES)
    return [w.say(phrase) for beat in story.latest(play) for phrase in (beat.title, *beat.details)]


@pytest.mark.parametrize(("name", "seats"), [("eco", 3), ("eco", 5), ("kabu", 4)])
def test_a_game_can_end_at_any_point_and_only_the_pardon_changes_a_number(name, seats):
    game, rng = GAMES[name], Random(1)
    state = game.start(record.new_setup(name, NAMES[:seats])).state
    while game.prompt(state).kind != "over":
        assert End() not in game.choices(state)  # so no computer player ever chooses it
        ended, entries = game.apply(state, End())
        assert (game.prompt(ended).kind, game.prompt(ended).period) == ("over", game.prompt(state).period)
        assert game.view(ended, False).winners
        before, after = game.figures(state), game.figures(ended)
        changed = {figure: after[figure] - was for figure, was in before.items() if after[figure] != was}
        assert changed == {entry.figure: entry.delta for entry in entries if entry.figure}
        assert {(figure.name, delta) for figure, delta in changed.items()} <= {("bad", -1)}
        state = game.apply(state, random_action(game, state, rng)).state
    with pytest.raises(Refusal, match=r"refuse\.over"):
        game.apply(state, End())


def test_eco_drops_unrevealed_bids_pays_no_income_and_pardons_the_richest(table):
    start(table, "eco", options=UNTRACKED)
    answer(table, eco.Correct("bad", 2, 3), eco.Correct("bad", 1, 0), eco.Correct("ep", 4, 1))
    answer(table, eco.Bid(3, 9), eco.Bid(0, 2, open=True))
    play = answer(table, End())
    assert [(each.money, each.score) for each in play.view().players] == [
        (10, -1),
        (11, 4),
        (12, 0),
        (13, -1),
    ]
    assert told(play)[:4] == [
        "The game was ended early",
        "The bids of round 1 are dropped, and it pays no income",
        "Dai has the most money, and is pardoned 1 bad reputation.",
        "Ben wins",
    ]


def test_eco_keeps_revealed_bids_paid(table):
    start(table, "eco", options=UNTRACKED)
    answer(table, *(eco.Bid(seat, 4 - seat) for seat in range(4)), eco.Place(0, 6, 4))
    play = answer(table, End())
    assert [(each.money, each.score) for each in play.view().players] == [(6, 10), (8, 0), (10, 0), (12, 0)]


def test_kabu_pays_no_dividend_drops_a_forced_sale_and_shows_hidden_holdings(table):
    start(table, "kabu", hidden=True)
    answer(table, kabu.Correct("shares", 5, 0, "rail"), Roll(6))
    view = answer(table, End()).view()
    assert [(each.account.cash, each.account.worth) for each in view.players[:2]] == [
        (60_000, 75_000),
        (60_000, 60_000),
    ]
    assert view.winners == (0,)


def test_undo_brings_sealed_bids_back_so_no_phone_is_given_them(table, tmp_path):
    start(table, "eco", options=UNTRACKED)
    answer(table, eco.Bid(0, 7))
    before = answer(table, eco.Bid(1, 3, open=True))
    ended = answer(table, End())
    shared = json.loads(_export(tmp_path, ended.id, "record.json", "en"))["actions"]
    assert shared == [{"type": "bid", "seat": 1, "amount": 3, "open": True}, {"type": "end"}]
    assert table.do(Undo()).play.head.state == before.head.state
    assert not table.snapshot.stored[0].ended_early
    assert table.do(Redo()).stored[0].ended_early


def test_it_survives_a_restart_a_later_correction_and_a_record(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco")
        answer(table, End())
        play = answer(table, eco.CorrectStack(0, 1, (2,) * 7), eco.CorrectStack(1, 1, (3,) * 7))
    with open_table(tmp_path) as table:
        assert (table.snapshot.play.over, table.snapshot.stored[0].ended_early) == (True, True)
    (path := tmp_path / "game.json").write_text(record.write(play.record))
    *_, (_, replayed) = record.replay(*record.read(path))
    assert replayed.state == play.head.state
