"""Kabu Game's story says what happened, which is not always what the card says."""

import random
import re

import pytest
from msgspec.structs import replace

from companion.core import Roll
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Liquidate, Trade, TurnTile
from companion.games.kabu.rules.edition import Move, SuddenDeath
from companion.games.kabu.story.beats import Bankruptcy, MarketBeat
from companion.play.events import Played
from companion.play.fold import after
from companion.play.play import Play
from companion.storage import editions
from companion.storage.record import new_setup
from companion.table.telling import story
from companion.text import LANGUAGES, Words
from tests.autoplay.editions import odd_kabu
from tests.helpers import NAMES, answer, random_action, start

ALL_DONE = [Done(seat) for seat in range(4)]
TOGETHER = {"trade_together": True}


def last(play, lang="en", brief=False):
    w = Words(lang, NAMES)
    return [
        line
        for beat in story.latest(play)
        for line in (
            *map(w.say, (beat.title, *(beat.brief if brief else beat.details))),
            *map(w.effect, beat.effects),
        )
    ]


def played(play, *actions):
    for action in actions:
        play = after(play, Played((action,), "kiosk"))
    return play


def begun(options=TOGETHER):
    return Play.begin(1, new_setup("kabu", NAMES[:4], options))


def test_a_price_that_bounces_off_the_top_is_told_as_the_fall_that_it_was():
    play = played(begun(), Roll(1), TurnTile(15), *ALL_DONE, Roll(12), Trade(0, "bio", 10), *ALL_DONE)
    play = played(play, Roll(5), DrawEvent(8), *ALL_DONE, Roll(5), DrawEvent(11))
    assert last(play, brief=True) == [
        "Foreign money arrives",
        "Price bounced off the top and fell: Tsukushi Bio to ¥5,600",
        "Price rose, but bounced off the top: Nekojita Games to ¥6,000, Akatsuki Space to ¥6,000",
        "Price rose: normal stocks",
        "Aki: −¥4,000 on Tsukushi Bio; worth ¥59,000",
    ]
    assert "株価が上限で折り返して下落：つくしバイオ ¥5,600に" in last(play, "ja")
    ledger = [Words("en", NAMES).say(entry) for entry in play.head.entries]
    assert "Tsukushi Bio price ▼1 → ¥5,600 · Foreign money arrives, bounced off the top" in ledger


@pytest.mark.parametrize(
    ("price", "actions", "told"),
    [
        (
            14,
            [Roll(5), DrawEvent(4)],
            "Price bounced off the top, back to where it was: Kabuto Motors at ¥5,100",
        ),
        (8, [Roll(1), TurnTile(1)], "Price rose and stopped at fair: Kabuto Motors to ¥3,600"),
        (9, [Roll(1), TurnTile(5)], "Price already at fair: Aoba Rail at ¥3,000, Kabuto Motors at ¥3,600"),
        (2, [Roll(5), DrawEvent(23)], "Price fell, but bounced off the bottom: Kabuto Motors to ¥1,200"),
        (2, [Roll(5), DrawEvent(23)], "At ¥1,200, its price is in the black zone"),
        (3, [Roll(5), DrawEvent(29)], "Its price is 6 steps below the fair price"),
        (7, [Roll(1), TurnTile(11), DrawEvent(16)], "No effect: a blue card on a red tile"),
    ],
)
def test_each_outcome_has_its_reason(price, actions, told):
    assert told in "\n".join(last(played(begun(), Correct("price", price, stock="motors"), *actions)))


def test_a_card_that_goes_on_after_its_sudden_death_is_told_in_that_order():
    setup = new_setup("kabu", NAMES[:4])
    card = replace(setup.edition.event(29), effects=(SuddenDeath(), Move("motors", "price", 2)))
    play = Play.begin(1, replace(setup, edition=replace(setup.edition, events=(card,))))
    lines = last(played(play, Correct("price", 3, stock="motors"), Roll(5), DrawEvent(29)))
    assert lines[-4:-1] == [
        "It is listed again at ¥3,000",
        "Sudden Death",
        "Price rose: Kabuto Motors to ¥3,600",
    ]


