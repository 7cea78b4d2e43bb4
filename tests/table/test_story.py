"""Beats, for every game."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.core import Roll
from companion.core.beats import Finale, Scene
from companion.core.registry import GAMES
from companion.games.eco.rules import actions as eco
from companion.games.eco.story.beats import FinalRound, Income, Reveal
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade
from companion.games.kabu.story.beats import Bankruptcy, FinalStretch, Happening, MarketBeat
from companion.play.events import Played
from companion.play.fold import after
from companion.play.play import Play
from companion.storage.record import new_setup
from companion.table.commands import Seat
from companion.table.computers import USUAL_PAUSE, pause
from companion.table.telling import story
from companion.text import LANGUAGES, Words
from tests.helpers import NAMES, answer, random_action, start


def lines(beats, lang="en"):
    w = Words(lang, NAMES)
    return [
        line
        for beat in beats
        for line in (w.say(beat.title), *map(w.say, beat.details), *map(w.effect, beat.effects))
    ]


def whole_game(game, seats, seed):
    play, rng = Play.begin(1, new_setup(game, NAMES[:seats])), random.Random(seed)
    while not play.over:
        play = after(play, Played((random_action(play.game, play.head.state, rng),), "kiosk"))
    return play


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=6)
@given(seats=st.integers(3, 5), seed=st.integers())
def test_every_move_is_told_in_both_languages_and_the_game_ends_in_its_final_count(game, seats, seed):
    play = whole_game(game, seats, seed)
    assert all(story.beats(play, move) for move in play.head.back())
    beats = list(story.told(play))
    assert all(all(lines(beats, lang)) for lang in LANGUAGES)
    assert isinstance(beats[0], Finale)
    standing = play.game.standing(play.head.state)
    assert {total.seat: total.value for total in beats[0].totals} == dict(enumerate(standing))
    assert sum(isinstance(beat, FinalRound | FinalStretch) for beat in beats) == 1


@settings(max_examples=6)
@given(seed=st.integers())
def test_what_the_market_is_said_to_do_adds_up_to_the_change_in_worth(seed):
    play = whole_game("kabu", 4, seed)
    for move in play.head.back():
        if told := [beat for beat in story.beats(play, move) if isinstance(beat, MarketBeat)]:
            for seat in range(4):
                gain = sum(change.gain for beat in told for change in beat.changes if change.seat == seat)
                assert gain == move.state.worth(seat) - move.parent.state.worth(seat)


def test_the_reveal_explains_each_tie_and_the_shame(table):
    start(table, "eco", 5, cards="app")
    play = answer(table, eco.Correct("start", 3), *map(eco.Bid, range(5), (8, 2, 2, 8, 2)))
    [reveal] = [beat for beat in story.latest(play) if isinstance(beat, Reveal)]
    assert lines([reveal])[:5] == [
        "Dai wins the auction",
        "1st Dai 8, 2nd Aki 8, 3rd Emi 2, 4th Ben 2, 5th Chie 2",
        "Tie at 8: Dai is the start player",
        "Tie at 2: Emi is nearer the start player, clockwise",
        "Chie is shamed for a low bid: +1 bad reputation",
    ]


@pytest.mark.parametrize("covered", [(0,), (0, 1, 2, 3)], ids=["one player", "everyone"])
def test_a_player_with_no_income_is_told_why(covered):
    play = whole_game("eco", 4, 1)
    closing = [
        move for move in play.head.back() if any(isinstance(b, Income) for b in story.beats(play, move))
    ]
    assert len(closing) == play.view().rounds
    for move in (closing[0], closing[-1]):
        state = move.parent.state
        full = dict.fromkeys(state.edition.bases, (1,))
        players = [
            replace(each, bases=full) if seat in covered else each for seat, each in enumerate(state.players)
        ]
        state = replace(state, players=tuple(players))
        outcome = play.game.apply(state, next(iter(play.game.choices(state))))
        told = story.story_of("eco").tell(
            Scene(play.game, play.setup, (state, outcome.state), outcome.entries)
        )
        [income] = [beat for beat in told if isinstance(beat, Income)]
        assert all(f"{NAMES[seat]}: no income: every base is covered" in lines([income]) for seat in covered)


def test_a_happening_says_who_lost_and_gained_what_and_computers_wait_for_it(table):
    start(table, "kabu")
    table.do(Seat(0, "easy"))
    answer(table, Correct("shares", 20, 1, "rail"), Roll(5))
    play = answer(table, DrawEvent(32))
    [happening] = story.latest(play)
    assert isinstance(happening, Happening)
    assert [(each.seat, each.gain, each.shares["rail"]) for each in happening.changes][:2] == [
        (0, 18_000, (0, 6)),
        (1, -54_000, (20, 2)),
    ]
    assert pause(play) == happening.seconds > USUAL_PAUSE


def test_hidden_holdings_are_told_to_their_owner_alone(table):
    def told(stock, shares):
        start(table, "kabu", options={"trade_together": True}, hidden=True)
        for action in (Roll(12), Trade(1, stock, shares), *map(Done, range(4)), Roll(5), DrawEvent(4)):
            answer(table, action)
        play = answer(table, Correct("price", 0, stock="motors"))
        assert any(isinstance(beat, Bankruptcy) for beat in story.latest(play))
        return [list(story.told(play, seat)) for seat in (None, 0, 1)]

    (*others, owner), (*others_again, owner_again) = told("motors", 9), told("rail", 2)
    assert others == others_again
    assert "Ben: Kabuto Motors 9 → 0; worth" in " ".join(lines(owner))
    assert owner != owner_again
