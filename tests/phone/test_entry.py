"""The real die and cards, entered from phones."""

import json
import random
import uuid

import pytest

from companion.core import Refusal, Roll
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.games.kabu.rules.actions import Correct, Done, Trade
from companion.phone import protocol
from companion.phone.orders import command_for
from companion.storage.journal import open_journal
from companion.table.commands import Claim, Leave, Rematch, Seat
from companion.table.table import Table
from tests.helpers import answer, open_table, play_on, random_action, start
from tests.phone.helpers import clients, in_thread, served, state_of, token
from tests.process import companion, running

FUND = ["trend", "loan", "image"]


@pytest.fixture
def table(tmp_path):
    with open_table(tmp_path, headless=True) as table:
        yield table


def seated(table, game, seats=4, **options):
    start(table, game, seats, **{"phone_entry": True} | options)
    for seat in range(seats):
        table.do(Claim(seat, token(seat)))


def send(table, seat, kind, **fields):
    play = table.snapshot.play
    order = {"type": kind, "id": uuid.uuid4().hex, "prompt": play.prompt_id, **fields}
    command = command_for(protocol.DECODER.decode(json.dumps(order)), token(seat), table.snapshot)
    return table.do(command).play


def having(table, key):
    return [seat for seat in (0, 1, 2, 3, None) if key in state_of(table, token(seat))]


def refusal(table, seat, kind, **fields):
    before = table.snapshot
    with pytest.raises(Refusal) as caught:
        send(table, seat, kind, **fields)
    assert table.snapshot is before
    return caught.value.message.key


def test_it_is_off_unless_the_table_allows_it(table):
    seated(table, "kabu", phone_entry=False)
    assert having(table, "entry") == having(table, "entering") == []
    assert refusal(table, 0, "enter", values=[3]) == "entry.not_yours"


def test_only_the_player_whose_turn_it_is_enters_and_everyone_is_told_who(table):
    seated(table, "eco")
    assert (having(table, "entry"), state_of(table, token(2))["entering"]) == ([0], 0)
    assert state_of(table, token(2))["lessons"][0]["title"] == "Set up the table"
    assert refusal(table, 1, "enter", values=FUND) == "entry.not_yours"
    assert send(table, 0, "enter", values=FUND).head.actions == (Fund(tuple(FUND)),)
    for seat in (0, 3, None):
        line = state_of(table, token(seat))["feed"][-1]
        assert (line["title"], line["details"]) == ("Fund: Trend, Loan, Image", ["Entered on Aki's phone"])


@pytest.mark.parametrize("values", [[], ["loan"], [*FUND, "loan"], ["loan", "loan", "gold"], [1, 2, 3]])
def test_cards_that_the_deck_does_not_hold_are_refused(table, values):
    seated(table, "eco")
    assert refusal(table, 0, "enter", values=values) == "entry.not_in_deck"


def test_the_question_first_names_the_cards_that_the_app_inferred(table):
    def is_due(play):
        return play.head.prompt.draw and play.head.prompt.draw.deck != "fund" and play.view().round == 4

    seated(table, "eco")
    play_on(table, random.Random(1), is_due)
    [seat] = having(table, "entry")
    assert state_of(table, token(seat))["entry"]["question"].startswith(
        "Lay out the deck's last cards → Fund:"
    )


def test_the_die_is_offered_by_its_own_marks_and_takes_one_face(table):
    seated(table, "kabu", die="0-6")
    faces = state_of(table, token(0))["entry"]["faces"]
    assert {face["name"]: face["value"] for face in faces} == {**{str(n): n for n in range(1, 7)}, "0": 12}
    refused = [refusal(table, 0, "enter", values=values) for values in ([], [1, 2], ["1"], [13])]
    assert refused == ["entry.one_face"] * 3 + ["refuse.face"]


