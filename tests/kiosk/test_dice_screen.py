from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion import settings
from companion.dice import wired
from companion.dice.router import RollRouter
from companion.dice.serial import ports
from companion.dice.wired import WiredReaders
from tests.dice.helpers import plugged, reaches, rolls
from tests.dice.pty import FakeReader
from tests.dice.test_fairness import BIASED, EVEN
from tests.helpers import start, wait_for
from tests.kiosk.driver import FakeServices, drive
from tests.kiosk.stops import assert_usable
from tests.kiosk.tour_readers import hear, says, throw, tour


@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=["landscape", "portrait"])
def test_everything_fits(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour(ui):
            assert_usable(ui, stop)
            assert ui.kiosk.painter.cut == [], stop


@pytest.fixture
def router(ui):
    start(ui.table, "kabu")
    router = ui.kiosk.services.router
    router.report("gpio", says("gpio.ready"))
    ui.tap("menu", "device", "dice")
    return router


def test_a_reading_on_the_dice_screen_is_shown_and_kept_from_the_game(ui, router):
    assert router.roll("gpio", 7, ui.table.snapshot) is None
    assert "1 roll so far" in ui.text and "Too few rolls to tell" in ui.text
    ui.tap("clear")
    assert "0 rolls so far" in ui.text
    assert rolls(ui.table) == []
    ui.tap("back")
    assert router.roll("gpio", 7, ui.table.snapshot) == 7
    ui.tap("dice")
    wait_for(lambda: "1 roll so far" in ui.text)


def test_the_trial_ends_when_a_new_game_closes_the_screen(ui, router):
    start(ui.table, "kabu")
    ui.settle()
    assert router.roll("gpio", 7, ui.table.snapshot) == 7


@pytest.mark.parametrize(
    ("counts", "verdict", "odds"),
    [(EVEN, "No sign of bias", "73.0%"), (BIASED, "Strong signs of bias", "less than 0.1%")],
)
def test_the_verdict_on_real_dice(ui, router, counts, verdict, odds):
    throw(router, "gpio", counts)
    assert verdict in ui.text and f"uneven {odds} of the time" in ui.text
    assert set(map(str, counts)) <= set(ui.text.split("\n"))


def test_a_failure_in_play_is_one_quiet_notice_and_tapping_works(ui, router):
    ui.tap("back", "back", "back")
    router.report("gpio", says("gpio.stuck"), says("gpio.stuck_advice"))
    ui.kiosk.services.reader_notice = router.notice
    assert "Dice: key stuck." in ui.text and not ui.kiosk.notices.toast.warning
    ui.tap("face.12")
    assert rolls(ui.table) == [12] and "Dice: key stuck." not in ui.text
    ui.tap("menu", "device", "dice")
    assert "Held down: 5, Undo." in ui.text


def test_a_chosen_die_is_kept_in_the_settings_until_it_is_forgotten(ui, router, tmp_path):
    ui.tap("source.pixels", "page")
    hear(ui)
    assert "die.06F08A5A" not in ui.keys
    ui.tap("die.00C0FFEE")
    assert (
        settings.load(tmp_path / "settings.toml").pixels.die == ui.kiosk.services.pixels.chosen == "00C0FFEE"
    )
    ui.tap("page", "forget")
    assert settings.load(tmp_path / "settings.toml").pixels.die == "none"


def test_a_choice_holds_for_the_evening_even_if_it_cannot_be_saved(ui, router, tmp_path):
    (tmp_path / "settings.toml").write_text('camera = "usb"\n')
    ui.tap("source.camera", "page", "camera.usb")
    assert "camera: expected a table of keys" in ui.text.replace("\n", " ")
    assert ui.kiosk.services.camera.source == "usb"


@pytest.fixture
def bench(table, tmp_path, monkeypatch):
    """Opens the dice screen with the wired readers running, from a settings file."""
    devices, path = [], tmp_path / "settings.toml"
    monkeypatch.setattr(ports.list_ports, "comports", lambda: list(devices))
    monkeypatch.setattr(ports, "LINKS", tmp_path)
    monkeypatch.setattr(wired, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    start(table, "kabu")

    def open_with(text):
        path.write_text(text)
        router, given = RollRouter(table), settings.load(path)
        readers = stack.enter_context(WiredReaders(router, given.serial, given.gpio))
        ui = stack.enter_context(drive(table, tmp_path, services=FakeServices(router=router, wired=readers)))
        ui.tap("menu", "device", "dice")
        return ui, router

    with ExitStack() as stack:
        yield SimpleNamespace(open=open_with, usb=devices, path=path, saved=lambda: settings.load(path))


def test_an_arduino_is_chosen_by_touch_beside_a_pad_and_both_are_switched_off(bench, tmp_path):
    ui, router = bench.open("# ours\n[screen]\nbrightness = 80\n")
    link = tmp_path / "by-id" / "usb-Arduino-if00"
    link.parent.mkdir()
    with closing(FakeReader()) as pad, closing(FakeReader()) as arduino:
        link.symlink_to(arduino.path)
        ui.tap("source.serial", "page")
        assert "Nothing is plugged in." in ui.text
        bench.usb += [plugged(pad), plugged(arduino, "75", vid=0x2341, product="Arduino Uno")]
        pad.greet()
        wait_for(lambda: "Arduino Uno" in ui.text)
        assert arduino.is_silent()
        ui.tap(f"port.{link}")
        assert bench.saved().serial == (pad.path, str(link))
        pad.until("HELLO")
        arduino.until("WAIT")
        ui.tap("back", "back")
        arduino.until("READY")
        assert arduino.ask("7\n") == "OK 7"
        ui.tap("dice", f"source.serial {link}", "page", "serial.none")
        wait_for(lambda: [source.kind for source in router.sources] == ["gpio"])
    assert (bench.saved().serial, bench.saved().screen.brightness) == ("none", 80)
    assert bench.path.read_text().startswith("# ours\n")


def test_a_port_from_the_file_can_be_switched_off_and_on_again(bench):
    with closing(FakeReader()) as reader:
        ui, router = bench.open(f'serial = ["{reader.path}"]\n')
        ui.tap(f"source.{reaches(router, 'reader_ready').id}", "page")
        wait_for(lambda: f"port.{reader.path}" in ui.keys)
        ui.tap(f"port.{reader.path}")
        wait_for(lambda: "not in use" in ui.text)
        assert bench.saved().serial == "none"
        ui.tap(f"port.{reader.path}")
        wait_for(lambda: "reader ready" in ui.text)
        assert bench.saved().serial == (reader.path,)
        ui.tap("serial.auto")
        assert bench.saved().serial == "auto"


def test_a_component_that_is_switched_off_frees_its_pin_and_keeps_its_number(bench):
    ui, router = bench.open("[gpio]\nlight = 4  # the HAT has 22\n")
    light = Device.pin_factory.pin(4)
    reaches(router, "gpio.ready")
    ui.tap("source.gpio", "page")
    assert "GPIO 4" in ui.text and light.function == "output"
    ui.tap("component.light")
    wait_for(lambda: light.function == "input")
    assert ("light", 4) not in bench.saved().gpio.pins
    ui.tap("component.light", "back", "back")
    wait_for(lambda: light.function == "output" and light.state)
    assert bench.saved().gpio == settings.Gpio(light=4)
    assert "# the HAT has 22" in bench.path.read_text()
    ui.tap("dice", "source.gpio", "page", *(f"component.{part}" for part in settings.COMPONENTS))
    wait_for(lambda: light.function == "input" and not router.sources)


def test_the_header_is_drawn_as_gpiozero_knows_it(ui):
    from companion.kiosk.pages.dice.gpio import HEADER

    pins = MockFactory().board_info.headers["J8"].pins
    names = [pins[number].name for number in (*range(2, 41, 2), *range(1, 40, 2))]
    assert tuple(int(name[4:]) if name.startswith("GPIO") else None for name in names) == HEADER


def test_a_component_with_no_pins_gets_the_usual_ones_unless_they_are_taken(bench):
    ui, _ = bench.open('[gpio]\nrows = "none"\ncolumns = "none"\nbuzzer = "none"\nundo = 23\n')
    ui.tap("source.gpio", "page", "component.buzzer")
    assert "both use pin 23" in ui.text
    ui.tap("component.keys")
    wait_for(lambda: Device.pin_factory.pin(5).function == "output")
    assert bench.saved().gpio == settings.Gpio(buzzer="none", undo=23)
