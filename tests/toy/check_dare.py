"""Dare, played by hand from the kiosk and a phone. test_folders.py runs this."""

import random

from companion.games.dare.rules import Dare
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.analysis.analyser import Analyser
from companion.core import Roll
from companion.storage.record import Record, new_setup
from companion.table.commands import Seat
from companion.table.computers import computers
from companion.text import Words
from tests.helpers import answer, play_on, start, wait_for
from tests.phone.big_screen import big_screen
from tests.phone.helpers import phone, press, served
from tests.sound.listener import listen


def test_dare_from_the_kiosk_a_phone_and_a_computer(ui, table, browser):
    ui.tap("new.dare", "more", "option.exact_doubles", "done", "begin")
    with served(table) as site, phone(browser, site.url(), seat=1) as page:
        press(page, "9")
        expect(page.locator("footer")).to_contain_text("You dared 9")
        assert "dared 9" not in ui.text
        ui.tap("number.4", "number.12")
        assert "dared 9" in ui.text
        ui.tap("undo")
        assert ui.play.head.state.dares == {}
        ui.tap("menu")
        assert "start" in ui.keys and "end" not in ui.keys  # its actions do not include End
        ui.tap("back", "redo", "number.9")
        assert ui.play.head.state.scores == (4, 18, 0)
        expect(page.locator("main")).to_contain_text("Player 218")
    for seat in range(3):
        table.do(Seat(seat, "hard"))
    with computers(table, pace=0):
        wait_for(lambda: table.snapshot.play.over)
    ui.tap("wrong", "correct")
    assert "no corrections" in ui.text


def test_dare_has_a_plain_view_on_the_big_screen(table, browser):
    start(table, "dare", 3)
    with served(table) as site, big_screen(browser, site, size=(1280, 720)) as screen:
        screen.catch_up()
        assert "Waiting for 3 players" in screen.text(".top")
        assert screen.text(".seats").split() == ["●", "Aki", "0", "★", "Ben", "0", "■", "Chie", "0"]
        play = play_on(table, random.Random(1))
        screen.catch_up()
        for seat in play.game.winners(play.head.state):
            assert play.setup.players[seat] in screen.text(".headline")


def test_dare_can_be_amended_with_no_part_for_it(ui):
    ui.tap("new.dare", "begin")
    ui.tap("number.4", "number.9", "number.12", "number.5", after=1)
    ui.tap("wrong", "entry.3", "number.10", after=1)
    assert "0 → 9" in ui.text
    ui.tap("apply", after=1)
    assert ui.play.head.state.scores == (4, 9, 0)


def test_dare_is_said_in_plain_words(table, tmp_path):
    start(table, "dare", 2)
    with listen(table, tmp_path) as ui:
        assert ui.voice.heard().endswith("Everyone, your move.")
        answer(table, next(ui.play.game.choices(ui.play.head.state)))
        ui.settle()
        assert ui.voice.heard() == "Aki has dared. Ben, your move."


def test_dare_has_a_plain_analysis():
    setup = new_setup("dare", "AB")
    setup = replace(setup, edition=replace(setup.edition, turns=1))
    analysis = Analyser().analyse(Record(setup, [Dare(0, 12), Dare(1, 3), Roll(5)]))
    assert analysis.chances[-1] == (0, 1)
    assert Words("en").say(analysis.reviews[0].costliest.text).startswith("dare 12. Better: dare ")
