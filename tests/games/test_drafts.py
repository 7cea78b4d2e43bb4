"""The rules, the computer players and the markers follow an edition's numbers and bonds."""

from random import Random

import pytest

from companion.autoplay.bots import decide, observe
from companion.autoplay.simulator import match
from companion.core import End, Refusal, Roll, facts_of
from companion.core.registry import GAMES
from companion.games.eco import GAME, pieces
from companion.games.eco.art.looks import looks
from companion.games.eco.rules.actions import Bond, Correct, CorrectStack, Fund, Offer, Pass, Place
from companion.games.eco.rules.bonds import DRAFT_11
from companion.games.kabu.rules import actions as kabu
from companion.games.kabu.rules import facts as kabu_facts
from companion.storage import editions
from companion.storage.record import new_setup
from tests.drafts import APOLOGY, AUDIT, GAMBLE, SUBSIDY, draft, unlike, with_bonds
from tests.games.test_eco import bids, play
from tests.helpers import NAMES

PLACED = (Place(0, 6, 1), Place(1, 6, 1))


def setup(edition, game="eco", **options):
    return new_setup(game, NAMES[:4], options, edition)


def untracked(edition):
    return GAME.start(setup(edition, track_cards=False)).state


def test_the_shipped_file_spells_out_what_an_older_edition_implies():
    assert editions.shipped("eco").bond_kinds == tuple(DRAFT_11.values())


def test_shame_its_penalty_and_the_pardon():
    state = play(untracked(unlike("eco")), *bids(3, 2, 1, 0), *PLACED, Pass(2))
    assert (state.players[3].bad, state.players[3].score) == (4, -24)
    state = play(state, Bond(3, "loan"))
    assert state.players[3].bad == 4 + 7
    state = play(state, End())
    assert (state.players[3].bad, state.players[3].score) == (3, -18)


def test_a_pardon_takes_no_more_than_there_is_and_a_correction_gives_back_just_that():
    state = play(untracked(unlike("eco")), Correct("bad", 5, 3), Correct("bad", 20, 0), End())
    assert [player.bad for player in state.players] == [20, 0, 0, 0]
    assert [player.bad for player in play(state, Correct("money", 99, 0)).players] == [12, 0, 0, 5]


def test_the_fund_has_its_size_and_the_deck_is_reshuffled_when_it_cannot_fill_it():
    state = GAME.start(setup(draft("eco", fund_size=5))).state
    with pytest.raises(Refusal, match="count"):
        play(state, Fund(("image", "loan", "trend")))
    assert (GAME.prompt(state).draw.count, GAME.view(state, False).next_reshuffle) == (5, 3)


@pytest.mark.parametrize(
    ("kind", "bad", "gains"),
    [
        ("subsidy", 0, {"money": 6}),
        ("apology", 3, {"bad": -2, "money": -5}),
        ("apology", 1, {"bad": -1, "money": -5}),
        ("apology", 0, {"money": -5}),
        ("gamble", 0, {"ep": 16, "bad": 4}),
        ("gamble", 2, {"ep": 16, "money": 40, "bad": 7}),
        ("audit", 0, {"ep": 6, "money": -1}),
        ("image", 1, {"bad": -1}),
        ("image", 0, {"ep": 2}),
    ],
)
def test_what_a_bond_does(kind, bad, gains):
    ready = (CorrectStack(2, 4, (3, 3, 3)), Correct("bad", bad, 2), *bids(3, 2, 1, 0), *PLACED)
    preview = GAME.preview(play(untracked(unlike("eco")), *ready), Bond(2, kind))
    assert {entry.figure.name: entry.delta for entry in preview if entry.figure} == gains


@pytest.mark.parametrize(("bid", "can"), [(7, True), (8, False)])
def test_a_player_who_cannot_pay_cannot_take_the_bond(bid, can):
    state = play(untracked(unlike("eco")), *bids(10, 9, bid, 0), *PLACED)
    assert (Bond(2, "apology") in GAME.choices(state)) == can
    if not can:
        with pytest.raises(Refusal, match="price"):
            play(state, Bond(2, "apology"))


@pytest.mark.parametrize("bot", ["easy", "hard"])
@pytest.mark.parametrize(("bad", "taken"), [(0, "subsidy"), (2, "apology")])
def test_computers_weigh_a_new_bond_by_what_it_does(bot, bad, taken):
    begun = setup(with_bonds(SUBSIDY, APOLOGY, shame_penalty=3, fund_size=2))
    dealt = (Fund(("apology", "subsidy")), Offer((6, 6)), Correct("bad", bad, 2))
    state = play(GAME.start(begun).state, *dealt, *bids(3, 2, 1, 0), *PLACED)
    assert decide(bot, observe(begun, state, 2), Random(0)) == Bond(2, taken)


def test_a_bond_keeps_its_marker_from_draft_to_draft_and_has_a_look_of_its_own():
    one, many = (
        setup(with_bonds(*kinds)).edition for kinds in ([SUBSIDY], [AUDIT, GAMBLE, APOLOGY, SUBSIDY])
    )
    before, after = (
        {
            piece.card: code
            for code, piece in pieces.cards(edition).items()
            if piece.kind == "bond" and piece.copy is None
        }
        for edition in (one, many)
    )
    assert before.items() <= after.items() and len(set(after.values())) == 8
    assert before["subsidy"] in pieces.OWN_BONDS
    assert [len(set(each)) for each in zip(*looks(many).values(), strict=True)] == [8, 8]


def test_kabus_numbers():
    game = GAMES["kabu"]

    def after(state, *actions):
        for action in actions:
            state = game.apply(state, action).state
        return state

    def card(does):
        return next(each["id"] for each in edition["events"] if each["effects"] == [{"do": does}])

    edition = unlike("kabu")
    start = game.start(setup(edition, "kabu", forced_sale_fee=True)).state
    assert (start.players[0].cash, start.edition.finish) == (87_000, 72)
    rich = after(start, kabu.Correct("cash", 100_000, 0), Roll(5), kabu.DrawEvent(card("payoff")))
    assert [player.cash for player in rich.players[:2]] == [93_000, 87_000]
    assert after(rich, kabu.Trade(0, "rail", 1)).players[0].cash == 93_000 - 3000 - 730
    selling = after(start, kabu.Correct("shares", 16, 0, "rail"), Roll(6))
    with pytest.raises(Refusal, match="sale"):
        after(selling, kabu.Liquidate(0, {"rail": 6}))
    assert after(selling, kabu.Liquidate(0, {"rail": 7})).players[0].cash == 87_000 + 21_000 - 730
    for shares, kept in ((16, 16), (17, 2)):
        held = after(
            start, kabu.Correct("shares", shares, 0, "rail"), Roll(5), kabu.DrawEvent(card("misorder"))
        )
        assert held.players[0].holdings["rail"].shares == kept
    for price, struck in ((7, False), (6, True)):
        gap = after(start, kabu.Correct("fair", 15, stock="rail"), kabu.Correct("price", price, stock="rail"))
        entries = game.apply(after(gap, Roll(5)), kabu.DrawEvent(card("sudden_death"))).entries
        assert bool(facts_of(entries, kabu_facts.Bankrupt)) == struck


def test_computers_trade_when_there_is_no_fee():
    [played] = match(setup(draft("kabu", fee=0, laps=1), "kabu"), ["easy", "hard", "random", "easy"], 1, 0)
    assert {bought.seat for bought in facts_of(played.entries, kabu_facts.Bought)} == {0, 1, 2, 3}
