"""The pad on gpiozero's real lgpio back end, over a fake lgpio and a fake Pi's chips."""

import select
import sys
from types import SimpleNamespace

import pytest
from gpiozero import Device

from companion.core import Roll
from companion.dice import gpio
from companion.dice.gpio import wired_pad
from companion.settings import Gpio
from companion.text import Words
from tests.dice.helpers import reaches, rolls
from tests.helpers import answer, wait_for
from tests.system.pi import FakePi, gpio_ioctl

OUTPUT, PULL_UP = 2, 32


class Lgpio:
    """It has no `gpio_claim_alert`, which is what starts lgpio's busy thread."""

    SET_PULL_NONE, SET_PULL_UP, SET_PULL_DOWN, RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 128, 32, 64, 1, 2, 3

    def __init__(self):
        self.chips, self.modes, self.levels, self.grounded = [], {}, {}, set()

    def gpiochip_open(self, chip):
        self.chips.append(chip)
        return chip

    def gpiochip_close(self, chip):
        self.chips.remove(chip)

    def gpio_claim_input(self, _, pin, flags=0):
        self.modes[pin], self.levels[pin] = flags, flags == PULL_UP

    def gpio_claim_output(self, _, pin):
        self.modes[pin], self.levels[pin] = OUTPUT, False

    def gpio_free(self, _, pin):
        del self.modes[pin]

    def gpio_get_mode(self, _, pin):
        return self.modes[pin]

    def gpio_read(self, _, pin):
        return self.levels[pin] and pin not in self.grounded

    def gpio_write(self, _, pin, level):
        self.levels[pin] = level


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path / "pi")
    pi.lgpio = Lgpio()
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(gpio, "ROOT", pi.root)
    monkeypatch.setattr("fcntl.ioctl", gpio_ioctl)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xD04170)  # a Pi 5
    monkeypatch.setitem(sys.modules, "lgpio", pi.lgpio)
    yield pi
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(("number", "label"), [(15, "rp1"), (4, "rp1"), (0, "rp1"), (0, "bcm2711")])
def test_the_header_is_found_by_its_label(pi, dice, number, label):
    pi.write("dev/gpiochip15", "gpio-brcmstb@107d517c20")
    pi.write("dev/gpiochip0", "gpio-brcmstb@107d508500")
    chip = pi.write(f"dev/gpiochip{number}", f"pinctrl-{label}")
    if number != 4:
        chip.with_name("gpiochip4").symlink_to(chip.name)
    with wired_pad(dice, Gpio()):
        reaches(dice, "gpio.ready")
        assert pi.lgpio.chips == [number]
    assert pi.lgpio.chips == []


def test_it_looks_quickly_only_while_a_roll_is_due_until_a_key_is_pressed(pi, dice, monkeypatch):
    def rests_for(seconds):
        pauses.clear()
        wait_for(lambda: seconds in pauses)

    def watched(pipes, *rest):
        pauses.append(rest[-1])
        return select.select(pipes, *rest)

    pauses = []
    monkeypatch.setattr(gpio, "select", SimpleNamespace(select=watched))
    with wired_pad(dice, Gpio()):
        rests_for(gpio.QUICK_LOOK_SECONDS)
        answer(dice.table, Roll(12))
        rests_for(gpio.SLOW_LOOK_SECONDS)
        pi.lgpio.grounded.add(Gpio().undo)
        wait_for(lambda: not rolls(dice.table))
        pi.lgpio.grounded.clear()
        answer(dice.table, Roll(12))
        wait_for(lambda: not pi.lgpio.levels[Gpio().light])
        rests_for(gpio.QUICK_LOOK_SECONDS)


@pytest.mark.parametrize("cause", ["no pinctrl chip", "Is a directory", "lgpio"])
def test_a_pad_that_cannot_be_opened_says_so(pi, dice, monkeypatch, cause):
    chip = pi.root / "dev/gpiochip15"
    if cause == "lgpio":
        monkeypatch.setitem(sys.modules, "lgpio", None)
    else:
        chip.unlink()
    if cause == "Is a directory":  # root may open anything else
        chip.mkdir()
    with wired_pad(dice, Gpio()):
        assert cause in Words("en").say(reaches(dice, "gpio.unopened").advice)
        assert wait_for(lambda: dice.notice).key == "dice.gpio.no_pins"


def test_without_a_pi_there_is_no_pad_and_no_complaint(pi, dice, monkeypatch):
    pi.write("proc/device-tree/model", "QEMU")
    monkeypatch.setattr(dice, "report", lambda *said: reports.append(said))
    reports = []
    with wired_pad(dice, Gpio()):
        pass
    assert (reports, dice.notice, pi.lgpio.chips) == ([("gpio", None)], None, [])


def test_a_display_on_the_header_keeps_its_pins(pi, dice):
    pi.pin_functions({pin: f"DPI_D{pin - 4}" for pin in range(4, 26)})
    with wired_pad(dice, Gpio()):
        advice = Words("en").say(reaches(dice, "gpio.unopened").advice)
        assert "GPIO 5, 6, 13, 16, 17, 20, 21, 22, 23 (DPI_D1)" in advice
        assert (pi.lgpio.chips, dice.notice) == ([], None)


def test_no_pin_is_taken_when_their_functions_are_unknown(pi, dice):
    pi.command("pinctrl", "echo 'Must be root'; exit 255")
    with wired_pad(dice, Gpio()):
        assert "Must be root" in Words("en").say(reaches(dice, "gpio.unopened").advice)
        assert pi.lgpio.modes == {}
