"""What Eco Crazy's board tells the table."""

import random

import pytest

from companion.core import TableOptions
from companion.games.eco.rules.actions import Bid, Correct, CorrectStack, Fund, Offer, Place
from companion.storage.record import new_setup
from companion.table.commands import Seat, Start
from companion.table.telling import story
from companion.text import Words
from tests.autoplay.editions import odd_eco
from tests.drafts import draft
from tests.helpers import NAMES, answer, play_on, random_action, start
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_large, assert_readable, assert_usable, at

UNTRACKED = {"track_cards": False}


def reveal(ui, *amounts):
    answer(ui.table, Fund(("image", "trend", "refund")), Offer((6, 3)))
    ui.settle()
    answer(ui.table, *(Bid(seat, amount) for seat, amount in enumerate(amounts)))
    ui.settle()


def test_the_reveal_shows_the_last_place_first_and_explains_the_tie_and_the_shame(ui, table):
    start(table, "eco")
    reveal(ui, 8, 2, 11, 8)
    covered = []
    for seconds in (0.4, 0.7, 0.7, 0.7):
        ui.wait(seconds)
        ui.screenshot(moving=True)
        covered.append(ui.kiosk.painter.texts.count("?") - 1)  # one is the help key
    assert covered == [3, 2, 1, 0]
    assert "Tie at 8: Aki is the start player" in ui.text and "Ben is shamed" in ui.text


def test_each_move_stays_on_the_board_with_what_it_brought(ui, table):
    start(table, "eco")
    reveal(ui, 9, 8, 7, 0)
    ui.tap("place.6.4")
    assert "● Aki placed a 6 on base 4" in ui.text
    ui.tap("place.3.1", "bond.trend")
    assert_large(ui, "act", "+10 EP", "+4 EP", "+14 money", "+1 bad rep")
    ui.tap("bond.image", "deal", "deal", "bid.1")
    assert "◆ Dai took Image" in ui.text
    assert_large(ui, "bid", "bad rep 1 → 0", "income +3", "income +6", "income +7")


def test_the_fund_agrees_with_the_keys_and_a_closed_promotion_says_why(ui, table):
    start(table, "eco")
    answer(table, CorrectStack(3, 1, (2, 2)))
    reveal(ui, 9, 8, 7, 3)
    ui.tap("place.6.4", "place.3.1")
    lines = ui.text.split("\n")
    assert (lines.count("+2 EP"), lines.count("−1 bad rep"), "no eco cards placed" in lines) == (2, 0, True)
    ui.tap("pass")
    lines = ui.text.split("\n")
    assert (lines.count("+2 EP"), lines.count("−1 bad rep"), "needed a bid of 4" in lines) == (0, 2, True)


def test_any_player_can_be_chosen_to_bid_during_a_moment(ui, table):
    start(table, "eco", options=UNTRACKED)
    play_on(table, random.Random(1), lambda play: at("act", 7)(play) and play.head.state.acted == 3)
    ui.watch()
    ui.tap("pass")
    assert "moment" in ui.keys and "The final round" in ui.text
    ui.tap("seat.1", "bid.0")
    assert ui.play.record.actions[-1] == Bid(1, 0, open=True)


def test_the_die_tumbles_only_when_the_app_threw_it(ui, table):
    for key, tumbles in (("auto", True), ("face.5", False)):
        start(table, "eco", 3, cards="app")
        ui.tap(key)
        ui.wait(0.6)
        ui.screenshot(moving=True)
        assert ui.kiosk.painter.motion.moving == tumbles


def test_the_results_explain_the_tie_break_and_the_pardon(ui, table):
    start(table, "eco", options=UNTRACKED)
    play_on(table, random.Random(1))
    answer(table, *(Correct("bad", 3, seat) for seat in range(4)), Correct("money", 500, 1))
    answer(table, Correct("ep", 92, 1), Correct("bad", 2, 1), Correct("ep", 95, 0), Correct("bad", 5, 0))
    ui.watch()
    said = " ".join(ui.text.split())
    assert "Less bad reputation puts Ben ahead." in said and "Ben has the most money" in said


