"""Nothing is done to a player in silence, and the players can change."""

from random import Random

import pytest

from companion.core import Refusal, Roll
from companion.core.beats import Aside
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.games.eco.rules.actions import Correct as EcoCorrect
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade
from companion.play.events import Players
from companion.table.commands import Amend, AutoPass, Claim, Leave, Redo, Rename, Seat, Strike, Undo
from companion.table.telling import story
from companion.table.telling.spreadsheet import ledger_csv
from companion.text import Words
from tests.helpers import answer, chance, open_table, play_on, start
from tests.table.test_people import tally

NOTHING = Roll(12)
FAT_FINGER = DrawEvent(32)


def told(play, seat=None):
    """The oldest first, as the Log has it."""
    beats = [beat for beat in story.told(play, seat) if not beat.routine]
    return [Words("en", beat.names or play.setup.players).say(beat.title) for beat in reversed(beats)]


def why_ended(play, seat):
    return Words("en", play.setup.players).say(story.pass_ended(play, seat))


def rest(table, seat, on=True, **sender):
    return table.do(AutoPass(table.snapshot.play.prompt_id, seat, on, **sender)).play


def line_up(table, *seats):
    return table.do(Amend(table.snapshot.play.revision, Players(seats, 0))).play


def test_undo_and_redo_stay_in_the_story_after_play_goes_on_and_after_a_restart(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
        answer(table, NOTHING)
        answer(table, Done(0))
        table.do(Undo())
        table.do(Undo())
        table.do(Redo())
        answer(table, Trade(0, "rail", 1))
    with open_table(tmp_path) as table:
        assert told(table.snapshot.play) == [
            "Undone: Aki is done",
            "Undone: Aki rolls 0",
            "Aki rolls 12, which counts as 0",
            "Redone: Aki rolls 0",
            "Aki buys 1 Aoba Rail at ¥3,000",
        ]


def test_asides_keep_their_places_when_an_amendment_shortens_the_game(table):
    start(table, "kabu")
    for action in (NOTHING, Trade(0, "rail", 1), Trade(0, "bio", 1), Done(0)):
        answer(table, action)
    table.do(Undo())
    play = answer(table, Trade(0, "foods", 1))
    play = table.do(Amend(play.revision, Strike(1))).play
    assert [line[:14] for line in told(play)[1:]] == [
        "Aki buys 1 Tsu",
        "Undone: Aki is",
        "Aki buys 1 Mar",
        "Amended: Aki b",
    ]


def test_an_undone_hidden_trade_is_named_only_to_its_owner(table):
    start(table, "kabu", hidden=True)
    answer(table, NOTHING)
    answer(table, Trade(0, "rail", 1))
    play = table.do(Undo()).play
    assert [told(play, seat)[-1] for seat in (None, 1)] == ["Undone: a private entry"] * 2
    assert told(play, 0)[-1] == "Undone: Aki buys 1 Aoba Rail at ¥3,000"
    assert [next(story.told(play, seat)).seats for seat in (None, 1, 0)] == [(), (), (0,)]


def test_a_correction_a_withdrawn_bid_and_a_bid_made_for_a_phone_are_told(table):
    start(table, "eco", options={"track_cards": False})
    table.do(Claim(1, "Ben's"))
    answer(table, Bid(1, 3))
    assert told(answer(table, EcoCorrect("money", 2, 1)))[-3:] == [
        "The table's screen took a secret entry for Ben",
        "Corrected: Ben's money is 2",
        "Ben's bid is withdrawn",
    ]


def test_a_pass_made_for_a_phone_is_told_but_not_one_for_a_player_at_the_kiosk(table):
    start(table, "kabu")
    table.do(Claim(1, "Ben's"))
    answer(table, NOTHING, Done(0))
    last = next(story.told(play := answer(table, Done(1))))
    assert (isinstance(last, Aside), last.seats) == (True, (1,))
    assert told(play) == ["Aki rolls 12, which counts as 0", "The table's screen passed for Ben"]
    rest(table, 1)
    play = rest(table, 1, False)
    assert told(play)[-2:] == [
        "The table's screen set Ben to keep passing",
        "Ben stops passing: the table's screen ended the pass",
    ]


def test_an_undo_ends_only_the_passes_that_it_affects(table):
    start(table, "kabu", 5)
    answer(table, Correct("shares", 1, 2, "power"), Roll(5))
    answer(table, DrawEvent(1))  # it moves Minato Power
    answer(table, Done(0))
    rest(table, 4)
    rest(table, 2)
    answer(table, Trade(1, "rail", 1))
    assert set(table.do(Undo()).play.auto_passing) == {2, 4}
    rest(table, 1)
    play = table.do(Undo()).play
    assert (set(play.auto_passing), play.head.prompt.seats) == ({2, 4}, (1,))
    assert why_ended(play, 1) == "Pass ended: the choice is open again. After “Undone: Ben is done”"
    table.do(Undo())
    play = table.do(Undo()).play
    assert set(play.auto_passing) == {4}
    assert told(play)[-1] == "Chie stops passing: Minato Power moved"


def test_passes_that_end_together_share_one_line_after_their_cause(table):
    start(table, "kabu")
    answer(table, *(Correct("shares", 1, seat, "power") for seat in (1, 2, 3)), Roll(5))
    for seat in (1, 2, 3):
        rest(table, seat)
    assert told(answer(table, DrawEvent(1)))[-2:] == ["A hot summer", "Ben, Chie and Dai stop passing"]


def test_fat_finger_ends_a_pass_and_says_so_until_the_next_decision(table):
    start(table, "kabu", hidden=True)
    answer(table, Correct("shares", 99, 0, "rail"), Roll(5))
    rest(table, 1)
    play = answer(table, FAT_FINGER)
    assert why_ended(play, 1) == "Pass ended: the holding in Aoba Rail changed. After “Card 32: Fat Finger”"
    assert ["stops passing" in told(play, seat)[-1] for seat in (None, 0, 1)] == [False, False, True]
    assert story.pass_ended(answer(table, Done(0)), 1)
    assert story.pass_ended(answer(table, Done(1)), 1) is None


def test_players_are_added_moved_and_removed_without_losing_a_phone_a_computer_or_a_card(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco", 3, cards="app")
        table.do(Claim(0, "Aki's"))
        table.do(Claim(1, "Ben's"))
        table.do(Seat(2, "hard"))
        first = chance(table)
        play = line_up(table, 2, "Zoe", 0, 1)
        assert (play.id, play.setup.players, play.computers) == (
            first.id,
            ("Cog", "Zoe", "Aki", "Ben"),
            {0: "hard"},
        )
        assert (play.record.actions, play.head.prompt.kind) == (first.record.actions[:2], "bid")
        assert [player.money for player in play.head.state.players] == [10, 11, 12, 13]
        line_up(table, 0, 1, 3)
        assert chance(table).record.actions == first.record.actions  # the virtual player's roll too
    with open_table(tmp_path) as table:
        now = table.snapshot
        assert (now.seating.phones, now.seating.reasons) == ({2: "Ben's"}, {"Aki's": "removed"})
        assert now.stored[0].players == now.play.setup.players == ("Cog", "Zoe", "Ben")
        table.do(Undo())
        now = table.do(Undo())
        assert (now.play.setup.players[2], now.seating.phones) == ("Aki", {2: "Aki's", 3: "Ben's"})


@pytest.mark.parametrize(
    ("seats", "why"),
    [
        ((0, 1), "record.players"),
        ((0, 1, 2, 3, "Y", "Z"), "record.players"),
        ((0, 1, 1), "seated_twice"),
        ((0, 1, 9), "refuse.seat"),
        ((0, 1, "ａｋｉ"), "same_name"),
        ((0, 1, " "), "blank_name"),
    ],
)
def test_a_bad_line_up_is_refused(table, seats, why):
    start(table, "eco")
    with pytest.raises(Refusal, match=why):
        line_up(table, *seats)


def test_after_the_first_decision_only_the_start_player_can_change(table):
    start(table, "eco")
    answer(table, Fund(("image", "trend", "loan")), Offer((2, 3)), Bid(0, 1, open=True))
    for seats in ((0, 1, 2), (0, 1, 2, 3, "Zoe"), (1, 0, 2, 3)):
        with pytest.raises(Refusal, match="decided"):
            line_up(table, *seats)
    assert line_up(table, 1, 2, 3, 0).record.actions[-1] == Bid(3, 1, open=True)


def test_a_take_over_keeps_the_earlier_player_and_a_new_spelling_does_not(table):
    start(table, "kabu", 2, cards="app")
    answer(table, NOTHING, Trade(0, "rail", 1), Done(0), Trade(1, "rail", 2))
    table.do(Rename(0, "Zoe", takeover=True))
    table.do(Rename(1, "Benji"))
    play = answer(table, Done(1), NOTHING, Done(1), Trade(0, "rail", 3))
    assert [line[:12] for line in told(play) if "buys" in line or "took" in line] == [
        "Aki buys 1 A",
        "Benji buys 2",
        "Zoe took ove",
        "Zoe buys 3 A",
    ]
    assert all(line in ledger_csv(play, "en").decode() for line in ("Aki buys 1", "Zoe buys 3"))
    play_on(table, Random(0))
    assert table.snapshot.stored[0].seats == ["Aki → Zoe", "Benji"]
    assert {name: games for name, _, games in tally(table)} == {"Zoe": 1, "Benji": 1}


def test_a_new_phone_that_renames_a_seat_takes_it_over_unless_it_leaves_without_playing(table):
    start(table, "kabu")
    answer(table, NOTHING, Trade(0, "rail", 1))
    table.do(Claim(0, "new"))
    table.do(Rename(0, "Zo", phone="new"))
    assert table.do(Rename(0, "Zoe", phone="new")).stored[0].seats[0] == "Aki → Zoe"
    assert table.do(Leave("new")).stored[0].seats[0] == "Aki"


def test_a_trade_keeps_its_players_name_through_amendments_undo_and_a_restart(tmp_path):
    def trades():
        play = table.snapshot.play
        lines = [line[:10] for line in told(play) if line.split()[1] == "buys" or "took over" in line]
        assert all(line in ledger_csv(play, "en").decode() for line in lines if "buys" in line)
        return lines

    with open_table(tmp_path) as table:
        start(table, "kabu", 2)
        for action in (NOTHING, Trade(0, "rail", 1), Done(0), Trade(1, "rail", 2)):
            answer(table, action)
        table.do(Rename(1, "Zoe", takeover=True))
        for action in (Trade(1, "rail", 3), Done(1), NOTHING, Done(1), Trade(0, "rail", -1)):
            play = answer(table, action)
        table.do(Amend(play.revision, Strike(1)))  # the sale goes too
        assert trades() == ["Ben buys 2", "Zoe took o", "Zoe buys 3"]
    with open_table(tmp_path) as table:
        assert trades() == ["Ben buys 2", "Zoe took o", "Zoe buys 3"]
        for command in [Undo()] * 7 + [Redo()] * 6:
            table.do(command)
        assert [line for line in trades() if "buys" in line] == ["Aki buys 1", "Ben buys 2", "Zoe buys 3"]


def test_a_removed_players_phone_keeps_the_seat_that_it_has_picked_since(table):
    start(table, "eco")
    table.do(Claim(3, "Dai's"))
    line_up(table, 0, 1, 2)
    table.do(Claim(0, "Dai's"))
    assert table.do(Undo()).seating.phones == {0: "Dai's"}
