"""Amending the past at the Table."""

import json
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from msgspec.structs import replace

from companion.core import D12, End, Refusal, Roll, TableOptions, clockwise
from companion.core.amending import amending_of
from companion.core.registry import GAMES
from companion.games.eco.rules.actions import Bid, Bond, Correct, Fund, Offer, Pass, Place
from companion.games.kabu.rules import actions as kabu
from companion.games.kabu.rules.actions import Done, DrawEvent, TakeBack, Trade
from companion.phone.state import state_for
from companion.play import steps
from companion.play.events import COMPUTER, Players
from companion.storage import record
from companion.table.amending.rework import Rework
from companion.table.commands import (
    Amend,
    Answer,
    AutoPass,
    Claim,
    Insert,
    Redo,
    Rename,
    Replace,
    Seat,
    SetTableOptions,
    Strike,
    Undo,
)
from companion.table.stored.archive import read_game
from companion.table.stored.roll_counts import Rolled, count_rolls
from companion.table.telling import story
from companion.text import Words
from tests.helpers import NAMES, answer, chance, open_table, play_on, random_action, start
from tests.properties import RNGS, playouts, switches

UNTRACKED = {"track_cards": False}
CARDS = (Fund(("image", "trend", "loan")), Offer((2, 3)))
ALL_DONE = tuple(map(Done, range(4)))
NOTHING = Roll(12)  # on the first square, it brings no tile


def preview(table, edit, *answers):
    return Rework(table.snapshot, Amend(table.snapshot.play.revision, edit, answers))


def amend(table, edit, *answers):
    return table.do(Amend(table.snapshot.play.revision, edit, answers)).play


def enter(table, *actions):
    for action in actions:
        play = answer(table, action)
    return play


def open_bids(*amounts):
    return [Bid(seat, amount, open=True) for seat, amount in enumerate(amounts)]


def last_told(play, seat=None):
    words, beat = Words("en", play.setup.players), next(story.told(play, seat))
    return [*map(words.say, (beat.title, *beat.details)), *map(words.effect, beat.effects)]


# The property


@contextmanager
def seeded_table(game, seats, cards, names=NAMES):
    """Every one deals and rolls alike."""
    same_seed = patch("companion.table.starting.secrets", SimpleNamespace(token_bytes=bytes))
    with TemporaryDirectory(dir="/dev/shm") as folder, open_table(Path(folder)) as table, same_seed:
        start(table, game, seats, names=names, cards=cards)
        yield table


def play_randomly(table, rng, moves):
    """With open and sealed bids, and some of the rolls left to the app."""
    play = table.snapshot.play
    while not play.over and play.head.count < moves:
        action = random_action(play.game, play.head.state, rng)
        if isinstance(action, Bid):
            action = replace(action, open=rng.random() < 0.6)
        play = chance(table) if isinstance(action, Roll) and rng.random() < 0.3 else answer(table, action)
    return play


def other_answer(game, head, seat, rng, unlike=None):
    for _ in range(30):
        action = random_action(game, head.state, rng)
        action = replace(action, open=True) if isinstance(action, Bid) else action
        if steps.seat_of(action) == seat and action != unlike:
            return action
    return None


def random_edit(play, rng):
    seats, entries = len(play.people), list(steps.amendable(play, play.head))
    if not entries or rng.random() < 0.15:
        return Players(clockwise(rng.randrange(1, seats), seats), 0)
    step, gaps = rng.choice(entries), list(steps.passes(play, rng.randrange(seats)))
    if gaps and rng.random() < 0.2:
        step = rng.choice(gaps)
        return Insert(
            step.at, other_answer(play.game, step.before, step.seat, rng, step.action) or step.action
        )
    if steps.is_unprompted(step.action) or (steps.can_strike(play.game, step) and rng.random() < 0.3):
        return Strike(step.at)
    return Replace(step.at, other_answer(play.game, step.before, step.seat, rng, step.action) or step.action)


