"""The computers' names and reasons, hints, and practice."""

import pytest

from companion.core import End, Refusal, Roll
from companion.games.eco.rules.actions import Bid, Correct
from companion.games.kabu.rules.actions import Done, Trade
from companion.storage.record import new_setup
from companion.table.coach import hints, reasons
from companion.table.coach.practice import practice
from companion.table.commands import Amend, AskHint, Claim, Propose, Rename, Replace, Seat, Start, Vote
from companion.table.telling import story
from companion.text import Words
from tests.helpers import NAMES, answer, open_table, start
from tests.kiosk.tour_coach import computers_move


def told(play):
    return [Words("en", beat.names or play.setup.players).say(beat.title) for beat in story.told(play)]


def ask(table, seat, **sender):
    return table.do(AskHint(table.snapshot.play.prompt_id, seat, **sender)).play


@pytest.mark.parametrize(
    ("names", "expected"),
    [(NAMES[:3], ("Aki", "Cog", "Beep")), (("はな", "Beep", "Ben"), ("はな", "Beep", "ハグルマ"))],
)
def test_computers_start_under_names_of_their_own(table, names, expected):
    play = table.do(Start(new_setup("eco", names), computers={1: "easy", 2: "hard"})).play
    assert play.setup.players == expected
    assert table.do(Seat(2, None)).play.setup.players[2] in ("Player 3", "プレイヤー3")
    for seat, name in ((0, " cog"), (1, "Ben")):
        with pytest.raises(Refusal, match="coach"):
            table.do(Rename(seat, name))


def test_a_seat_changes_its_name_with_its_player_and_a_restart_keeps_both(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco", cards="app")
        answer(table, Bid(1, 3, open=True))
        play = table.do(Seat(1, "easy")).play
        assert play.setup.players[1] == "Cog"
        assert told(play)[:2] == ["The computer took Ben's seat.", "Ben bids 3"]
    with open_table(tmp_path) as table:
        assert table.do(Seat(1, "hard")).play.setup.players[1] == "Cog"
        assert table.do(Claim(1, "phone")).play.setup.players == NAMES[:4]


def test_a_sealed_bid_is_explained_only_after_the_reveal_and_as_its_bidder_then_was(table):
    start(table, "eco", 3, cards="app")
    table.do(Seat(2, "easy"))
    assert reasons.moves(computers_move(table)) == []
    table.do(Seat(2, "hard"))
    play = answer(table, Bid(0, 1), Bid(1, 1))
    [(case, reason)] = reasons.explained(play, reasons.moves(play))
    assert Words("en").say(reason.move) == f"Bid {play.head.state.bids[2].amount}"
    assert (case.seen.seat, reason.why[0].key) == (2, "eco.reason.by_feel")


def test_with_hidden_holdings_reasons_wait_for_the_end(table):
    start(table, "kabu", 2, hidden=True)
    table.do(Seat(0, "hard"))
    answer(table, Roll(12))
    assert reasons.moves(computers_move(table)) == []
    assert reasons.moves(answer(table, End()))


def test_a_move_that_an_amendment_played_again_has_no_reason(table):
    start(table, "kabu", 2)
    table.do(Seat(1, "hard"))
    answer(table, Roll(12))
    answer(table, Trade(0, "rail", 1))
    answer(table, Done(0))
    play = computers_move(table)
    assert reasons.moves(play)
    assert reasons.moves(table.do(Amend(play.revision, Replace(1, Trade(0, "rail", 2)))).play) == []


def test_among_people_hints_are_an_option_and_everyone_is_told_once(table):
    start(table, "eco", cards="app")
    with pytest.raises(Refusal, match="no_hint"):
        ask(table, 1)
    start(table, "eco", cards="app", hints=True)
    table.do(Claim(2, "phone"))
    for seat, sender in ((2, {}), (1, {"phone": "phone"}), (9, {})):
        with pytest.raises(Refusal):
            ask(table, seat, **sender)
    ask(table, 1)
    play = ask(table, 1)
    assert told(play).count("Ben asked for a hint") == 1
    assert Words("en").say(table.snapshot.news[-1].message) == "Ben asked for a hint."
    assert hints.is_secret(play)


def test_a_hint_is_a_legal_move_for_that_seat(table):
    table.do(practice(table.snapshot, "eco", "Aki"))
    answer(table, Correct("money", 0, 0))
    action, reason = hints.hint(ask(table, 0), 0)
    assert (action, reason.why[0].key) == (Bid(0, 0), "eco.reason.no_money")


def test_practice_from_a_phone_needs_allow_while_people_play(tmp_path):
    with open_table(tmp_path, headless=True) as table:
        game = start(table, "eco").id
        for seat in (0, 1):
            table.do(Claim(seat, f"phone {seat}"))
        answer(table, Bid(0, 1))
        with pytest.raises(Refusal):
            table.do(Propose(practice(table.snapshot, "kabu", "Zoe", "other"), phone="other"))
        now = table.do(Propose(practice(table.snapshot, "kabu", "Ben", "phone 1"), phone="phone 1"))
        assert now.play.id == game
        now = table.do(Vote(now.proposal.id, True, phone="phone 0"))
        assert (now.play.setup.players, now.seating.phones) == (
            ("Ben", "Cog", "Beep", "Rivet"),
            {0: "phone 1"},
        )
        assert now.play.table_options.practice and not now.last_table_options("kabu").practice
