"""The people whom the table remembers, and their records."""

from random import Random

import pytest

from companion.core import End, Refusal
from companion.play.events import COMPUTER, Players
from companion.table import commands
from companion.table.commands import Amend, Answer, Claim, Delete, Join, Redo, Rematch, Rename, Seat, Undo
from companion.table.people.records import Rivalry, records
from tests.helpers import NAMES, answer, open_table, play_on, random_action, start


def tally(table):
    return [(each.person.name, each.wins, each.games) for each in records(table.snapshot) if each.games]


def names(table):
    return [person.name for person in table.snapshot.people]


def id_of(table, name):
    return table.snapshot.people.spelt(name).id


def into_round(table, number):
    return play_on(table, Random(10), lambda play: play.head.prompt.period >= number)


def short_game(table, players=NAMES[:3], **table_options):
    """The same moves each time, to the start of round 2. Seat 1 wins, and seat 0 is last."""
    start(table, "eco", len(players), names=players, **table_options)
    into_round(table, 2)
    return answer(table, End())


def computer_plays(table, seat, until):
    table.do(Seat(seat, "easy"))
    rng = Random(1)
    while not (play := table.snapshot.play).over and not until(play):
        action = random_action(play.game, play.head.state, rng)
        source = COMPUTER if getattr(action, "seat", None) == seat in play.head.prompt.seats else "kiosk"
        table.do(Answer(play.prompt_id, (action,), source=source))


def test_a_record_has_wins_best_scores_and_rivals_and_survives_a_restart(tmp_path):
    with open_table(tmp_path) as table:
        short_game(table)
        assert table.snapshot.stored[0].places == (3, 1, 2)
        short_game(table, ("Ben", "Aki", "Chie"))
        start(table, "eco", 3)
        whole = play_on(table, Random(1))
    with open_table(tmp_path) as table:
        aki = next(each for each in records(table.snapshot) if each.person.name == "Aki")
        places = table.snapshot.stored[0].places
        assert (aki.games, aki.wins) == (3, 1 + (places[0] == 1))
        assert aki.best == {"eco": whole.game.standing(whole.head.state)[0]}
        beat_ben = places[0] < places[1]
        assert aki.rivals[table.snapshot.people.named("Ben")] == Rivalry(1 + beat_ben, 0, 2 - beat_ben)


def test_width_and_case_make_no_new_person_and_namesakes_and_default_names_are_kept_apart(table):
    short_game(table, ("Jo", "Mio", "Jo"))
    short_game(table, ("mio", "Jo", "Jo"))
    short_game(table, ("Jo", "Jo", "Ｍｉｏ"), first_mark=2)
    short_game(table, ("Player 1", "プレイヤー2", "ＰＬＡＹＥＲ ３"))
    assert tally(table) == [("Jo", 2, 3), ("Mio", 1, 3), ("Jo (2)", 0, 3)]
    assert len(names(table)) == 3


def test_practice_solo_abandoned_and_deleted_games_are_in_no_record(table):
    short_game(table, ("Guest", "Ben", "Chie"), practice=True)
    start(table, "eco", 3)
    answer(table, End())
    start(table, "eco", 3)
    table.do(Seat(1, "easy"))
    table.do(Seat(2, "easy"))
    assert [each.kind for each in table.snapshot.stored] == ["practice", "unfinished", "practice"]
    assert (tally(table), names(table)) == ([], ["Aki", "Ben", "Chie"])
    counted = short_game(table)
    assert len(tally(table)) == 3
    table.do(Rematch())
    table.do(Delete(counted.id))
    assert tally(table) == []


def test_a_computer_in_cys_seat_never_changes_cys_record(table):
    short_game(table, ("Aki", "Cy", "Dai"))
    before = tally(table)
    table.do(Seat(1, "hard"))  # for the rematch
    assert tally(table) == before and before[0] == ("Cy", 1, 1)
    start(table, "eco", 3, names=("Aki", "Cy", "Dai"))
    into_round(table, 2)
    computer_plays(table, 1, lambda play: play.head.prompt.period == 3)
    answer(table, End())
    table.do(Seat(1, None))
    assert {name: games for name, _, games in tally(table)} == {"Aki": 2, "Cy": 1, "Dai": 2}


@pytest.mark.parametrize(("back_in", "games"), [(2, 1), (5, 0)])
def test_someone_who_takes_their_seat_back_has_the_result_if_they_played_most_of_it(table, back_in, games):
    start(table, "eco", 3)
    computer_plays(table, 1, lambda play: play.head.prompt.period == back_in)
    table.do(Seat(1, None))
    table.do(Rename(1, "Ben"))
    into_round(table, 6)
    answer(table, End())
    assert sum(count for name, _, count in tally(table) if name == "Ben") == games