def amend_somehow(table, edit, rng):
    """As the kiosk does, with any legal answer to each question. Returns the last preview."""
    answers, old = (), table.snapshot.play.head
    while table.snapshot.play.head is old:
        plan = preview(table, edit, *answers)
        if question := plan.question:
            assert len(answers) < 500
            answers = (
                *plan.answers,
                other_answer(table.snapshot.play.game, question.head, question.seat, rng),
            )
        else:
            amend(table, edit, *answers)
    return plan


def enter_at_the_time(table, play):
    """The people's moves of this game. The app makes its own."""
    for move in reversed(list(play.head.back())[:-1]):
        for action in move.actions:
            if not (move.played.by_app and move.parent.prompt.draw):
                chance(table) if move.played.by_app and isinstance(action, Roll) else answer(table, action)
    return table.snapshot.play


def same_game(one, other):
    assert record.write(one.record) == record.write(other.record)
    assert one.head.state == other.head.state
    assert list(one.ledger()) == list(other.ledger())


TABLES = [("eco", 3, "real"), ("eco", 4, "app"), ("eco", 5, "real"), ("kabu", 4, "app"), ("kabu", 3, "real")]


def check_any_amendment(game, seats, cards, rng):
    with seeded_table(game, seats, cards) as table:
        before = play_randomly(table, rng, rng.randrange(5, 120))
        try:
            plan = amend_somehow(table, random_edit(before, rng), rng)
        except Refusal as refusal:
            if refusal.message.key in ("amend.refuse.same", "amend.refuse.other", "gate.rolled"):
                return  # the edit that was drawn is not one
            raise
        after = table.snapshot.play
        with seeded_table(game, seats, cards, after.setup.players) as rightly:
            same_game(after, enter_at_the_time(rightly, after))
        if not plan.needs_card:
            assert plan.head.state == after.head.state
            check_nothing_lost(before, after, plan)
        rolls = [Rolled("", each.face, D12) for each in after.record.actions if each.kind == "roll"]
        assert Counter(each._replace(source="") for each in count_rolls(table).elements()) == Counter(rolls)
        same_game(table.do(Undo()).play, before)
        same_game(table.do(Redo()).play, after)


def check_nothing_lost(before, after, plan):
    """Each old action but a pass is in the new record, or is named."""
    seats, named = before.lineup.seats_in(after.lineup), {change.places[0] for change in plan.changes}
    reseat = amending_of(before.game.name).reseat
    old = [reseat(each, seats) for at, each in enumerate(before.record.actions) if at not in named]
    assert not Counter(repr(each) for each in old if each.kind != "done") - Counter(
        map(repr, after.record.actions)
    )


@pytest.mark.parametrize(("game", "seats", "cards"), TABLES)
@playouts(5)
@given(RNGS)
def test_any_amendment_gives_the_game_that_entering_it_at_the_time_gives(game, seats, cards, rng):
    check_any_amendment(game, seats, cards, rng)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats", "cards"), TABLES)
@playouts(100)
@given(RNGS)
def test_many_amendments(game, seats, cards, rng):
    check_any_amendment(game, seats, cards, rng)


@pytest.mark.parametrize(("game", "seats", "cards"), TABLES)
@playouts(4)
@given(RNGS)
def test_amending_a_wrong_entry_gives_the_true_game(game, seats, cards, rng):
    """One table makes a slip, and goes on for as long as the app lets it. The other makes none."""
    with seeded_table(game, seats, cards) as rightly, seeded_table(game, seats, cards) as table:
        true = play_on(rightly, rng, lambda play: play.head.count > 60)
        slip = rng.choice(list(steps.amendable(true, true.head)))
        wrong = other_answer(true.game, slip.before, slip.seat, rng, slip.action)
        if wrong in (None, steps.pass_for(true.game, slip.before, slip.seat)):
            return
        told = [move for move in reversed(list(true.head.back())) if not move.played.automatic]
        with suppress(Refusal):
            for move in list(told):
                answer(table, wrong if move is slip.after else move.actions[0])
                told.remove(move)
        amend(table, Replace(slip.at, slip.action))
        for move in told:
            answer(table, *move.actions)
        same_game(table.snapshot.play, true)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 60))])