def claims(beat, edition):
    """Read back from the English: the marker, the stock, the way that it went and where it ended."""
    ids = {stock.name.en: stock.id for stock in edition.stocks}
    for line in map(Words("en").say, beat.details):
        if found := re.match(r"(Price|Fair price) ([^:]*): (.*)", line):
            marker, way = found[1].split()[0].lower(), ("rose" in found[2]) - ("fell" in found[2])
            for name, yen in re.findall(r"(?:^|, )(.+?) (?:to|at) ¥([\d,]*\d)", found[3]):
                yield (marker, ids[name]), way, int(yen.replace(",", "")), found[2]


@pytest.mark.parametrize("odd", [False, True], ids=["starter", "odd editions"])
def test_every_stated_direction_and_price_is_true_and_no_move_goes_untold(odd):
    reasons = set()
    for seed in range(12):
        rng, setup = random.Random(seed), new_setup("kabu", NAMES[:3])
        if odd:
            setup = replace(setup, edition=editions.parse("kabu", odd_kabu(rng, effects=3)))
        play, edition = Play.begin(1, setup), setup.edition

        def prices(state, edition=edition):
            return {
                (marker, stock.id): edition.yen(stock, step)
                for stock in edition.stocks
                for marker, step in state.market[stock.id]._asdict().items()
            }

        listed = prices(play.head.state)
        while not play.over:
            known = prices(play.head.state)
            play = played(play, random_action(play.game, play.head.state, rng))
            for beat in story.beats(play, play.head):
                if isinstance(beat, Bankruptcy):
                    known |= {key: yen for key, yen in listed.items() if key[1] == beat.stock}
                elif isinstance(beat, MarketBeat):
                    for key, way, yen, reason in claims(beat, edition):
                        assert way == (yen > known[key]) - (yen < known[key]), (seed, key, reason)
                        known[key] = yen
                        reasons.add(reason)
                    assert all(Words(lang).say(each) for lang in LANGUAGES for each in beat.brief)
            assert known == prices(play.head.state), seed
    assert {"bounced off the top and fell", "rose and stopped at fair", "already at fair"} <= reasons


def test_a_face_that_counts_as_another_says_so_on_an_ordinary_d12_alone(table):
    assert last(played(begun(), Roll(9)))[0] == "Aki rolls 9, which counts as 3"
    assert last(played(begun(), Roll(3)))[0] == "Aki rolls 3"
    start(table, "kabu", die="0-6")
    assert last(answer(table, Roll(12)))[0] == "Aki rolls 0"


def test_a_forced_sale_names_its_fee():
    play = played(begun({"forced_sale_fee": True}), Correct("shares", 12, 0, "rail"), Roll(6))
    assert last(play)[1].endswith("with a ¥1,000 fee on each stock")
    assert last(played(play, Liquidate(0, {"rail": 10})))[1] == "10 Aoba Rail, for ¥30,000 less a ¥1,000 fee"


def test_shares_from_fat_finger_are_counted_as_free_until_they_are_sold():
    play = played(
        begun(), Roll(12), Trade(0, "rail", 12), Trade(1, "rail", 4), *ALL_DONE, Roll(5), DrawEvent(32)
    )
    assert any(isinstance(entry.fact, facts.ByMisorder) for entry in play.head.entries)
    assert [play.head.state.players[seat].holdings["rail"] for seat in (1, 2)] == [(8, 12_000, 4), (4, 0, 4)]
    play = played(play, Trade(1, "rail", -4), Trade(2, "rail", -1))
    assert [play.head.state.players[seat].holdings["rail"] for seat in (1, 2)] == [(4, 6000, 2), (3, 0, 3)]


@pytest.mark.parametrize(("position", "squares"), [(0, 12), (11, 1), (12, 12), (23, 1), (24, 12), (47, 1)])
def test_the_next_dividend_is_counted_from_the_time_marker(position, squares):
    assert played(begun(), Correct("position", position)).view().to_settlement == squares
