"""The kiosk shows a phone player's hidden figures only after a warning, and their phone is told."""

import random

import pytest

from companion.core import Roll
from companion.games.kabu.rules.actions import Correct, Done, Trade
from companion.table.commands import Claim
from companion.table.telling import story
from tests.helpers import answer, start

ELSEWHERE = ("agree", "start", "device", "dice", "language", "join", "players", "option.calm", "end")
HIS_TRADES = ("wrong", "amend.forgotten", "seat.1")


def ben_has_bought(table, shares=7):
    start(table, "kabu", hidden=True)
    table.do(Claim(1, "phone"))
    answer(table, Roll(12), Done(0), Trade(1, "rail", shares), *map(Done, (1, 2, 3)))


def times_told(table):
    return sum(
        getattr(beat.title, "key", "") == "aside.uncovered" for beat in story.told(table.snapshot.play, 1)
    )


@pytest.mark.parametrize(
    ("actions", "taps", "secret"),
    [
        ([Roll(12)], ["peek"], "¥38,000"),
        ([Roll(6)], ["peek"], "¥38,000"),
        ([], [*HIS_TRADES, "show"], "buys 7"),
        ([], [*HIS_TRADES, "turn.1", "peek"], "¥38,000"),
    ],
    ids=["trading", "forced sale", "hidden trades", "forgotten trade"],
)
def test_each_way_in_warns_first_and_tells_the_phone(ui, table, actions, taps, secret):
    ben_has_bought(table)
    for action in actions:
        answer(table, action)
    ui.tap(*taps)
    assert "Ben plays on a phone" in ui.text and secret not in ui.text
    ui.tap("back")
    assert (secret in ui.text, times_told(table)) == (False, 0)
    ui.tap(taps[-1], "agree")
    assert (secret in ui.text, times_told(table)) == (True, 1)


def test_an_entry_that_no_longer_fits_is_shown_in_the_same_way(ui, table):
    ben_has_bought(table)
    answer(table, Roll(12), Trade(1, "rail", -7))
    ui.tap(*HIS_TRADES, "show", "agree", "entry.2", "strike", "apply")
    assert "private entry of Ben's" in ui.text.replace("\n", " ")
    ui.tap("show")
    assert "sells 7" not in ui.text
    ui.tap("agree")
    assert ("sells 7" in ui.text, times_told(table)) == (True, 2)


def test_a_player_with_no_phone_looks_in_one_tap(ui, table):
    start(table, "kabu", hidden=True)
    ui.tap("face.12", "peek")
    assert "¥60,000" in ui.text


def test_a_warning_closes_when_play_goes_on(ui, table):
    ben_has_bought(table)
    answer(table, Roll(12))
    ui.tap("peek")
    answer(table, *map(Done, (1, 2, 3, 0)))
    assert "agree" not in ui.keys


def test_switching_the_hiding_off_asks_once_there_is_a_secret(ui, table):
    start(table, "kabu", hidden=True)
    ui.tap("menu", "option.hidden")
    assert not ui.play.hidden
    ben_has_bought(table)
    ui.tap("menu", "option.hidden")
    assert ui.play.hidden
    ui.tap("agree")
    assert not ui.play.hidden


def test_an_amendment_that_ends_the_game_says_so_and_asks(ui, table):
    ben_has_bought(table)
    edition = ui.play.edition
    answer(table, Correct("position", edition.squares * edition.laps - 1), Roll(12))
    ui.tap("wrong", f"entry.{ui.play.head.count - 1}", "face.1")
    assert "ends the game" in ui.text
    ui.tap("apply")
    assert not ui.play.over
    ui.tap("agree")
    assert ui.play.over


def screens_of_a_walk(ui, shares, seed, taps):
    ben_has_bought(ui.table, shares)
    answer(ui.table, Roll(12))
    ui.wait(10)
    rng = random.Random(seed)
    for _ in range(taps):
        # The app's own rolls and cards differ from game to game.
        key = rng.choice(sorted(set(ui.keys) - {*ELSEWHERE, "auto", "deal"}))
        ui.tap(key, after=1)
        yield key, ui.text


@pytest.mark.parametrize("seed", range(2))
def test_until_someone_agrees_no_taps_tell_one_hidden_trade_from_another(ui, seed):
    assert [*screens_of_a_walk(ui, 7, seed, 60)] == [*screens_of_a_walk(ui, 8, seed, 60)]
