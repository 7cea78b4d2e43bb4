"""What a phone is told has happened, and the pictures that go with it."""

import json
import random
from unittest.mock import patch

import aiohttp
import pytest

from companion.art.gallery import gallery
from companion.core import Decision, Roll
from companion.games.eco.labels import label
from companion.games.eco.rules import actions as eco
from companion.games.eco.rules.actions import Bid, Bond, Fund, Offer, Pass, Place
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Liquidate, Trade
from companion.phone.feed import FEED_LINES, feed_for
from companion.phone.state import story_for
from companion.table.commands import AutoPass, Claim, Redo, Rename, Undo
from companion.text import Words
from tests.helpers import answer, random_action, start
from tests.phone.helpers import act, in_thread, served, state_of, token


def seated(table, game, **options):
    start(table, game, **options)
    for seat in range(4):
        table.do(Claim(seat, token(seat)))


def moves(table, *actions):
    for action in actions:
        if isinstance(action, Decision):
            act(table, token(action.seat), action)
        else:
            answer(table, action)


def feed(table, seat):
    return state_of(table, token(seat))["feed"]


def titles(table, seat):
    return [line["title"] for line in feed(table, seat)]


def effects_on(table, seat):
    lines = feed(table, seat)
    return [each["text"] for line in lines for each in line.get("effects", ()) if each["seat"] == seat]


def auction(table):
    seated(table, "eco")
    moves(table, Fund(("trend", "loan", "image")), Offer((4, 2)), Bid(0, 5), Bid(1, 4), Bid(2, 1), Bid(3, 0))


def test_a_feed_starts_with_the_seats_own_last_move_and_all_that_it_brought(table):
    auction(table)
    assert titles(table, 3) == ["Aki wins the auction"]  # Dai's own bid completed it
    assert effects_on(table, 3) == ["bad rep 0 → 1"]
    moves(table, Place(0, 4, 1), Place(1, 2, 1), Pass(2), Bond(3, "trend"))
    assert titles(table, 2) == ["Chie passed", "Dai took Trend", "Income", "Round 2: Ben starts"]
    assert titles(table, 3) == titles(table, None) == titles(table, 2)[1:]
    assert effects_on(table, 3) == ["+14 money", "+7 money from empty bases 1, 2 and 4"]
    table.do(Undo())
    table.do(Rename(2, "Mio"))
    assert titles(table, 2) == ["Mio passed", "Undone: Dai takes Trend"]
    assert titles(table, 3)[0] == "Aki wins the auction"


def test_everyones_ledger_has_passes_and_bids_of_0(table):
    auction(table)
    moves(table, Place(0, 4, 1), Place(1, 2, 1), Pass(2))
    lines = json.loads(story_for(table.snapshot, token(0), "en"))["lines"]
    assert lines[0]["title"] == "Chie passed"
    assert "4th Dai 0" in str(lines)


@pytest.mark.parametrize(("game", "hidden"), [("eco", False), ("kabu", False), ("kabu", True)])
def test_a_feed_that_followed_the_game_is_the_one_that_a_fresh_start_gives(table, game, hidden):
    play, rng = start(table, game, hidden=hidden), random.Random(2)
    words, art = Words("en", play.setup.players), gallery(game, play.setup.edition, "en")
    for count in range(1, 150):
        play = answer(table, random_action(play.game, play.head.state, rng))
        for command in [Undo(), Undo(), Redo()] if count % 20 == 0 else []:
            play = table.do(command).play
        if play.over:
            break
        for seat in (None, count % 4):
            followed = feed_for(play, seat, words)
            with patch("companion.phone.feed._last_feeds", return_value={}):
                assert followed == feed_for(play, seat, words)
            pictures = [id for line in followed.lines for id in line.told.pictures]
            assert all(art.find(id if id.startswith("icon.") else f"{id}.small") for id in pictures)


def test_trading_and_passing_by_itself_leave_the_turns_story_and_small_moves_go_first(table):
    seated(table, "kabu", options={"trade_together": True})
    table.do(AutoPass(table.snapshot.play.prompt_id, 2, True, source="phone", phone=token(2)))
    moves(table, Roll(5), DrawEvent(32), Trade(0, "rail", 1))
    assert titles(table, 0)[:2] == ["Aki rolls 5", "Fat Finger"]
    assert 2 not in table.snapshot.play.head.prompt.seats
    moves(table, *(Trade(1, "rail", shares) for shares in (1, -1) * FEED_LINES))
    assert titles(table, 2)[:2] == ["Aki rolls 5", "Fat Finger"]
    assert (len(feed(table, 2)), state_of(table, token(2))["feed_cut"]) == (FEED_LINES, True)
    moves(table, Done(0))
    assert (feed(table, 0), state_of(table, token(0))["feed_cut"]) == ([], False)