def test_a_new_spelling_takes_the_result_along_and_a_successor_after_the_end_does_not(table):
    short_game(table, ("Aki", "Bne", "Player 3"))
    table.do(Rename(1, "Ben"))
    table.do(Rename(2, "Chie"))
    table.do(Rename(1, "Emi", takeover=True))
    assert tally(table) == [("Ben", 1, 1), ("Aki", 0, 1), ("Chie", 0, 1)]
    assert "Bne" not in names(table) and table.snapshot.stored[0].credited(1) == "Ben"


def test_someone_who_gives_up_their_seat_in_their_first_game_is_still_remembered(table):
    start(table, "eco", 3)
    table.do(Seat(0, "easy"))
    into_round(table, 2)
    table.do(Rename(1, "Emi", takeover=True))
    assert names(table) == ["Aki", "Ben", "Chie", "Emi"]


def test_records_follow_an_amended_line_up_and_an_undone_end(table):
    start(table, "eco", 3)
    table.do(Amend(table.snapshot.play.revision, Players((2, "Zoe", 0), 0)))
    into_round(table, 2)
    answer(table, End())
    finished = tally(table)
    assert finished == [("Zoe", 1, 1), ("Aki", 0, 1), ("Chie", 0, 1)]
    table.do(Undo())
    assert tally(table) == []
    table.do(Redo())
    assert tally(table) == finished


def test_two_spellings_merge_and_separate_but_two_rivals_do_not(table):
    short_game(table, ("Aki", "Ben", "Chie"))
    short_game(table, ("Aki", "ベン", "Chie"))
    table.do(commands.SetReading("ベン", "ﾍﾞﾝ"))
    table.do(commands.Merge(id_of(table, "ベン"), id_of(table, "Ben")))
    short_game(table, ("Aki", "ベン", "Chie"))
    assert tally(table)[0] == ("Ben", 3, 3) and table.snapshot.reading("ＢＥＮ") == "ベン"
    with pytest.raises(Refusal, match="rivals"):
        table.do(commands.Merge(id_of(table, "Aki"), id_of(table, "Ben")))
    table.do(commands.Separate(id_of(table, "ベン")))
    assert tally(table)[:2] == [("ベン", 2, 2), ("Ben", 1, 1)]


def test_a_renamed_person_keeps_their_record_under_either_name(table):
    short_game(table)
    table.do(commands.RenamePerson(id_of(table, "Ben"), "Benji"))
    short_game(table)
    assert tally(table)[0] == ("Benji", 2, 2) and len(names(table)) == 3
    for name, why in (("aki", "taken"), ("Player 2", "nobody"), (" ", "blank")):
        with pytest.raises(Refusal, match=why):
            table.do(commands.RenamePerson(id_of(table, "Benji"), name))


def test_a_removed_person_stays_removed_and_a_namesake_inherits_nothing(tmp_path):
    with open_table(tmp_path) as table:
        short_game(table)
        table.do(commands.Forget(id_of(table, "Ben")))
        table.do(Undo())
        table.do(Redo())
    with open_table(tmp_path) as table:
        assert names(table) == ["Aki", "Chie"]
        short_game(table)
        assert tally(table)[0] == ("Ben", 1, 1)


def test_a_phone_is_remembered_with_its_colour_and_reading(tmp_path):
    with open_table(tmp_path) as table:
        table.do(Join("ben's", "Ben", 3, "べん"))
        start(table, "eco", 3)
        table.do(Claim(2, "emi's"))
        table.do(Rename(2, "Emi", phone="emi's"))
        with pytest.raises(Refusal, match="not_yours"):
            table.do(commands.SetReading("Ben", "ばか", phone="emi's"))
        answer(table, End())
        table.do(Join("aki's", "Aki", 3))
        table.do(Join("ben's", "Ben", 1))
        start(table, "eco", 3)
    with open_table(tmp_path) as table:
        ben, emi = map(table.snapshot.people.with_phone, ("ben's", "emi's"))
        assert (ben.name, ben.mark, ben.reading, emi.name) == ("Ben", 3, "べん", "Emi")


def test_a_known_phone_brings_its_name_to_a_nameless_seat_only(table):
    table.do(Join("ben's", "Ben", 3))
    start(table, "eco", 3)
    for first, then in (("Xi", "Xi"), ("Player 1", "Ben")):
        start(table, "eco", 3, names=(first, "Yu", "Zed"))
        table.do(Claim(0, "ben's"))
        assert table.snapshot.play.setup.players[0] == then
        table.do(commands.Leave("ben's"))


@pytest.mark.parametrize("reading", ["あ" * 65, "a\x1b[2J", "\ud800"], ids=["long", "control", "surrogate"])
def test_a_bad_reading_is_refused(table, reading):
    with pytest.raises(Refusal, match="reading"):
        table.do(commands.SetReading("Ben", reading))
    assert names(table) == []