def test_an_evening_of_amendments_corrections_and_undo_is_told_and_opens_again(seed):
    rng, game = Random(seed), ("eco", "kabu")[seed % 2]
    options = {name: rng.random() < 0.5 for name in switches(GAMES[game]) if name != "track_cards"}
    with TemporaryDirectory(dir="/dev/shm") as folder, open_table(Path(folder)) as table:
        hidden = game == "kabu" and rng.random() < 0.5
        play = start(
            table, game, rng.randint(3, 5), options, cards=rng.choice(("app", "real")), hidden=hidden
        )
        table.do(Claim(0, "Aki's"))
        for _ in range(12):
            play, seat = play_randomly(table, rng, play.head.count + rng.randrange(25)), rng.randrange(3)
            fix = Correct("money", 3, seat) if game == "eco" else kabu.Correct("cash", 5000, seat)
            other = rng.choice((Undo(), AutoPass(play.prompt_id, seat, True), Answer(play.prompt_id, (fix,))))
            with suppress(Refusal):
                table.do(Answer(play.prompt_id, (End(),)) if rng.random() < 0.05 else other)
                amend_somehow(table, random_edit(table.snapshot.play, rng), rng)
            play = table.snapshot.play
            assert play.setup.players[table.snapshot.seating.seat_of("Aki's")] == "Aki"
            assert state_for(table.snapshot, "Aki's", "ja")
        stored, words = read_game(Path(folder)), Words("ja", play.setup.players)
        same_game(stored, play)
        for seat in (None, 0):
            told = [[words.say(each) for each in (b.title, *b.details)] for b in story.told(play, seat)]
            assert told == [
                [words.say(each) for each in (b.title, *b.details)] for b in story.told(stored, seat)
            ]


# What follows an amendment


def test_the_start_player_changes_the_starting_money_and_everyone_keeps_their_phone_and_mark(table):
    start(table, "eco", options=UNTRACKED)
    table.do(Claim(1, "Ben's"))
    before = enter(table, *open_bids(1, 2, 3, 4), Correct("start", 3))
    play = amend(table, Players((2, 3, 0, 1), 2))
    assert play.setup.players == ("Chie", "Dai", "Aki", "Ben")
    assert [player.money for player in play.head.state.players] == [10 - 3, 11 - 4, 12 - 1, 13 - 2]
    assert (play.marks, table.snapshot.seating.phones, play.head.state.start) == (
        (2, 3, 0, 1),
        {3: "Ben's"},
        1,
    )
    assert last_told(play)[:2] == ["Amended: Chie started the game (was: Aki)", "Chie: money 9 → 7"]
    table.do(Rename(3, "Benji"))
    play = table.do(Undo()).play
    assert (play.setup.players, play.marks) == (("Aki", "Benji", "Chie", "Dai"), before.marks)
    assert (play.head, table.snapshot.seating.phones) == (before.head, {1: "Ben's"})


def test_a_card_that_was_wrong_is_proposed_for_the_player_who_placed_it(table):
    start(table, "eco")
    enter(table, *CARDS, *open_bids(4, 3, 2, 1), Place(0, 3, 1), Place(1, 2, 4), Bond(2, "loan"))
    play = amend(table, Replace(1, Offer((2, 6))))
    assert play.record.actions[-3:] == [Place(0, 6, 1), Place(1, 2, 4), Bond(2, "loan")]
    assert last_told(play) == [
        "Amended: Eco cards on offer: 2, 6 (was: Eco cards on offer: 2, 3)",
        "Aki places a 6 on base 1 (was: Aki places a 3 on base 1)",
        "Aki: EP 4 → 7",
        "Aki: base 1: 3 → 6",
    ]


