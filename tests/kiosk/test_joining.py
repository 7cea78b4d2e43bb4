"""Set-up invites phones, and seats those that join."""

import random
import re
from contextlib import suppress

import pytest
import zxingcpp

from companion.core import Refusal
from companion.system.hotspot import ADDRESS
from companion.system.network import Network
from companion.table import starting
from companion.table.commands import Claim, Join, Rename, Unjoin
from companion.table.seats.seating import Joiner
from tests.helpers import LONG_NAMES, start
from tests.kiosk import tour_joining
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen
from tests.kiosk.tour_device import on_pi
from tests.system.pi import FakePi


def rows(ui):
    return [line for line in ui.text.splitlines() if re.match("[●★■◆♥] ", line)]


def phones(ui):
    return {ui.play.setup.players[seat]: token for seat, token in ui.table.snapshot.seating.phones.items()}


def scan(ui):
    """The code's text, and its side in pixels."""
    (code,) = zxingcpp.read_barcodes(ui.screenshot())
    return code.text, code.position.top_right.x - code.position.top_left.x


def set_up_again(ui, *seated):
    """After a game of Aki, Ben, Chie and Dai."""
    start(ui.table, "kabu")
    for seat in seated:
        ui.table.do(Claim(seat, f"old {seat}"))
    ui.tap("menu", "start", "new.kabu")


def test_set_up_shows_the_code_large_and_invites_for_as_long_as_it_is_open(ui, table):
    ui.tap("new.eco")
    text, side = scan(ui)
    assert (text, side > 240, table.snapshot.inviting) == (ui.kiosk.services.join_url, True, True)
    ui.tap("more", "back", "join")
    assert table.snapshot.inviting and ui.kiosk.services.join_url in ui.text
    ui.tap("back", "back")
    assert not table.snapshot.inviting
    ui.tap("new.eco", "begin")
    assert (table.snapshot.inviting, ui.play.table_options.chosen_marks) == (False, ())


def test_on_the_hotspot_the_wifi_code_comes_first(table, tmp_path):
    with on_pi(FakePi(tmp_path / "pi"), table) as ui:
        ui.machine.addresses.follow([Network(ADDRESS, "hotspot")], table)
        ui.machine.hotspot.follow(ADDRESS)
        ui.tap("new.eco")
        assert scan(ui)[0] == ui.machine.hotspot.wifi.code
        ui.tap("step.join")
        assert scan(ui)[0] == ui.kiosk.services.join_url


def test_with_no_network_it_says_so_and_the_game_starts(ui):
    ui.kiosk.services.join_url = None
    ui.tap("new.eco")
    assert "phones cannot join" in " ".join(ui.text.split()) and "Scan" not in ui.text
    ui.tap("begin")
    assert len(ui.play.people) == 4


def test_people_appear_in_their_colours_as_they_join_change_and_leave_and_no_key_moves(ui, table):
    ui.tap("new.eco")
    places = {name: key.rect for name, key in ui.keys.items()}
    table.do(Join("a", "美緒", 4))
    table.do(Join("b", "Бен", 2))
    assert rows(ui) == ["♥ 美緒", "■ Бен", "● Player 3", "◆ Player 4"]
    table.do(Join("a", "Mio", 0))
    table.do(Unjoin("b"))
    assert rows(ui) == ["● Mio", "★ Player 2", "■ Player 3", "◆ Player 4"]
    for number in range(1, 5):
        table.do(Join(f"phone {number}", f"Guest {number}", number))
    assert len(rows(ui)) == 5
    assert all(key.rect == places[name] for name, key in ui.keys.items() if name in places)


def test_a_tap_aimed_at_a_row_as_someone_takes_it_is_not_counted(ui, table):
    ui.tap("new.eco")
    ui.wait(2)
    table.do(Join("a", "Mio", 4))
    ui.tap("remove.0", after=0.1)
    assert rows(ui)[0] == "♥ Mio"


def test_joiners_typed_names_and_computers_start_in_the_order_shown(ui, table):
    ui.tap("new.kabu", "name.0", "letter.a", "accept", "player.1")
    tour_joining.join(table, ["Mio", "Ben", "Zoe"])
    assert rows(ui) == ["◆ A", "★ Cog", "♥ Mio", "● Ben", "■ Zoe"]
    ui.tap("first.3", "up.3", "remove.0", "remove.3", "name.2", "letter.m", "accept", "begin")
    assert (ui.play.setup.players, ui.play.marks) == (("Ben", "M", "Cog"), (0, 4, 1))
    assert (phones(ui), ui.play.computers) == ({"M": "phone 0", "Ben": "phone 1"}, {2: "easy"})


