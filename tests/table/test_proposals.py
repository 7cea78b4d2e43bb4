"""What a phone can ask of the table, who must allow it, and what everyone is told."""

import pytest

from companion.core import Refusal, Roll, TableOptions
from companion.games.eco.rules.actions import Bid, Bond, Correct, Place
from companion.games.kabu.rules.actions import Done, Trade
from companion.play.events import COMPUTER, Players
from companion.storage.record import new_setup
from companion.table.commands import (
    Amend,
    Answer,
    Chance,
    CheckRequests,
    Claim,
    EndNow,
    HandOver,
    Join,
    Leave,
    Propose,
    Redo,
    Rematch,
    Seat,
    Start,
    TakeBack,
    Undo,
    Vote,
)
from companion.table.proposals.wording import question
from companion.table.seats import phone_entry
from companion.table.seats.presence import GRACE_SECONDS, RELOAD_SECONDS, Presence
from companion.text import Words
from tests.helpers import NAMES, answer, open_table, start
from tests.table.test_amending import CARDS, NOTHING, enter, last_told
from tests.table.test_seats import news

PHONES = ("aki", "ben", "chie", "dai")


@pytest.fixture
def now():
    return [0]


@pytest.fixture
def table(tmp_path, now):
    with open_table(tmp_path, headless=True) as table:
        table.presence = Presence(lambda: now[0])
        table.presence.update(frozenset(PHONES))
        yield table


def seated(table, game, options=None, **table_options):
    start(table, game, options=options, phone_entry=True, **table_options)
    for seat, phone in enumerate(PHONES):
        table.do(Claim(seat, phone))


def auction(table):
    seated(table, "eco")
    return enter(table, *CARDS, Bid(0, 4), Bid(1, 3), Bid(2, 2), Bid(3, 1))


def propose(table, phone, wish):
    """The seats that are asked."""
    proposal = table.do(Propose(wish, phone=phone)).proposal
    return proposal.waiting if proposal else ()


def vote(table, phone, allow=True):
    return table.do(Vote(table.snapshot.proposal.id, allow, phone=phone)).play


def asked(table, viewer=None):
    text, details = question(table.snapshot, viewer)
    return [*map(Words("en", NAMES).say, (text, *details))]


def test_a_player_takes_back_their_last_move_until_someone_else_has_moved(table):
    revealed = auction(table)
    answer(table, Place(0, 3, 1))
    assert propose(table, "aki", TakeBack()) == ()
    assert table.snapshot.play.head is revealed.head
    assert last_told(table.snapshot.play) == ["Taken back on Aki's phone: Aki places a 3 on base 1"]


def test_after_that_those_whose_moves_would_go_are_asked_and_every_move_is_named(table):
    revealed = auction(table)
    enter(table, Place(0, 3, 1), Place(1, 2, 4))
    assert propose(table, "aki", TakeBack()) == (1,)
    answer(table, Bond(2, "loan"))  # play goes on meanwhile
    gone = ["Ben places a 2 on base 4", "Chie takes Loan"]
    assert asked(table)[0] == "Aki asks to take back: Aki places a 3 on base 1"
    assert asked(table)[1:] == [f"Also cancels: {each}" for each in gone]
    for outsider in ("aki", "dai", "watcher"):
        with pytest.raises(Refusal, match="not_judge"):
            vote(table, outsider)
    assert vote(table, "ben").head.count == revealed.head.count + 3
    play = vote(table, "chie")
    assert (play.head, table.snapshot.proposal) == (revealed.head, None)
    assert last_told(play)[1:] == [f"Also cancelled: {each}" for each in gone]
    assert table.do(Redo()).play.head.count == revealed.head.count + 3


def test_the_last_bidder_cannot_bid_again_alone_after_the_reveal(table):
    auction(table)
    assert propose(table, "dai", TakeBack()) == (0, 1, 2)
    play = vote(table, None)  # at the kiosk
    assert play.head.state.bids == {}
    assert last_told(play)[0] == "Dai undid the reveal. Everyone bids again"


