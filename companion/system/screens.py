"""The displays and touchscreens that are plugged in, and which display to draw on."""

from contextlib import suppress
from math import hypot
from pathlib import Path
from typing import NamedTuple

from companion.system.sysfs import read

RIBBON_CONNECTORS = ("DSI", "DPI", "SPI")
EDID_HEADER, EDID_CENTIMETRES = bytes.fromhex("00ffffffffffff00"), slice(21, 23)
# From linux/input.h.
EXTERNAL_BUSES = ("0003", "0005")  # USB and Bluetooth
POINTER, DIRECT = 0, 1
ABS_X, ABS_MT_POSITION_X, BTN_TOUCH = 0x00, 0x35, 0x14A


class Display(NamedTuple):
    name: str  # its connector's, such as "HDMI-A-1"
    card: int
    place: int  # among its card's connected displays, as SDL counts them
    size: str

    @property
    def on_ribbon(self) -> bool:
        return self.name.startswith(RIBBON_CONNECTORS)


class Touchscreen(NamedTuple):
    device: Path
    on_ribbon: bool
    multi_touch: bool


def displays(root: Path) -> list[Display]:
    """A Pi 5 has a card for each kind of connector. On a Pi 4 they share one."""
    found: list[Display] = []
    for connector in sorted(root.glob("sys/class/drm/card*-*"), key=_kernel_order):
        if read(connector / "status") == "connected":
            number, _, name = connector.name.removeprefix("card").partition("-")
            place = sum(other.card == int(number) for other in found)
            found.append(Display(name, int(number), place, read(connector / "modes").partition("\n")[0]))
    return sorted(found, key=lambda each: each.card)


def choose_display(root: Path, wanted: str) -> Display | None:
    """The wanted one if it is connected, or else the one with the touchscreen.

    Nothing ties the two together, but touch comes over a display's ribbon, or by USB from an HDMI display.
    """
    touches = touchscreens(root)
    on_ribbon = not touches or any(touch.on_ribbon for touch in touches)
    return min(
        displays(root),
        key=lambda each: (each.name.lower() != wanted.lower(), each.on_ribbon != on_ribbon),
        default=None,
    )


def diagonal_inches(root: Path, wanted: str) -> float | None:
    """Of the chosen display, as its EDID says. A display on a ribbon has none."""
    if chosen := choose_display(root, wanted):
        with suppress(OSError):
            edid = (root / f"sys/class/drm/card{chosen.card}-{chosen.name}/edid").read_bytes()
            # If one side is 0, the other is a shape.
            if edid.startswith(EDID_HEADER) and len(sides := edid[EDID_CENTIMETRES]) == 2 and all(sides):
                return hypot(*sides) / 2.54
    return None


def touchscreens(root: Path) -> list[Touchscreen]:
    found = []
    for event in sorted(root.glob("sys/class/input/event*")):
        properties, axes = _bits(event / "device/properties"), _bits(event / "device/capabilities/abs")
        feels = ABS_X in axes and BTN_TOUCH in _bits(event / "device/capabilities/key")
        if DIRECT in properties or (feels and POINTER not in properties):  # a touchpad is a pointer
            on_ribbon = read(event / "device/id/bustype") not in EXTERNAL_BUSES
            found.append(Touchscreen(root / "dev/input" / event.name, on_ribbon, ABS_MT_POSITION_X in axes))
    return found


def _kernel_order(connector: Path) -> tuple[int, bool, str]:
    """Older kernels show no id. The Pi's driver sets up HDMI first."""
    return int(read(connector / "connector_id") or 0), "HDMI" not in connector.name, connector.name


def _bits(path: Path) -> set[int]:
    """The kernel writes a set as 64-bit words in hexadecimal, highest first."""
    mask = int("".join(word.zfill(16) for word in read(path).split()) or "0", 16)
    return {bit for bit in range(mask.bit_length()) if mask >> bit & 1}
