"""What has been shown stays shown, whichever way the table goes back."""

import json

import pytest
from msgspec.structs import replace

from companion.core import End, Refusal, Roll
from companion.games.eco.rules.actions import Bid, Correct, Offer
from companion.games.kabu.rules import actions as kabu
from companion.games.kabu.rules.actions import DrawEvent, Trade
from companion.phone import exports
from companion.phone.state import ledger_for, state_for, story_for
from companion.play.events import COMPUTER, Players
from companion.storage import record
from companion.table.commands import (
    Amend,
    Answer,
    Claim,
    Enter,
    Propose,
    Redo,
    Replace,
    Seat,
    SetTableOptions,
    Strike,
    TakeBack,
    Uncover,
    Undo,
)
from companion.table.telling.spreadsheet import ledger_csv
from tests.helpers import answer, chance, open_table, start
from tests.phone.helpers import act, state_of
from tests.table.test_amending import (
    ALL_DONE,
    CARDS,
    NOTHING,
    UNTRACKED,
    amend,
    enter,
    last_told,
    preview,
)


def test_undo_clears_bids_that_a_computer_revealed_after_an_amendment(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco")
        table.do(Seat(3, "easy"))
        enter(table, *CARDS, Bid(0, 1), Bid(1, 2), Bid(2, 3))
        play = amend(table, Replace(1, Offer((2, 6))))
        revealed = table.do(Answer(play.prompt_id, (Bid(3, 0),), source=COMPUTER)).play
    with open_table(tmp_path) as table:
        play = table.do(Undo()).play
        assert (play.head.state.bids, play.head.state.offer) == ({}, (2, 6))
        assert last_told(play) == ["Undone: the reveal. Everyone bids again"]
        assert table.do(Redo()).play.head.state == revealed.head.state


def test_an_amendment_cannot_seal_revealed_bids_again(table):
    """The correction changed nothing. With another start player it would withdraw Aki's bid."""
    start(table, "eco", options=UNTRACKED)
    enter(table, Bid(0, 1), Correct("money", 10, 0), Bid(1, 2), Bid(2, 3), Bid(3, 4))
    with pytest.raises(Refusal, match=r"gate\.seen"):
        amend(table, Players((1, 2, 3, 0), 1))


def test_an_undone_roll_comes_again_whatever_became_of_the_turns_before_it(tmp_path):
    for _ in range(6):
        with open_table(tmp_path) as table:
            start(table, "kabu")
            for turn in range(2):
                enter(table, NOTHING, *ALL_DONE[turn:], *ALL_DONE[:turn])
            rolled = chance(table).head.actions
            table.do(Undo())
            amend(table, Strike(5))
        with open_table(tmp_path) as table:
            assert chance(table).head.actions == rolled
            table.do(Undo())
            table.do(Undo())  # the amendment
            assert chance(table).head.actions == rolled


def test_the_roll_after_one_that_came_again_is_a_new_one(table, monkeypatch):
    monkeypatch.setattr("companion.autoplay.dealer.roll", lambda seed, number: (1, 12, 6, 2)[number])
    start(table, "kabu")
    answer(table, NOTHING, *ALL_DONE)
    chance(table)
    table.do(Undo())
    amend(table, Strike(0))
    chance(table)
    answer(table, *ALL_DONE)
    assert [each.face for each in chance(table).record.actions if each.kind == "roll"] == [12, 6]


def test_an_earlier_card_cannot_become_one_that_the_app_dealt_and_undo_took_back(table):
    start(table, "kabu")
    enter(table, Roll(5), DrawEvent(1), *ALL_DONE, Roll(5))
    dealt = chance(table).record.actions[-1]
    table.do(Undo())
    with pytest.raises(Refusal, match=r"gate\.dealt"):
        amend(table, Replace(1, dealt))
    other = DrawEvent(dealt.id % 31 + 2)
    answer(table, other)
    assert amend(table, Replace(7, dealt)).record.actions[-1] == dealt  # it really came up since


def near_the_finish(table, **options):
    play = start(table, "kabu", hidden=True, **options)
    table.do(Claim(0, "aki"))
    return enter(table, kabu.Correct("position", play.edition.finish - 1))


def test_an_amendment_ends_a_hidden_game_only_if_its_sender_agrees(table):
    near_the_finish(table)
    play, edit = enter(table, Roll(6)), Replace(1, Roll(1))
    assert preview(table, edit).publishes
    with pytest.raises(Refusal, match="would_publish"):
        amend(table, edit)
    assert table.do(Amend(play.revision, edit, publish=True)).play.over


@pytest.mark.parametrize("ending", ["End now", "the finish"])
def test_a_phone_cannot_take_back_an_ending_that_showed_the_holdings(table, ending):
    near_the_finish(table, phone_entry=True)
    table.do(Enter(table.snapshot.play.prompt_id, 0, (5 if ending == "End now" else 1,), phone="aki"))
    play = answer(table, End()) if ending == "End now" else table.snapshot.play
    assert play.over and "entered" not in state_of(table, "aki")
    with pytest.raises(Refusal, match="too_late"):
        table.do(Propose(TakeBack(entry=True), phone="aki"))
    assert last_told(table.do(Undo()).play)[1] == "Everyone has seen the holdings as they are now"


def test_a_phone_cannot_take_back_end_now_in_an_open_game_either(table):
    play = start(table, "kabu", phone_entry=True)
    table.do(Claim(0, "aki"))
    table.do(Enter(play.prompt_id, 0, (12,), phone="aki"))
    answer(table, End())
    with pytest.raises(Refusal, match="too_late"):
        table.do(Propose(TakeBack(entry=True), phone="aki"))


def test_a_phone_is_told_when_the_kiosk_shows_its_secrets(tmp_path):
    def latest():
        return state_of(table, "aki")["feed"][-1]["title"]

    with open_table(tmp_path) as table:
        start(table, "kabu", hidden=True)
        table.do(Claim(0, "aki"))
        play = enter(table, NOTHING, Trade(0, "rail", 1))
        assert table.do(Uncover(1)).play is play  # Ben plays at the kiosk
        table.do(Uncover(0))
    with open_table(tmp_path) as table:
        assert latest() == "The table's screen showed Aki's secrets"
        table.do(SetTableOptions(replace(play.table_options, hidden=False)))
        assert latest() == "The table's screen showed everyone's holdings"


@pytest.mark.parametrize("new", [Bid(0, 2), Bid(0, 2, open=True)])
def test_a_phone_is_told_when_the_kiosk_replaces_its_bid(table, new):
    start(table, "eco", cards="app")
    table.do(Claim(0, "aki"))
    act(table, "aki", Bid(0, 9))
    answer(table, new)
    assert state_of(table, "aki")["feed"][-1]["title"] == "The table's screen replaced Aki's secret entry"


@pytest.mark.parametrize("amended", [False, True])
def test_nothing_tells_the_others_that_a_bid_was_changed(tmp_path, amended):
    def sent(*bids):
        with open_table(folder := tmp_path / str(len(bids))) as table:
            start(table, "eco")
            table.do(Claim(0, "aki"))
            table.do(Claim(1, "ben"))
            enter(table, *CARDS)
            for bid in bids:
                act(table, ("aki", "ben")[bid.seat], bid)
            if amended:
                amend(table, Replace(1, Offer((2, 6))))
            senders, tokens = (state_for, ledger_for, story_for), ("ben", "watcher")
            told = [send(table.snapshot, token, "en") for send in senders for token in tokens]
            play = enter(table, Bid(2, 1), Correct("money", 5, 2), Bid(2, 2), Bid(3, 0), End())
            return told, ledger_csv(play, "en"), exports.export(folder, play.id, "record.json", "en"), play

    *plain, _ = sent(Bid(0, 7), Bid(1, 3))
    *changed, play = sent(Bid(0, 9), Bid(1, 3), Bid(0, 8), Bid(0, 7))
    assert changed == plain
    assert [each["amount"] for each in json.loads(changed[2])["actions"] if "amount" in each] == [7, 3, 2, 0]
    (path := tmp_path / "record.json").write_bytes(changed[2])
    assert [*record.replay(*record.read(path))][-1][1].state == play.head.state