@pytest.mark.parametrize(
    ("phone", "told"), [("ben", "Ben said no to Aki's request."), ("aki", "Aki withdrew the request.")]
)
def test_one_no_ends_a_request(table, phone, told):
    auction(table)
    before = enter(table, Place(0, 3, 1), Place(1, 2, 4))
    propose(table, "aki", TakeBack())
    with pytest.raises(Refusal, match="busy"):
        propose(table, "chie", EndNow())
    assert (vote(table, phone, False), table.snapshot.proposal, news(table)[-1]) == (before, None, told)


def test_a_request_ends_when_its_move_its_game_or_its_asker_has_gone(table, now):
    def ask():
        auction(table)
        enter(table, Place(0, 3, 1), Place(1, 2, 4))
        assert propose(table, "aki", TakeBack())

    for commands in ([Undo(), Undo()], [Rematch()], [Leave("aki")]):
        ask()
        assert [table.do(command).proposal for command in commands][-1] is None
    ask()
    table.do(Claim(1, "stranger"))
    table.presence.update(frozenset({*PHONES, "stranger"}))
    table.presence.update(frozenset(PHONES[1:]))
    assert table.do(CheckRequests()).proposal  # the page may be reloading
    now[0] += RELOAD_SECONDS
    after = table.do(CheckRequests())
    assert (after.proposal, after.seating.asking) == (None, {})


def test_a_computers_move_needs_no_allow_but_a_roll_that_was_seen_or_a_correction_needs_everyones(table):
    seated(table, "kabu")
    table.do(Seat(1, "easy"))
    play = enter(table, NOTHING, Done(0))
    table.do(Answer(play.prompt_id, (Done(1),), source=COMPUTER))
    assert propose(table, "aki", TakeBack()) == ()
    play = enter(table, *map(Done, range(4)))
    table.do(Chance(play.prompt_id, 1, source=COMPUTER))
    assert propose(table, "dai", TakeBack()) == (0, 2)
    auction(table)
    enter(table, Place(0, 3, 1), Correct("ep", 9, 3))
    assert propose(table, "aki", TakeBack()) == (1, 2, 3)


def test_a_request_says_nothing_of_whether_others_have_made_hidden_trades(table):
    def request(*trades):
        seated(table, "kabu", {"trade_together": True}, hidden=True)
        enter(table, NOTHING, Done(3), Done(0), *trades)
        return propose(table, "aki", TakeBack()), asked(table, 0), last_told(vote(table, None), 0)

    assert request() == request(Trade(1, "rail", 1), Trade(1, "bio", 1))
    assert request()[0] == (1, 2)


def test_ending_needs_everyone_and_so_does_taking_that_back(table):
    auction(table)
    assert propose(table, "ben", EndNow()) == (0, 2, 3)
    play = [vote(table, phone) for phone in ("aki", "chie", "dai")][-1]
    assert Words("en", NAMES).say(phone_entry.notice(play)) == "Ben ended the game from their phone."
    assert play.over and propose(table, "ben", TakeBack()) == (0, 2, 3)
    assert vote(table, None).head.prompt.kind == "place"


def test_a_new_game_needs_allow_only_in_mid_game_and_play_again_keeps_the_seats(table):
    auction(table)
    kabu = Start(new_setup("kabu", NAMES[:4]))
    assert propose(table, "aki", kabu) == (1, 2, 3)
    assert asked(table)[:2] == ["Aki asks to start a new game of Kabu Game", "Players: Aki, Ben, Chie, Dai"]
    assert vote(table, None).game.name == "kabu"
    assert propose(table, "ben", Rematch()) == ()
    assert table.snapshot.seating.phones == dict(enumerate((*PHONES[1:], "aki")))
    assert news(table)[-1] == "Ben started a new game."
    with pytest.raises(Refusal, match="not_yours"):
        propose(table, "watcher", kabu)