@pytest.mark.parametrize(("lang", "size"), [("en", (800, 480)), ("ja", (480, 800))], ids=str)
def test_odd_editions_fit(table, tmp_path, lang, size):
    rng = random.Random(lang)
    most = {"bases": [1, 2, 5, 99], "cards": [{"value": value, "count": 4} for value in (1, 2, 3, 8, 20, 99)]}
    with drive(table, tmp_path, lang, size) as ui:
        for seats, options, changes in ((5, {}, most), (3, UNTRACKED, most), (4, {}, {})):
            edition = odd_eco(rng) | changes | {"rounds": dict.fromkeys(("three", "four", "five"), 2)}
            table.do(Start(new_setup("eco", NAMES[:seats], options, edition), TableOptions()))
            while not (play := ui.play).over:
                answer(table, random_action(play.game, play.head.state, rng))
                for look in (ui.settle, ui.watch):
                    look()
                    assert_usable(ui, play.head.prompt.kind)
                    assert_readable(ui, play.head.prompt.kind)


@pytest.mark.parametrize("computers", [(), (2,)])
def test_the_prompt_does_not_tell_the_winner_until_the_reveal_does(ui, table, computers):
    def prompt_after(winner):
        start(table, "eco")
        for seat in computers:
            table.do(Seat(seat, "easy"))
        answer(table, CorrectStack(0, 4, (6,)), Fund(("loan", "loan", "trend")), Offer((6, 3)))
        ui.wait(10)
        answer(table, *(Bid(seat, 9 if seat == winner else seat) for seat in range(4)))
        ui.wait(1.9)
        early = ui.screenshot(moving=True)
        return [each.crop((0, 312, 800, 480)).tobytes() for each in (early, ui.screenshot())]

    (early, late), (other_early, other_late) = prompt_after(2), prompt_after(0)
    assert early == other_early and late != other_late
    ui.tap("place.3.1")
    assert ui.play.record.actions[-1] == Place(0, 3, 1)


@pytest.mark.parametrize("habit", [True, False])
def test_the_fund_that_the_app_infers_is_named_and_taps_on_it_are_not_eco_cards(ui, table, habit):
    start(table, "eco")
    play = play_on(table, random.Random(1), at("offer", 4))
    ui.watch()
    names = Words("en").show([play.edition.card_name(kind) for kind in play.view().fund])
    assert f"Lay out the deck's last cards → Fund: {names}." in ui.text
    (told,) = story.telling(play, play.head)
    assert not told.routine and Words("en").say(told.details[0]).startswith("Lay out the deck's last cards")
    ui.tap(*[f"card.{kind}" for kind in play.view().fund] if habit else ["laid_out"])
    assert ui.play.head is play.head
    cards = play.view().eco_deck[0], play.view().eco_deck[-1]
    ui.tap(*(f"card.{card}" for card in cards))
    assert ui.play.record.actions[-1] == Offer(cards)
    ui.tap("undo")
    assert "laid_out" not in ui.keys


def test_taps_on_an_offer_that_the_app_infers_are_not_bids(ui, table):
    edition = draft(
        "eco", cards=[{"value": 4, "count": 2}], rounds=dict.fromkeys(("three", "four", "five"), 1)
    )
    table.do(Start(new_setup("eco", NAMES[:4], {}, edition), TableOptions()))
    ui.tap("card.loan", "card.loan", "card.image")
    ui.watch()
    assert "Eco cards on offer: 4, 4" in ui.text and "bid.4" not in ui.keys
    ui.tap("card.4", "card.4", "bid.3")
    assert ui.play.record.actions[-2:] == [Offer((4, 4)), Bid(0, 3, open=True)]


def test_nothing_is_to_be_laid_out_when_the_app_deals(ui, table):
    start(table, "eco", cards="app")
    play_on(table, random.Random(1), at("bid", 4))
    assert "laid_out" not in ui.keys and "Lay out" not in ui.text