def test_a_move_that_no_longer_fits_is_asked_again_and_later_ones_are_kept(table):
    start(table, "eco")
    enter(table, *CARDS, *open_bids(4, 3, 2, 1), Place(0, 3, 1), Place(1, 2, 4), Bond(2, "loan"), Pass(3))
    edit = Replace(3, Bid(1, 2, open=True))  # a tie, which Ben wins: nothing moves
    assert preview(table, edit).changes[1:] == []
    edit = Replace(4, Bid(2, 4, open=True))
    question = preview(table, edit).question
    assert (question.seat, Words("en", NAMES).say(question.old)) == (2, "Chie takes Loan")
    with pytest.raises(Refusal, match="unanswered"):
        amend(table, edit)
    with pytest.raises(Refusal, match="other"):
        amend(table, edit, Place(1, 2, 1))
    play = amend(table, edit, Place(2, 2, 2), Bond(1, "trend"))
    assert play.record.actions[-4:] == [Place(0, 3, 1), Place(2, 2, 2), Bond(1, "trend"), Pass(3)]


def test_a_computer_answers_for_its_own_seat(table):
    start(table, "eco")
    enter(table, *CARDS, *open_bids(4, 3, 2, 1), Place(0, 3, 1), Place(1, 2, 4))
    table.do(Seat(2, "hard"))
    table.do(Answer(table.snapshot.play.prompt_id, (Bond(2, "loan"),), source=COMPUTER))
    with pytest.raises(Refusal, match="fixed"):
        amend(table, Replace(8, Pass(2)))
    plan = preview(table, Replace(3, Bid(1, 1, open=True)))
    assert ([each.kind for each in plan.answers], plan.question.seat) == (["place"], 1)


def test_a_trade_is_struck_out_or_put_in_and_those_after_it_are_cut_to_fit(table):
    start(table, "kabu")
    enter(table, NOTHING, Trade(0, "rail", 2), Trade(0, "rail", 3))
    answer(table, *ALL_DONE)
    enter(table, NOTHING, Done(1), Done(2), Done(3), Trade(0, "rail", -5))
    play = amend(table, Strike(1))
    assert play.record.actions[-1] == Trade(0, "rail", -3)
    play = amend(table, Insert(4, Trade(2, "bio", 1)))
    assert play.record.actions[2:7] == [Done(0), Done(1), Trade(2, "bio", 1), Done(2), Done(3)]
    play = amend(table, Strike(1))
    assert [each.seat for each in play.record.actions if each.kind == "trade"] == [2]
    assert "(struck out)" in last_told(play)[1]


def test_a_take_back_goes_with_its_trade(table):
    start(table, "kabu")
    enter(table, NOTHING, Trade(0, "rail", 2), Trade(0, "bio", 1), TakeBack(0))
    assert amend(table, Strike(2)).record.actions == [NOTHING, Trade(0, "rail", 2)]


def test_striking_a_roll_takes_its_turn_out_and_what_the_rules_need_cannot_be_struck(table):
    start(table, "kabu")
    answer(table, NOTHING, *ALL_DONE)
    enter(table, Roll(5), DrawEvent(1), Trade(1, "rail", 1))
    with pytest.raises(Refusal, match="needed"):
        amend(table, Strike(6))
    play = amend(table, Strike(0), Done(0))
    assert play.record.actions == [Roll(5), DrawEvent(1), Done(0), Trade(1, "rail", 1)]
    start(table, "eco", options=UNTRACKED)
    enter(table, *open_bids(4, 3, 2, 1), Place(0, 3, 1), Place(1, 2, 4), Bond(2, "loan"))
    assert amend(table, Strike(6)).record.actions[-1] == Pass(2)


