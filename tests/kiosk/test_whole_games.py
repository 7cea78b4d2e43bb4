"""From the first tap to the winner, with real readers and a real browser beside the kiosk."""

import random
from contextlib import closing

import pytest
import zxingcpp
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.cli.services import Services, listen
from companion.dice import router
from companion.games.eco.rules.actions import Bid
from companion.settings import Phones, Settings
from companion.text import Words
from tests.dice.pty import FakeReader
from tests.helpers import random_action, wait_for
from tests.kiosk.driver import drive
from tests.kiosk.player import tap_action
from tests.phone.helpers import phone


@pytest.fixture
def room(table, tmp_path, monkeypatch):
    """The kiosk, wired as `companion run` wires it."""
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setattr(router, "QUIET_SECONDS", 0)
    with closing(FakeReader()) as reader:
        settings = Settings(serial=(reader.path,), phones=Phones("127.0.0.1", 0))
        with (
            listen(settings.phones) as listener,
            Services(table, settings, listener, Words("en"), draw_qr=False) as services,
            drive(table, tmp_path, services=services) as ui,
        ):
            services.start()
            wait_for(lambda: services.join_url)
            ui.reader, ui.pin = reader, Device.pin_factory.pin(settings.gpio.roll)
            yield ui


def play_to_the_end(ui, rng):
    """The first roll comes over the pty, the second from the pin and the third from the screen's button."""
    while not (play := ui.play).over:
        rolls = play.head.rolls if play.head.prompt.kind == "roll" else None
        if rolls == 0:
            ui.reader.until("READY")
            assert ui.reader.ask("FACE 9\n") == "OK 9"
        elif rolls == 1:
            ui.pin.drive_low()
            wait_for(lambda: ui.play.head.rolls == 2)
            ui.pin.drive_high()
        elif rolls == 2:
            ui.tap("auto")
        else:
            action = random_action(play.game, play.head.state, rng)
            tap_action(ui, action)
            expected = replace(action, open=True) if isinstance(action, Bid) else action
            assert ui.play.record.actions[len(play.record.actions)] == expected
        ui.settle()
        assert not ui.kiosk.painter.cut
    sources = [
        move.played.source for move in ui.play.head.back() if move.actions and move.actions[0].kind == "roll"
    ]
    assert [source.split()[0] for source in sources[-3:]] == ["kiosk", "gpio", "serial"]
    ui.watch()
    assert ui.play.setup.players[ui.play.view().winners[0]] in next(
        line for line in ui.text.splitlines() if " win" in line
    )


def scan(ui):
    ui.tap("join")
    (code,) = zxingcpp.read_barcodes(ui.screenshot())
    ui.tap("back")
    return code.text


def test_eco_crazy(room, browser):
    room.tap("new.eco", "seats.3", "option.guided", "begin")
    play_to_the_end(room, random.Random(1))
    player = room.play.head.state.players[1]
    with phone(browser, scan(room), seat=1) as page:
        expect(page.locator("header h1")).to_contain_text("Player 2")
        expect(page.locator("main")).to_contain_text(
            f"Player 2{player.score} pts{player.ep} EP − {player.bad} bad rep · {player.money} money"
        )


def test_kabu_game(room, browser):
    room.tap("new.kabu", "more", "cards.real", "done", "option.guided", "begin")
    play_to_the_end(room, random.Random(2))
    state = room.play.head.state
    with phone(browser, scan(room), seat=2) as page:
        expect(page.locator(".figures .big")).to_have_text(
            [f"¥{state.players[2].cash:,}", f"¥{state.worth(2):,}"]
        )
        room.tap("wrong", "correct", "tab.seat.2", "shares.rail", "digit.7", "digit.7", "confirm")
        expect(page.locator(".stock", has_text="Aoba Rail")).to_contain_text("77 × ¥")