def test_in_a_computers_turn_the_next_phone_turns_up_the_cards(table):
    seated(table, "kabu")
    table.do(Seat(0, "easy"))
    table.do(Leave(token(1)))
    assert having(table, "entry") == []  # it rolls for itself
    answer(table, Roll(5))
    assert having(table, "entry") == [2]
    for seat in (1, 2, 3):
        table.do(Seat(seat, "easy"))
    assert table.snapshot.play.head.prompt.kind == "trade"  # with nobody left to say, the app deals


def test_entries_are_taken_back_the_latest_first_with_all_that_followed(table):
    seated(table, "eco")
    send(table, 0, "enter", values=FUND)
    send(table, 0, "enter", values=[4, 2])
    for seat in range(4):
        answer(table, Bid(seat, seat))
    assert having(table, "entered") == [0]
    assert refusal(table, 1, "retract") == "entry.too_late"
    assert send(table, 0, "retract").head.prompt.kind == "place"  # the others' bids would go too
    for seat in (1, 2, 3):
        play = send(table, seat, "admit", request=table.snapshot.proposal.id, allow=True)
    assert play.record.actions == [Fund(tuple(FUND))]
    told = state_of(table, token(1))["feed"][-1]
    assert told["aside"]
    assert "Aki" in told["title"]
    assert send(table, 0, "retract").record.actions == []
    assert having(table, "entered") == []


def test_an_entry_stands_once_people_have_played_its_turn_out_or_the_kiosk_has_added_to_it(table):
    seated(table, "kabu")
    send(table, 0, "enter", values=[6])  # with nothing to sell, the turn ends by itself
    assert having(table, "entered") == [0]
    send(table, 1, "enter", values=[12])
    answer(table, Trade(1, "rail", 1), Done(1), Done(2), Done(3))
    assert having(table, "entered") == [1]
    answer(table, Done(0))
    assert having(table, "entered") == []
    send(table, 2, "enter", values=[12])
    answer(table, Correct("cash", 5, 0))
    assert having(table, "entered") == []
    seated(table, "eco")
    send(table, 0, "enter", values=FUND)
    answer(table, Offer((4, 2)))
    assert having(table, "entered") == []


def test_the_command_line_sets_it_before_the_app_can_deal_and_it_is_stored(tmp_path):
    def run(phone_entry, then=lambda table: None):
        with open_journal(tmp_path) as journal:
            table = Table(journal, True, phone_entry)
            then(table)
            table.close()
            return table.snapshot.play.head.prompt.kind

    assert run(True, lambda table: start(table, "eco", cards="app")) == "fund"
    assert run(None) == run(None, lambda table: table.do(Rematch())) == "fund"
    assert run(False) == "bid"


def test_the_real_command_leaves_the_cards_to_the_phones(tmp_path):
    with running(tmp_path / "app", "--headless", "--phone-entry"):
        assert json.loads(companion("export", "--data", tmp_path / "app").stdout)["actions"] == []


@pytest.mark.parametrize(("game", "seats"), [("eco", 3), ("kabu", 2)])
@in_thread
async def test_a_whole_game_with_real_cards_and_no_kiosk(table, game, seats):
    start(table, game, seats, phone_entry=True)
    rng, taken_back = random.Random(4), 0
    with served(table) as site:
        async with clients(site, *range(seats)) as phones:
            while not (play := table.snapshot.play).over:
                prompt = play.head.prompt
                phone = phones[prompt.seats[0] if prompt.seats else play.game.turn(play.head.state)]
                await phone.catch_up()
                if entry := phone.state.get("entry"):
                    deck = [face["value"] for face in entry["faces"] for _ in range(face.get("left", 1))]
                    assert await phone.order("enter", values=rng.sample(deck, entry["count"])) is None
                    if rng.random() < 0.2:
                        assert await phone.order("retract") is None
                        assert table.snapshot.play.head is play.head
                        taken_back += 1
                else:
                    action = random_action(play.game, play.head.state, rng)
                    await phones[action.seat].catch_up()
                    assert await phones[action.seat].act(action) is None
    assert taken_back > 2
    chosen_by_app = [move.parent.prompt.draw for move in play.head.back() if move.played.by_app]
    assert all(len(draw.left) == draw.count for draw in chosen_by_app)
