"""The diagrams, the firmware, the default settings and the guide agree on every pin."""

import re
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory
from wireviz import wireviz

from companion.settings import Gpio
from tests.firmware.pico import PINS
from tests.helpers import ROOT

HARDWARE = ROOT / "hardware"
COMPONENTS = ("rows", "columns", "roll", "undo", "light", "buzzer")
# The Pico's physical pins 1 to 23: every fifth is ground, from pin 3.
_gp = iter(range(23))
PICO_HEADER = {pin: "GND" if pin % 5 == 3 else f"GP{next(_gp)}" for pin in range(1, 24)}
PI_HEADER = {pin: info.name for pin, info in MockFactory().board_info.headers["J8"].pins.items()}
# 5 V, ground and I²C for the displays, and the pins that identify a HAT.
DISPLAY_PINS = {2, 3, 4, 5, 6, 27, 28}


def harness(build):
    source = "".join((HARDWARE / "wiring" / f"{name}.yml").read_text() for name in ("parts", build))
    return wireviz.parse(source, return_types="harness")


def wires(build):
    """The board's physical pin at each part's terminals, in order."""
    ends = {}
    for cable in harness(build).cables.values():
        for wire in cable.connections:
            ends.setdefault(wire.to_name.lower(), {})[wire.to_pin] = wire.from_pin
    return {part: [pins[terminal] for terminal in sorted(pins)] for part, pins in ends.items()}


def expected(pins, prefix):
    keys = [f"{prefix}{pin}" for pin in (*pins["rows"], *pins["columns"])]
    return {"keys": keys} | {part: [f"{prefix}{pins[part]}", "GND"] for part in COMPONENTS[2:]}


FIRMWARE = expected({part: PINS[part.upper()] for part in COMPONENTS}, "GP")
SETTINGS = expected({part: getattr(Gpio(), part) for part in COMPONENTS}, "GPIO")


@pytest.mark.parametrize(
    ("build", "header", "code"), [("pico", PICO_HEADER, FIRMWARE), ("gpio", PI_HEADER, SETTINGS)]
)
def test_the_diagram_agrees_with_the_code_and_the_header(build, header, code):
    assert {part: [header[pin] for pin in pins] for part, pins in wires(build).items()} == code
    board = harness(build).connectors["BOARD"]
    assert board.pinlabels == [header[pin] for pin in board.pins]


def test_no_default_pin_clashes_with_a_display():
    assert not DISPLAY_PINS & {pin for pins in wires("gpio").values() for pin in pins}


@pytest.mark.parametrize("build", ["pico", "gpio"])
def test_the_committed_picture_is_of_this_diagram(build):
    def words(svg):
        return sorted(
            text.text for text in ElementTree.fromstring(svg).findall(".//{*}text") if text.text.strip()
        )

    assert words((HARDWARE / "pictures" / f"{build}.svg").read_text()) == words(harness(build).svg)


def test_the_guides_table_agrees():
    rows = re.findall(r"\| (GP\d+) \((\d+)\) \| (GPIO\d+) \((\d+)\) \|", (HARDWARE / "README.md").read_text())
    for column, header, code in ((0, PICO_HEADER, FIRMWARE), (2, PI_HEADER, SETTINGS)):
        names = [name for part in code.values() for name in part if name != "GND"]
        assert [row[column] for row in rows] == [header[int(row[column + 1])] for row in rows] == names