def test_a_key_says_what_its_choice_would_bring(table):
    seated(table, "eco", cards="app")
    play, rng = table.snapshot.play, random.Random(5)
    while not (play := answer(table, random_action(play.game, play.head.state, rng))).over:
        if play.head.prompt.kind in ("place", "act"):
            keys = state_of(table, token(play.head.prompt.seats[0]))["choices"]
            fresh = [label(choice, Words("en")) for choice in play.choices()]
            assert [(key["title"], key["detail"]) for key in keys] == fresh


def test_a_forced_sale_says_why_and_what_was_sold(table):
    seated(table, "kabu")
    moves(table, Correct("shares", 12, 0, "rail"), Roll(6), Liquidate(0, {"rail": 10}))
    roll, sale = feed(table, 1)[-2:]
    assert (roll["die"], "must sell" in roll["details"][0]) == (6, True)
    assert "10 Aoba Rail" in sale["details"][0]


def test_a_bankruptcy_is_marked_and_the_turn_says_what_it_cost(table):
    seated(table, "kabu")
    moves(table, Roll(12), Trade(0, "motors", 2), *map(Done, range(4)), Correct("fair", 15, stock="motors"))
    before = state_of(table, token(0))["own"]["account"]["worth"]
    moves(table, Roll(5), DrawEvent(29))
    state = state_of(table, token(0))
    assert state["turn"]["relisted"] == {"motors": 0}
    assert state["turn"]["gain"] == state["own"]["account"]["worth"] - before < 0
    assert (state["turn"]["roll"], state["turn"]["story"][0]["title"]) == ("Ben rolls 5", "Sudden Death")
    moves(table, *(Done(seat) for seat in (1, 2, 3, 0)), Roll(12))
    assert state_of(table, token(0))["turn"]["relisted"] == {"motors": 1}


@in_thread
async def test_a_picture_needs_the_key_and_is_kept_from_game_to_game(table):
    start(table, "eco")
    art = state_of(table, "watcher")["art"]
    start(table, "eco", 3)
    with served(table) as site:
        async with aiohttp.ClientSession() as session:

            async def get(path, more=""):
                async with session.get(site.url("127.0.0.1", f"art/{path}.svg") + more) as reply:
                    return reply.status, reply.headers, await reply.text()

            status, headers, english = await get(f"{art}/bond.loan")
            assert (status, headers["Content-Encoding"]) == (200, "gzip")
            assert headers["Cache-Control"] == "private, max-age=86400"
            assert ">Loan<" in english
            assert "資金調達" in (await get(f"{art}/bond.loan", "&lang=ja"))[2]
            assert (await get(f"{art}/bond.loan", "wrong"))[0] == 403
            assert (await get(f"{art}/card.99"))[0] == 404
            start(table, "kabu")
            assert (await get(f"{art}/bond.loan"))[0] == 404


def test_what_is_done_to_a_player_from_outside_is_in_the_feed(table):
    seated(table, "eco")
    moves(table, Fund(("trend", "loan", "image")), Offer((4, 2)))
    moves(table, Bid(1, 5), eco.Correct("money", 3, 1))
    told = str(feed(table, 1))
    assert "Corrected: Ben" in told
    assert "withdrawn" in told
    assert all(line["aside"] for line in feed(table, 1))
    for command, word in ((Undo(), "Undone"), (Redo(), "Redone")):
        table.do(command)
        assert feed(table, 1)[-1] == {"title": f"{word}: Corrected: Ben's money is 3", "aside": True}


def test_a_pass_made_for_a_player_is_told_and_leaves_the_turn_that_they_missed(table):
    seated(table, "kabu")
    moves(table, Roll(5), DrawEvent(32))
    answer(table, Done(0))
    assert titles(table, 0) == ["Aki rolls 5", "Fat Finger", "The table's screen passed for Aki"]


def test_a_phone_is_told_why_its_standing_pass_ended_until_it_next_decides(table):
    seated(table, "kabu")
    table.do(AutoPass(table.snapshot.play.prompt_id, 1, True, source="phone", phone=token(1)))
    moves(table, Roll(12), Done(0), Done(2), Done(3))
    assert state_of(table, token(1))["pass_ended"].endswith("After “Dai is done”")
    assert "pass_ended" not in state_of(table, token(0))
    moves(table, Roll(12))
    assert "pass_ended" in state_of(table, token(1))
    moves(table, Done(1))
    assert "pass_ended" not in state_of(table, token(1))
