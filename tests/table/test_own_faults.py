"""A fault in our own code never cuts, moves or rewrites what is stored."""

import random
from contextlib import contextmanager

import msgspec
import pytest

from companion.core import Game, Refusal
from companion.storage import backups
from companion.table.commands import Reopen, Undo
from companion.table.stored import replay
from companion.table.stored.summary import GameSummary
from tests.helpers import open_table, play_on, start
from tests.storage.helpers import said, sql


def contents(folder):
    return [sql(folder, f"SELECT * FROM {name}") for name in ("games", "events", "cuts")]


@pytest.fixture
def stored(tmp_path):
    """A finished game of Eco, and then a long one of Kabu."""
    with open_table(tmp_path) as table:
        start(table, "eco")
        eco = play_on(table, random.Random(1))
        start(table, "kabu")
        return eco, play_on(table, random.Random(1), lambda play: play.revision > 100)


@contextmanager
def failing(error):
    """Kabu's rules raise this from the fourth turn on."""
    apply = Game.apply

    def broken(game, state, action):
        if getattr(state, "turns", 0) == 3:
            raise error
        return apply(game, state, action)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Game, "apply", broken)
        yield


@pytest.mark.parametrize("error", [KeyError("x"), TypeError(), AssertionError(), ValueError()])
def test_a_crash_in_the_rules_leaves_the_game_untouched_and_the_others_playable(
    tmp_path, stored, error, caplog
):
    (eco, kabu), before = stored, contents(tmp_path)
    with failing(error), open_table(tmp_path) as table:
        assert (said(table.snapshot), table.snapshot.play) == ("storage.unreadable", None)
        assert contents(tmp_path) == before
        assert table.do(Reopen(eco.id)).play.head.state == eco.head.state
        with pytest.raises(Refusal, match="unreadable"):
            table.do(Reopen(kabu.id))
    assert caplog.records[0].exc_info[1] is error
    caplog.clear()
    with open_table(tmp_path) as table:
        assert table.do(Reopen(kabu.id)).play.record == kabu.record


def test_a_set_up_that_we_no_longer_accept_moves_no_file(tmp_path, stored, monkeypatch):
    before, saved = contents(tmp_path), backups.listed(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr("companion.storage.names.LONGEST_NAME", 2)
        with open_table(tmp_path) as table:
            assert (said(table.snapshot), len(table.snapshot.stored)) == ("storage.unreadable", 2)
    assert (contents(tmp_path), backups.listed(tmp_path)) == (before, saved)
    assert not (tmp_path / "damaged").exists()
    with open_table(tmp_path) as table:
        assert (table.snapshot.notice, table.snapshot.play.record) == (None, stored[1].record)


def test_a_summary_that_we_no_longer_accept_is_worked_out_again(tmp_path, stored, monkeypatch):
    monkeypatch.setattr(replay, "SUMMARIES", msgspec.json.Decoder(list[GameSummary]))
    with open_table(tmp_path) as table:
        assert [(each.game, bool(each.winners)) for each in table.snapshot.stored] == [
            ("kabu", False),
            ("eco", True),
        ]
        assert table.snapshot.notice is None


def test_a_move_that_the_rules_wrongly_refuse_is_not_cut_until_play_goes_on(tmp_path, stored):
    before = contents(tmp_path)
    with failing(Refusal("refuse.over")), open_table(tmp_path) as table:
        assert said(table.snapshot) == "storage.cut_back"
    assert contents(tmp_path) == before
    with open_table(tmp_path) as table:
        assert (table.snapshot.notice, table.snapshot.play.record) == (None, stored[1].record)


def test_a_cut_that_can_be_replayed_is_offered_back_once_beside_the_game_as_it_went_on(tmp_path, stored):
    with failing(Refusal("refuse.over")):
        with open_table(tmp_path) as table:
            went_on = table.do(Undo()).play
        with open_table(tmp_path) as table:
            assert (table.snapshot.notice, table.snapshot.play.prompt_id) == (None, went_on.prompt_id)
    with open_table(tmp_path) as table:
        offer = table.snapshot
        assert (said(offer), offer.play.record) == ("storage.recovered", went_on.record)
    with open_table(tmp_path) as table:
        assert (table.snapshot.notice, table.snapshot.play.id, len(table.snapshot.stored)) == (
            None,
            went_on.id,
            3,
        )
        assert table.do(Reopen(offer.recovered)).play.record == stored[1].record
