"""The ways from noticing a mistake to putting it right."""

import pytest

from companion.core import Roll
from companion.games.eco.rules.actions import Correct, Fund, Offer
from companion.games.kabu.rules.actions import Done, DrawEvent
from companion.table.commands import Chance
from tests.helpers import LONG_NAMES, NAMES, answer, start
from tests.kiosk import tour_sides
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen
from tests.kiosk.tour_amend import kabu_turns


@pytest.mark.parametrize("hidden", [False, True])
def test_a_used_card_says_when_it_was_entered_and_is_free_once_that_is_amended(ui, hidden):
    kabu_turns(ui.table, NAMES, 4, cards="real", hidden=hidden)
    answer(ui.table, Roll(5))
    ui.tap("used.1")
    assert "It was entered in turn 1." in ui.text
    ui.tap("entry.1", "card.3", "apply")
    ui.watch()
    ui.tap("card.1")
    assert [each.id for each in ui.play.record.actions if isinstance(each, DrawEvent)] == [3, 1]


def test_a_card_that_the_app_dealt_gets_no_second_try(ui):
    start(ui.table, "kabu", cards="real")
    answer(ui.table, Roll(5))
    ui.table.do(Chance(ui.play.prompt_id))
    dealt = ui.play.record.actions[-1].id
    answer(ui.table, *map(Done, range(4)), Roll(5))
    ui.watch()
    ui.tap(f"used.{dealt}")
    assert "The app drew it in turn 1" in ui.text and set(ui.keys) == {"back", "correct", "leave"}
    ui.tap("correct", "amend")
    assert "entry.0" in ui.keys and "entry.1" not in ui.keys


def test_inside_an_amendment_a_used_card_only_says_when(ui):
    kabu_turns(ui.table, NAMES, 4, cards="real")
    play = answer(ui.table, Roll(5), DrawEvent(2))
    ui.watch()
    ui.tap("wrong", f"entry.{play.head.count - 1}", "used.1")
    assert "It was entered in turn 1." in ui.text and "card.3" in ui.keys


def test_a_slip_is_undone(ui):
    start(ui.table, "kabu")
    ui.tap("face.12", "menu", "wrong", "slip")
    assert (ui.play.record.actions, ui.kiosk.pages) == ([], [])


def test_a_long_entry_is_cut_short_of_its_words_and_not_its_number(table, tmp_path):
    with drive(table, tmp_path, "ja", (480, 800)) as ui:
        start(table, "eco", 3, names=LONG_NAMES)
        answer(table, Fund(("image", "trend", "loan")), Offer((2, 3)), Roll(12), Correct("money", 77, 1))
        ui.tap("wrong")
        drawn = [text for text, _ in ui.kiosk.painter.sizes]
        assert {"仮想プレイヤーの投資額は", "12", "77"} <= set(drawn) and any("…" in text for text in drawn)


@on_every_screen()
def test_every_screen_fits(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_sides.tour(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)


def test_each_copy_of_a_used_card_can_be_amended(ui):
    start(ui.table, "eco")
    answer(ui.table, Fund(("image", "trend", "loan")))
    while ui.play.head.prompt.draw is None or 2 in ui.play.head.prompt.draw.left:
        play = ui.play
        draw = play.head.prompt.draw
        cards = draw and tuple(sorted(draw.left, key=lambda card: card != 2)[: draw.count])
        answer(
            ui.table, play.game.draw(draw.deck, cards) if draw else next(play.game.choices(play.head.state))
        )
        if (draw := ui.play.head.prompt.draw) and draw.deck == "fund":
            answer(ui.table, play.game.draw("fund", draw.left[: draw.count]))
    ui.watch()
    ui.tap("used.2")
    offers = [
        at for at, each in enumerate(ui.play.record.actions) if isinstance(each, Offer) and 2 in each.cards
    ]
    assert {name for name in ui.keys if name.startswith("entry.")} == {f"entry.{at}" for at in offers}
    assert "Amend the entry in round 1" in ui.text and len(offers) > 1
