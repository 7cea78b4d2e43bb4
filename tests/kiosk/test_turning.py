"""A screen that lies flat turns to whoever must decide."""

import pytest

from companion import settings
from companion.core import Roll
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.games.kabu.rules.actions import Done
from companion.play.events import Players
from companion.table.commands import Amend, Claim, Join, Rematch, Rename, Seat
from tests.helpers import answer, open_table, start
from tests.kiosk.driver import drive

SIDES = (0, 270, 180, 90)  # clockwise from the bottom
PAUSE_SECONDS = 1


def flat(ui, game, **table_options):
    ui.kiosk.panel.flat = True
    start(ui.table, game, **{"sides": SIDES, "chosen_marks": (0, 1, 2, 3), **table_options})
    if game == "eco":
        answer(ui.table, Fund(("image", "trend", "loan")), Offer((2, 3)))
    ui.watch()


def facing(ui):
    """Once everything has come to rest."""
    ui.watch()
    ui.wait(2 * PAUSE_SECONDS)
    ui.wait(1)
    return ui.window.rotation


def sides_by_name(play):
    return dict(zip(play.setup.players, map(play.table_options.side, play.marks), strict=True))


def test_set_up_asks_where_five_sit_and_remembers_it(ui, tmp_path):
    ui.tap("new.kabu", "option.guided", "seats.5", "player.4", "more", "option.flat", "done", "begin")
    assert settings.load(tmp_path / "settings.toml").screen.flat and "sitter.4" not in ui.keys
    ui.tap("side.90", "side.90", "side.0", "side.180", "sitter.2", "side.270", "seated")
    sat = sides_by_name(ui.play)
    assert (list(sat.values()), facing(ui)) == ([90, 90, 270, 180, None], 90)
    ui.tap("menu", "start", "new.eco", "option.guided", "first.2", "begin", "sitter.0")
    bottom = max(
        (key for key in ui.keys.values() if key.name.startswith("side.")), key=lambda key: key.rect.y
    )
    assert bottom.name == "side.90"
    ui.tap("seated")
    assert (sides_by_name(ui.play), facing(ui)) == (sat, 270)


def test_a_phone_that_joins_meanwhile_is_not_left_out(ui):
    ui.kiosk.panel.flat = True
    ui.tap("new.kabu", "begin")
    ui.table.do(Join("a phone", "Zoe", 4))
    ui.wait(1)
    ui.wait(1)
    ui.tap("begin")
    assert "Zoe" in ui.text and "seated" in ui.keys


def test_it_turns_to_each_trader_and_their_taps_land(ui):
    flat(ui, "kabu")
    ui.tap("face.12")
    for seat, side in enumerate(SIDES):
        assert facing(ui) == side
        ui.assert_inked(side)
        ui.tap("done")
        assert ui.play.record.actions[-1] == Done(seat)


def test_never_under_a_finger_nor_onto_a_tap_that_is_on_its_way(ui):
    flat(ui, "kabu")
    ui.tap("face.12")
    ui.watch()
    with ui.holding("done"):
        assert facing(ui) == 0
    ui.wait(PAUSE_SECONDS - 0.1)
    assert ui.window.rotation == 0
    ui.wait(0.2)
    ui.tap("done", after=0.7)
    assert (ui.window.rotation, ui.play.record.actions[-1]) == (270, Done(0)) and "not counted" in ui.text


def test_not_between_the_taps_of_one_entry_nor_under_a_page(ui):
    flat(ui, "kabu")
    ui.tap("face.12", "done", "stock.bio", "digit.1")
    assert facing(ui) == 0
    ui.tap("buy", "done", "log")
    assert facing(ui) == 0
    ui.tap("back")
    assert facing(ui) == 180


def test_a_moment_is_seen_to_its_end(ui):
    flat(ui, "eco", bids="secret")
    for seat, amount in enumerate((1, 2, 5, 3)):
        answer(ui.table, Bid(seat, amount))
    ui.wait(2)
    assert ui.kiosk.timeline.moment and ui.window.rotation == 0
    assert facing(ui) == 180