def test_a_joiner_takes_the_row_with_their_name_or_their_colour_and_gives_it_back(ui, table):
    set_up_again(ui)
    table.do(Join("a", "chie", 4))
    table.do(Join("b", "Emi", 3))
    assert rows(ui) == ["● Aki", "★ Ben", "♥ chie", "◆ Emi"]
    ui.tap("seats.5")
    assert rows(ui)[4] == "■ Dai"
    ui.tap("seats.4")
    table.do(Unjoin("a"))
    table.do(Unjoin("b"))
    assert rows(ui) == ["● Aki", "★ Ben", "■ Chie", "◆ Dai"]


def test_a_joiner_who_corrects_their_name_to_a_remembered_one_is_listed_once(ui, table):
    set_up_again(ui)
    table.do(Join("a", "Bem", 0))
    ui.settle()
    table.do(Join("a", "Ben", 0))
    assert rows(ui) == ["● Ben", "★ Aki", "■ Chie", "◆ Dai"]


def test_phones_seated_in_the_last_game_stay_with_their_players(ui, table):
    set_up_again(ui, 0, 1, 3)
    table.do(Rename(3, "Daisuke", phone="old 3"))
    table.do(Join("old 1", "Benji", 4))
    table.do(Join("a", "Emi", 0))
    table.do(Join("b", "Fumi", 2))
    assert rows(ui) == ["★ Aki", "♥ Benji", "● Emi", "◆ Daisuke", "■ Fumi"]
    ui.tap("first.2", "begin")
    assert phones(ui) == {"Aki": "old 0", "Benji": "old 1", "Daisuke": "old 3", "Emi": "a", "Fumi": "b"}


@pytest.mark.parametrize("seed", [8, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(9, 40))])
def test_whatever_is_tapped_each_joiner_gets_their_own_seat_and_colour(ui, table, seed):
    rng, names = random.Random(seed), ["Aki", "ben", "Chie", "Emi", "Fumi", "Player 1", "Player 5"]
    set_up_again(ui, *rng.sample(range(4), seed % 5))
    for _ in range(60):
        phone = rng.choice(["a", "b", "c", "d", "old 0", "old 1"])
        with suppress(Refusal):
            table.do(rng.choice([Join(phone, rng.choice(names), rng.randrange(5)), Unjoin(phone)]))
        ui.tap(rng.choice([key for key in ui.keys if re.match("seats|player|first|up|remove", key)]))
        shapes, shown = zip(*(row.lower().split(" ", 1) for row in rows(ui)), strict=True)
        assert len(set(shapes)) == len(set(shown)) == len(shown) >= 2
    joined = table.snapshot.seating.joined
    ui.tap("begin")
    seats = {token: table.snapshot.seating.seat_of(token) for token in joined}
    assert {t: Joiner(ui.play.setup.players[s], ui.play.marks[s]) for t, s in seats.items()} == joined


def test_picked_colours_and_the_order_are_remembered(ui, table):
    start(table, "kabu", 3, chosen_marks=(4, 0, 2))
    ui.tap("menu", "start", "new.eco", "begin")
    assert (ui.play.setup.players, ui.play.marks) == (("Aki", "Ben", "Chie"), (4, 0, 2))


@pytest.mark.parametrize(("drawn", "name", "marks"), [(1, "Ben", (1, 2, 3, 0)), (3, "Dai", (3, 0, 1, 2))])
def test_the_start_player_can_be_picked_at_random(ui, monkeypatch, drawn, name, marks):
    set_up_again(ui)
    monkeypatch.setattr(starting.secrets, "token_bytes", lambda count: drawn.to_bytes(count))
    ui.tap("random", "begin")
    assert (ui.play.setup.players[0], ui.play.marks) == (name, marks)
    assert f"{name} was picked to start." in " ".join(ui.text.split())


def test_only_a_rule_that_is_not_the_usual_one_shows_outside_more(ui):
    ui.tap("new.eco")
    assert "Track the cards" not in ui.text and "option.track_cards" not in ui.keys
    ui.tap("more", "option.track_cards", "done")
    assert "Track the cards: off" in ui.text
    ui.tap("option.guided", "begin", "menu", "start", "new.eco")
    assert "Track the cards: off" in ui.text


@on_every_screen(("en", (800, 480)), ("ja", (480, 800)))
def test_every_screen_fits_and_its_code_can_be_read(table, tmp_path, lang, size):
    with on_pi(FakePi(tmp_path / "pi"), table, lang, size) as ui:
        for stop in tour_joining.tour(ui, LONG_NAMES):
            assert_usable(ui, stop)
            assert_readable(ui, stop)
            if stop in ("setup-unusual", "setup-hotspot"):
                assert scan(ui)[0] == ui.kiosk.services.join_url
