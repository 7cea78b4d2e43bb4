import random
import re

import pytest

from companion import settings
from companion.core import Roll
from companion.games.eco.rules.actions import Bid, CorrectStack, Fund, Offer, Place
from companion.games.kabu.rules.actions import Correct, DrawEvent
from companion.play.events import COMPUTER
from companion.table.commands import Answer, Claim, Seat
from tests.helpers import LONG_NAMES, answer, play_on, start
from tests.kiosk.driver import drive
from tests.kiosk.small_print import watch_print
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen
from tests.kiosk.tour import tour


@on_every_screen(("en", (800, 480)), ("ja", (800, 480)), ("en", (480, 800)), ("ja", (1280, 720)))
def test_every_screen_fits_with_five_long_names(table, tmp_path, monkeypatch, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        small_print = watch_print(ui, monkeypatch)
        for stop in tour(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)
            assert small_print == [], stop


def test_set_up_with_names_a_start_player_and_house_rules_is_remembered(ui):
    ui.tap("new.kabu", "seats.3", "name.0", "letter.a", "letter.k", "letter.i", "accept")
    ui.tap(
        "name.1", "script.katakana", "letter.シ", "letter.゛", "letter.ユ", "letter.小", "letter.ン", "accept"
    )
    ui.tap("first.1", "more", "cards.real", "option.spare_stable", "done", "option.guided", "begin")
    first = ui.play
    assert (first.setup.players, first.setup.options.spare_stable) == (("ジュン", "Player 3", "Aki"), True)
    ui.tap("menu", "start", "new.kabu", "begin")
    assert (ui.play.id, ui.play.setup, ui.play.table_options.cards) == (first.id + 1, first.setup, "real")
    ui.tap("menu", "start", "new.eco", "name.0", "letter.b", "accept", "name.2", "name.Aki")
    ui.tap("option.guided", "begin")
    assert ui.play.setup.players == ("ジュン", "Aki", "B")
    ui.tap("menu", "start", "past_games", f"open.{first.id + 1}")
    assert ui.play.id == first.id + 1


def test_a_game_in_progress_opens_on_its_board_and_a_finished_one_offers_a_rematch(table, tmp_path):
    start(table, "eco")
    with drive(table, tmp_path) as ui:
        assert "deal" in ui.keys
    play_on(table, random.Random(1))
    with drive(table, tmp_path) as ui:
        ui.tap("rematch")
        assert (ui.play.setup.players[0], "deal" in ui.keys) == ("Ben", True)


def test_the_language_switches_in_play_and_is_kept(ui, table, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('# mine\nlang = "en"\n')
    start(table, "kabu")
    ui.tap("menu", "language", "back")
    assert "みなと電力" in ui.text
    assert (settings.load(path).lang, path.read_text().startswith("# mine")) == ("ja", True)


def test_corrections_reach_the_game_and_the_log(ui, table):
    start(table, "eco")
    ui.tap("wrong", "correct", "tab.seat.1", "money", "digit.2", "digit.5", "confirm")
    ui.tap("base.4", "to.3x2", "tab.table", "start", "to.2", "finish", "log")
    state = ui.play.head.state
    assert (state.players[1].money, state.players[1].bases[4], state.start) == (25, (3, 3), 2)
    assert "Ben money +14 → 25 · correction" in ui.text
    start(table, "kabu")
    ui.tap("wrong", "correct", "tab.fair", "stock.bio", "to.14", "tab.table", "position")
    ui.type(48)
    assert ("confirm" in ui.keys, "must be 0 to 47" in " ".join(ui.text.split())) == (False, True)
    ui.tap("erase", "confirm", "finish")
    assert (ui.play.head.state.position, "Sudden Death would bankrupt Tsukushi Bio" in ui.text) == (4, True)


@pytest.mark.parametrize(
    ("actions", "told"),
    [
        (
            [Roll(5), DrawEvent(16)],
            "Kabuto Motors price ¥3,000 → ¥2,400 ▼600 fair price ¥3,600 → ¥2,400 ▼1,200",
        ),
        (
            [Correct("cash", 9, 1), Correct("cash", 9, 2), Correct("cash", 9, 3), Roll(5), DrawEvent(30)],
            "Aki cash 60,000 → 40,000 ▼20,000",
        ),
        ([Roll(5), DrawEvent(32)], "Ben 14 → 2 ▼36,000 worth ¥66,000 ● Aki 0 → 4 ▲12,000"),
        (
            [Correct("price", 3, stock="motors"), Roll(5), DrawEvent(16)],
            "Ben 14 → 0 ▼16,800",
        ),
        ([Correct("position", 11), Roll(3)], "Ben cash 60,000 → 61,400 ▲1,400"),
    ],
)
def test_the_board_says_what_happened_and_to_whom(ui, table, actions, told):
    start(table, "kabu")
    ui.settle()
    answer(table, Correct("shares", 14, 1, "motors"), *actions)
    shown = ui.text
    ui.tap("moment")
    assert told in " ".join(f"{shown} {ui.text}".split())


def test_a_second_phone_is_allowed_with_one_tap_and_a_seat_can_be_freed(ui, table):
    start(table, "eco")
    table.do(Claim(1, "first"))
    table.do(Claim(1, "second"))
    assert table.snapshot.seating.phones == {1: "first"}
    ui.tap("allow")
    seating = table.snapshot.seating
    assert (seating.phones, seating.asking) == ({1: "second"}, {})
    ui.tap("join", "free.1", "renew")
    assert (table.snapshot.seating.phones, table.snapshot.seating.key == seating.key) == ({}, False)


def test_a_computer_takes_a_seat_at_set_up_or_stands_in(ui):
    ui.tap("new.eco", "player.3", "player.3", "first.1", "option.guided", "begin")
    assert ui.play.computers == {2: "hard"}
    ui.tap("menu", "players", "easy.0", "person.2")
    assert ui.play.computers == {0: "easy"}


def test_the_table_is_told_which_real_card_to_move_for_the_computer(ui, table):
    start(table, "eco")
    table.do(Seat(0, "easy"))
    answer(table, Fund(("loan", "loan", "trend")), Offer((6, 3)), *(Bid(seat, 9 - seat) for seat in range(4)))
    assert not any(name.startswith("place") for name in ui.keys)
    table.do(Answer(ui.play.prompt_id, (Place(0, 6, 4),), source=COMPUTER))
    assert "Put the 6 on Cog's base 4." in ui.text


def test_deleting_a_past_game_takes_two_taps(ui, table):
    start(table, "eco")
    start(table, "kabu")
    ui.tap("menu", "start", "past_games", "delete.1")
    assert len(table.snapshot.stored) == 2
    ui.tap("really.1")
    assert [stored.id for stored in table.snapshot.stored] == [2]


def test_the_help_opens_at_the_current_step_and_turns_to_the_others(ui, table):
    start(table, "kabu", options={"trade_together": True})
    ui.tap("face.12", "help")
    assert "¥1,000" in ui.text and "House rule" in ui.text
    ui.tap("step.goal")
    assert "¥1,000" not in ui.text and "lap" in ui.text


def test_the_log_gives_a_long_fact_more_lines_and_pages_through_all_of_them(ui, table):
    start(table, "eco", 5, {"track_cards": False}, names=LONG_NAMES)
    answer(table, *(Bid(seat, seat) for seat in range(5)))
    ui.tap("log", "figures")
    lines = ui.kiosk.painter.texts[5:]
    while "older" in ui.keys:
        ui.tap("older")
        lines[:0] = ui.kiosk.painter.texts[5:]
    facts = [ui.kiosk.host.words.say(entry) for entry in ui.play.ledger() if not entry.figure]
    assert all(fact in " ".join(lines) for fact in facts)
    assert not all(fact in lines for fact in facts)


def test_players_keep_their_marks_through_a_rematch_and_a_new_set_up(ui, table):
    def marks():
        lines = ui.text.split("\n")
        return {line for line in lines if re.fullmatch(r"[●★■◆] \w+", line)}

    start(table, "kabu")
    first = marks()
    assert first == {"● Aki", "★ Ben", "■ Chie", "◆ Dai"}
    for taps in (
        ["rematch"],
        ["rematch"],
        ["new.eco", "option.guided", "begin"],
        ["new.kabu", "first.3", "begin"],
    ):
        ui.tap("menu", "start", *taps)
        assert marks() == first, taps
    assert ui.play.setup.players[0] == "Dai"


def test_default_names_follow_the_language(ui):
    ui.tap(
        "new.eco",
        "name.1",
        "letter.b",
        "accept",
        "begin",
        "back",
        "menu",
        "language",
        "start",
        "new.eco",
        "begin",
    )
    assert ui.play.setup.players == ("プレイヤー1", "B", "プレイヤー3", "プレイヤー4")


def test_income_stays_marked_and_dealt_cards_stay_named_while_a_computer_bids(ui, table):
    start(table, "eco")
    table.do(Seat(1, "easy"))
    play_on(table, random.Random(1), lambda play: play.head.state.round == 2)
    income = re.findall(r"income \+\d+", ui.text)
    ui.tap("deal", "deal")
    table.do(Answer(ui.play.prompt_id, (Bid(1, 0),), source=COMPUTER))
    assert len(income) >= 4 and re.findall(r"income \+\d+", ui.text) == income
    assert "Take from the deck → Eco cards on offer" in ui.text


def test_the_table_is_told_to_discard_the_stack_that_a_computer_replaces(ui, table):
    start(table, "eco")
    table.do(Seat(0, "easy"))
    answer(table, CorrectStack(0, 4, (2, 2)), Fund(("loan", "loan", "trend")), Offer((6, 3)))
    answer(table, *(Bid(seat, 9 - seat) for seat in range(4)))
    table.do(Answer(ui.play.prompt_id, (Place(0, 6, 4),), source=COMPUTER))
    assert "Put the 6 on Cog's base 4. Discard the 2, 2 there." in ui.text


def test_japanese_never_writes_a_gain_with_the_accountants_minus(ui, table):
    start(table, "kabu")
    answer(table, Roll(5), DrawEvent(4))
    ui.watch()
    assert "▲" in ui.text
    ui.tap("menu", "language", "back")
    assert "▲" not in ui.text and "+600" in ui.text