def test_a_seat_goes_to_the_computer_if_its_player_agrees_or_has_left(table, now):
    auction(table)
    assert propose(table, "aki", HandOver(1, "easy")) == (1,)
    table.presence.update(frozenset({"aki", "chie"}))
    assert table.do(CheckRequests()).proposal.waiting == (2, 3)
    now[0] += GRACE_SECONDS  # Dai left with Ben
    table.do(CheckRequests())
    assert vote(table, "chie").computers == {1: "easy"}
    assert news(table)[-1] == "Aki gave Ben's seat to the computer."
    assert propose(table, "chie", HandOver(2, "hard")) == ()
    assert table.snapshot.seating.phones == {0: "aki", 3: "dai"}


def test_a_player_at_the_kiosk_is_asked_there(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu", 2)
        table.do(Claim(0, "aki"))
        enter(table, NOTHING, Done(0), Trade(1, "rail", 1))
        for wish in (TakeBack(), EndNow(), HandOver(1, "easy"), Rematch()):
            assert propose(table, "aki", wish) == (1,)


def test_the_next_phone_enters_for_a_player_who_has_none(table):
    seated(table, "eco")
    table.do(Leave("aki"))
    assert phone_entry.enterer(table.snapshot) == 1


# Joining


def test_phones_that_joined_get_their_seats_and_keep_their_colours(tmp_path):
    def marks():
        play = table.snapshot.play
        return dict(zip(play.setup.players, play.marks, strict=True))

    with open_table(tmp_path) as table:
        table.do(Join("mio", "美緒", 4))
        table.do(Join("ben", "Ben", 2))
        table.do(Join("late", "Zoe", 0))
    with open_table(tmp_path) as table:
        setup, options = new_setup("eco", ("Ben", "Aki", "美緒")), TableOptions(chosen_marks=(2, 0, 4))
        assert propose(table, "mio", Start(setup, options)) == ()
        seating = table.snapshot.seating
        assert (seating.phones, seating.joined) == ({0: "ben", 2: "mio"}, {})
        assert seating.reasons == {"late": "new_game"}
        play = table.do(Rematch()).play
        assert marks() == {"Ben": 2, "Aki": 0, "美緒": 4}
        table.do(Amend(play.revision, Players((2, "Zoe", 1, 0), 0)))
        assert marks() == {"Ben": 2, "Aki": 0, "美緒": 4, "Zoe": 1}
        table.do(Undo())
        assert marks() == {"Ben": 2, "Aki": 0, "美緒": 4}


@pytest.mark.parametrize(
    ("name", "mark", "why"),
    [
        ("ｚｏｅ", 1, "same_name"),
        ("Aki", 1, "same_name"),
        (" ", 1, "blank"),
        ("Yu", 0, "taken"),
        ("Yu", 5, "range"),
    ],
)
def test_a_name_or_colour_that_is_taken_is_refused(table, name, mark, why):
    seated(table, "eco")
    table.do(Join("zoe", "Zoe", 0))
    with pytest.raises(Refusal, match=why):
        table.do(Join("other", name, mark))


@pytest.mark.parametrize("marks", [(0, 0, 1), (0, 1), (0, 1, 5)])
def test_each_player_needs_a_colour_of_their_own(table, marks):
    with pytest.raises(Refusal, match="bad_marks"):
        table.do(Start(new_setup("eco", NAMES[:3]), TableOptions(chosen_marks=marks)))


def test_a_random_start_player_keeps_the_order_the_marks_and_the_computers(table):
    starters, names = set(), ("Aki", "Cog", "Chie")
    for _ in range(20):
        play = table.do(Start(new_setup("kabu", NAMES[:3]), computers={1: "easy"}, random_start=True)).play
        players = play.setup.players
        assert "".join(players) in "".join(names * 2)
        assert (play.marks, play.computers) == (
            tuple(map(names.index, players)),
            {players.index("Cog"): "easy"},
        )
        assert news(table)[-1] == f"{players[0]} was picked to start."
        starters.add(players[0])
    assert starters == set(names)
    assert answer(table, Roll(12)).head.prompt.seats == (0,)
