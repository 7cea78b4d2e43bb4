import sys

import pytest

from companion.dice.pixels import PixelsDie, messages, radio
from companion.dice.pixels.messages import Advert, Identity, Throws
from companion.settings import Pixels
from tests.dice.bluez import NEW, OLD, emulated_bluez, new_answer, old_answer
from tests.dice.helpers import reaches, rolls
from tests.faults import failing_once, faults_heard
from tests.helpers import wait_for

# A real d20, as published in AstraLuma/nat20.
D20_MANUFACTURER = bytes.fromhex("140b010a48")
D20_SERVICE = bytes.fromhex("5a8af00617878864")
D20_ANSWER = bytes.fromhex("02140b0012a6beb35a8af006301e1787886401054f00")
OURS = Pixels(die="00c0ffee")


@pytest.fixture
def air(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(radio, "RETRY_SECONDS", 0.1)
    with emulated_bluez(tmp_path_factory.mktemp("bus"), monkeypatch) as air:
        yield air


def test_the_real_capture_is_a_die_but_not_a_d12():
    advert = messages.read_advert("Pixel", {0xFFFF: D20_MANUFACTURER}, {messages.INFORMATION: D20_SERVICE})
    assert advert == Advert("06F08A5A", "Pixel", d12=False, face=11, moving=False, battery=72)
    assert messages.read_identity(D20_ANSWER) == Identity("06F08A5A", d12=False, battery=79)


def test_a_new_d12_that_is_charging():
    advert = messages.read_advert(
        None, {0x0D39: bytes([12, 0x63, 3, 0, 0xB2])}, {messages.INFORMATION: bytes(8)}
    )
    assert advert == Advert("00000000", "Pixels", d12=True, face=1, moving=True, battery=50)


def test_other_devices_and_cut_messages_are_not_dice():
    assert messages.read_advert("UART", {0xFFFF: D20_MANUFACTURER}, {}) is None
    assert not any(messages.read_identity(old_answer(1)[:length]) for length in range(22))
    assert not any(messages.read_identity(new_answer(1)[:length]) for length in range(23, len(new_answer(1))))
    assert not messages.read_identity(new_answer(1, leds=12, kind=7)).d12


@pytest.mark.parametrize(
    ("states", "throws"),
    [("231", 1), ("3331", 1), ("311", 1), ("1", 0), ("21", 0), ("25", 0), ("35", 0), ("321", 0), ("341", 0)],
)
def test_only_landing_straight_from_rolling_is_a_throw(states, throws):
    watch = Throws()
    assert [face for state in states if (face := watch.feed(bytes([3, int(state), 6])))] == [7] * throws


@pytest.mark.parametrize("uuids", [OLD, NEW], ids=["old", "new"])
def test_it_connects_rolls_and_comes_back_by_itself(air, dice, uuids):
    neighbour, die = air.die(0xBAD, uuids), air.die(0xC0FFEE, uuids)
    with PixelsDie(dice, OURS):
        assert reaches(dice, "pixels.ready").state.values["battery"] == 80
        assert dice.notice is None
        neighbour.states(3, 1, face=2)
        die.states(1, 2, 1, 2, 5, face=3)
        die.states(2, 3, 1, face=6)
        wait_for(lambda: rolls(dice.table))
        die.states(3, face=4)
        die.drop()
        wait_for(lambda: die.greeted == 2)
        reaches(dice, "pixels.ready")
        assert dice.notice.key == "dice.failed"
        die.states(1, face=4)
        die.states(3, 1, face=12)
        wait_for(lambda: len(rolls(dice.table)) > 1)
    assert rolls(dice.table) == [6, 12]
    assert neighbour.greeted == 0


def test_search_choose_watch_the_battery_and_forget(air, dice, monkeypatch):
    monkeypatch.setattr(radio, "BATTERY_SECONDS", 0.1)
    die, _ = air.die(0xC0FFEE), air.die(0xBAD, OLD)
    with PixelsDie(dice, Pixels()) as pixels:
        pixels.search(True)
        wait_for(lambda: {each.id for each in pixels.nearby} == {"00C0FFEE", "00000BAD"})
        assert die.greeted == 0
        pixels.choose("00C0FFEE")
        pixels.search(False)
        reaches(dice, "pixels.ready")
        die.battery = 9
        wait_for(lambda: dice.sources[0].detail.key == "dice.pixels.low")
        pixels.choose(None)
        wait_for(lambda: not dice.sources)


def test_a_die_that_bluez_still_holds_is_found_without_a_scan(air, dice, monkeypatch):
    die = air.die(0xC0FFEE)
    with PixelsDie(dice, Pixels()) as pixels:
        pixels.search(True)
        wait_for(lambda: pixels.nearby)
    die.tell_bluez("Connect")
    monkeypatch.setattr(radio, "SCAN_SECONDS", 0)
    with PixelsDie(dice, OURS):
        assert reaches(dice, "pixels.ready").id == "pixels 00C0FFEE"


def test_a_bug_is_not_taken_for_a_sleeping_die(air, dice, monkeypatch, caplog):
    air.die(0xC0FFEE)
    monkeypatch.setattr(messages, "read_identity", failing_once(messages.read_identity))
    with faults_heard(monkeypatch, caplog) as heard, PixelsDie(dice, OURS):
        reaches(dice, "pixels.ready")
    assert heard == ["pixels"]


def test_the_real_d20_is_turned_down(air, dice):
    die = air.die(0x06F08A5A, OLD, D20_ANSWER)
    with PixelsDie(dice, Pixels(die="06F08A5A")):
        reaches(dice, "pixels.not_d12")
        die.states(3, 1, face=6)
    assert rolls(dice.table) == []


def test_without_bluetooth_it_says_so(dice, tmp_path, monkeypatch):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/absent")
    with PixelsDie(dice, OURS):
        assert reaches(dice, "pixels.no_radio").advice.key == "dice.pixels.no_radio_advice"


def test_without_bleak_it_says_so(dice, monkeypatch):
    monkeypatch.delitem(sys.modules, radio.__name__)
    monkeypatch.setitem(sys.modules, "bleak", None)
    with PixelsDie(dice, OURS):
        assert reaches(dice, "pixels.no_radio").advice.key == "dice.pixels.no_bleak"