def test_an_amendment_is_one_event_that_survives_a_restart_and_exports_as_format_1(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
        before = enter(table, Roll(5), DrawEvent(1), Trade(0, "rail", 1))
        amended = amend(table, Replace(1, DrawEvent(2)))
        assert amended.revision == before.revision + 1
    with open_table(tmp_path) as table:
        play = table.snapshot.play
        same_game(play, amended)
        assert last_told(play) == last_told(amended)
        (path := tmp_path / "game.json").write_text(record.write(play.record))
        assert json.loads(path.read_text())["format"] == 1
        assert [*record.replay(*record.read(path))][-1][1].state == play.head.state
        answer(table, Done(0))
        table.do(Undo())
        same_game(table.do(Undo()).play, before)
    with open_table(tmp_path) as table:
        same_game(table.do(Redo()).play, amended)


def test_an_amendment_of_a_game_that_has_moved_on_is_refused(table):
    start(table, "kabu")
    seen = answer(table, NOTHING).revision
    answer(table, Done(0))
    with pytest.raises(Refusal, match="stale"):
        table.do(Amend(seen, Replace(0, Roll(6))))
    with pytest.raises(Refusal, match="gone"):
        amend(table, Strike(7))


# No second tries


def test_the_apps_rolls_and_deals_and_sealed_bids_cannot_be_amended(table):
    start(table, "eco", 3, cards="app")
    chance(table)
    play = enter(table, Bid(0, 1), Bid(1, 2), Bid(2, 3))
    assert list(steps.amendable(play, play.head)) == []
    for at, action in enumerate((*CARDS, Roll(1), Bid(0, 5, open=True))):
        for edit in (Replace(at, action), Strike(at), Insert(at, action)):
            with pytest.raises(Refusal, match="fixed"):
                amend(table, edit)


def test_a_persons_card_cannot_become_one_that_the_app_dealt_later(table):
    start(table, "kabu")
    answer(table, Roll(5), DrawEvent(1), *ALL_DONE, Roll(5))
    dealt = chance(table).record.actions[-1]
    with pytest.raises(Refusal, match="dealt"):
        amend(table, Replace(1, dealt))


def test_a_turn_cannot_be_struck_out_once_the_app_has_rolled(table):
    start(table, "kabu")
    answer(table, NOTHING, *ALL_DONE)
    chance(table)
    with pytest.raises(Refusal, match="rolled"):
        amend(table, Strike(0))


def test_a_preview_stops_short_of_a_card_still_to_come_and_apply_deals_the_next_in_order(table):
    start(table, "kabu", cards="app")
    next_card = answer(table, Roll(5)).record.actions[-1]
    table.do(Undo())
    answer(table, NOTHING, *ALL_DONE)
    plan = preview(table, Replace(0, Roll(5)))
    assert (plan.needs_card, plan.head.prompt.kind, plan.head.count) == (True, "event", 1)
    play = amend(table, Replace(0, Roll(5)))
    assert play.record.actions == [Roll(5), next_card, *ALL_DONE]
    assert last_told(play)[1].startswith(f"Card {next_card.id}: ")


def test_a_card_dealt_for_an_amendment_that_still_has_a_question_is_told_to_everyone(table):
    start(table, "kabu")
    answer(table, Roll(5))
    card = chance(table).record.actions[-1]
    table.do(Undo())
    table.do(Undo())
    before = answer(table, NOTHING, *ALL_DONE, Roll(5), card)
    table.do(SetTableOptions(TableOptions(cards="app")))
    edit = Replace(0, Roll(5))
    assert preview(table, edit).needs_card
    play = amend(table, edit)
    assert play.head is before.head
    assert last_told(play) == [
        "An amendment was begun at the table's screen",
        f"The app dealt card {card.id} for it",
    ]
    assert preview(table, edit).question.old.fact.id == card.id
    other = DrawEvent(card.id % 32 + 1)
    assert amend(table, edit, other).record.actions == [Roll(5), card, *ALL_DONE, Roll(5), other]


def test_a_trade_that_a_new_card_makes_too_dear_is_not_cut_before_anyone_has_seen_that(table):
    start(table, "kabu", cards="app")
    before = answer(table, NOTHING, Trade(0, "rail", 19))
    with patch("companion.autoplay.dealer.deal", lambda seed, draw: (2,)):  # it raises Aoba Rail
        assert amend(table, Replace(0, Roll(5))).head is before.head
    assert preview(table, Replace(0, Roll(5))).answers == [Trade(0, "rail", 18)]
    assert amend(table, Replace(0, Roll(5))).record.actions == [Roll(5), DrawEvent(2), Trade(0, "rail", 18)]


@pytest.mark.parametrize("secret", [0, 11])
def test_a_preview_is_the_same_whatever_lies_sealed(table, secret):
    start(table, "eco", options=UNTRACKED)
    enter(table, Bid(1, 11 - secret), Bid(1, secret), Bid(2, secret))
    plan = preview(table, Players((1, 2, 3, 0), 1))
    said = [Words("en", plan.lineup.names).say(each.old) for each in plan.changes]
    assert (said, plan.questions, plan.head.state.bids) == (["Ben has bid", "Chie has bid"], [], {})


def test_a_sealed_bid_stands_while_its_players_figures_do_and_cannot_be_replaced_by_a_neighbour(table):
    start(table, "eco", options=UNTRACKED)
    enter(table, Bid(0, 1, open=True), Bid(1, 7))
    with pytest.raises(Refusal, match="other"):
        amend(table, Replace(0, Bid(1, 2, open=True)))
    play = amend(table, Replace(0, Bid(0, 2, open=True)))
    assert (play.head.state.bids[1], play.sealed_on(1)) == (Bid(1, 7), "kiosk")


def test_a_revealed_bid_that_no_longer_fits_is_cut_down_and_never_chosen_again(table):
    start(table, "eco", options=UNTRACKED)
    enter(table, Bid(0, 1), Bid(1, 2), Bid(2, 3), Bid(3, 13))
    play = amend(table, Players((3, 0, 1, 2), 3), Bid(0, 4))
    assert play.head.state.bids[0] == Bid(0, 10)
    assert last_told(play)[1] == "Dai has bid (cut down to fit)"


def test_an_amendment_never_reveals_sealed_bids(table):
    start(table, "eco", options=UNTRACKED)
    enter(table, Bid(0, 1, open=True), Correct("money", 5, 0), Bid(1, 7), Bid(2, 7), Bid(3, 7))
    with pytest.raises(Refusal, match="would_reveal"):
        preview(table, Strike(1))


def test_undoing_a_reveal_does_not_bring_back_bids_from_before_an_amendment(table):
    start(table, "eco")
    enter(table, *CARDS, Bid(0, 1), Bid(1, 2))
    amend(table, Replace(1, Offer((2, 6))))
    enter(table, Bid(2, 3), Bid(3, 4))
    state = table.do(Undo()).play.head.state
    assert (state.bids, state.offer) == ({}, (2, 6))
    assert table.do(Undo()).play.head.prompt.kind == "offer"


def test_with_hidden_holdings_a_question_is_announced_first_and_each_seat_is_told_only_its_own(table):
    start(table, "kabu", hidden=True)
    before = enter(table, NOTHING, Trade(0, "rail", 2), Trade(0, "rail", -2), Done(0), Trade(1, "bio", 1))
    assert [step.at for step in steps.amendable(before, before.head)] == [0]
    play = amend(table, Strike(1))
    assert (play.head, last_told(play)) == (before.head, ["An amendment was begun at the table's screen"])
    play = amend(table, Strike(1), None)
    assert last_told(play) == last_told(play, 1) == ["Amended: a private entry (struck out)"]
    assert len(last_told(play, 0)) == 4 and "Aki: cash" in last_told(play, 0)[-1]
    assert next(story.told(play, 1)).seats == ()