@pytest.mark.parametrize(("bids", "sides"), [("open", [0, 0, 0]), ("secret", [270, 180, 90])])
def test_it_turns_for_secret_bids_but_one_person_enters_those_shown_on_paper(ui, bids, sides):
    flat(ui, "eco", bids=bids)
    for side in sides:
        ui.tap("bid.3", *["seal"] * (bids == "secret"))
        assert facing(ui) == side


def test_it_stays_for_a_computer_and_a_phone_but_turns_for_a_real_die(ui):
    flat(ui, "kabu")
    ui.table.do(Claim(1, "Ben's"))
    ui.table.do(Seat(2, "easy"))
    answer(ui.table, Roll(12), Done(0))
    assert facing(ui) == 0
    answer(ui.table, Done(1))
    assert facing(ui) == 0
    ui.table.do(Seat(2, None))
    answer(ui.table, Done(2), Done(3))
    assert facing(ui) == 270


def test_by_hand_it_goes_to_the_next_side_in_use_until_another_player_is_due(ui):
    flat(ui, "kabu", sides=(0, 180, 180, 90))
    with ui.holding("turn"):
        assert facing(ui) == 0
    assert facing(ui) == 180
    ui.tap("face.12")
    assert facing(ui) == 180
    ui.tap("turn")
    assert facing(ui) == 90
    ui.tap("done")
    assert facing(ui) == 180
    ui.tap("menu", "sound_and_display", "option.flat")
    assert facing(ui) == 0


def test_a_page_turns_by_hand_and_the_board_then_turns_back(ui):
    flat(ui, "kabu")
    ui.tap("log", "turn")
    assert facing(ui) == 270 and "figures" in ui.keys
    ui.tap("back")
    assert facing(ui) == 0


def test_turning_by_hand_puts_a_secret_away(ui):
    flat(ui, "eco", bids="secret")
    ui.tap("bid.7")
    assert "seal" in ui.keys
    ui.tap("turn")
    assert facing(ui) == 270 and "seal" not in ui.keys


def test_the_menu_moves_a_player_and_has_the_join_code(ui):
    flat(ui, "kabu")
    ui.tap("menu", "join", "back", "sides", "sitter.0", "side.180", "seated")
    assert facing(ui) == 180


def test_people_keep_their_sides_whatever_becomes_of_their_seats(tmp_path):
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        flat(ui, "kabu")
        sat = sides_by_name(ui.play)
        table.do(Amend(ui.play.revision, Players((2, 3, 0, 1), 2)))
        assert (sides_by_name(ui.play), facing(ui)) == (sat, 180)
        table.do(Amend(ui.play.revision, Players((0, 3, 1), 2)))
        del sat["Aki"]
        assert sides_by_name(ui.play) == sat
        table.do(Rematch())
        table.do(Rename(0, "Zoe"))
        sat["Zoe"] = sat.pop("Ben")
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        ui.kiosk.panel.flat = True
        assert (sides_by_name(ui.play), facing(ui)) == (sat, 270)


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_touchscreens_own_events_land_at_every_side(ui, rotation):
    from kivy.base import EventLoop
    from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

    ui.kiosk.panel.rotation = rotation
    flat(ui, "kabu")
    answer(ui.table, Roll(12))
    for seat, side in enumerate(SIDES):
        assert facing(ui) == side
        x, y = (each / ui.window.height for each in ui.keys["done"].center)
        on_glass = {0: (x, 1 - y), 90: (1 - y, 1 - x), 180: (1 - x, y), 270: (y, x)}[side]
        for kind in ("fingerdown", "fingerup"):
            SDL2MotionEventProvider.q.appendleft((kind, 1, *on_glass, 1.0))
            EventLoop.dispatch_input()
        ui.settle()
        assert ui.play.record.actions[-1] == Done(seat)
    assert ui.kiosk.panel.rotation == rotation
