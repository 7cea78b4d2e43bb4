"""The Pi's header: the GPIO chip behind it, and the pins that are not ours to take."""

import fcntl
import re
import struct
import subprocess
from pathlib import Path

from companion.core import Message
from companion.settings import Gpio

LABELS = (b"pinctrl-rp1", b"pinctrl-bcm2711", b"pinctrl-bcm2835")  # a Pi 5, a Pi 4, and older ones
GET_CHIP_INFO = 0x8044B401  # from linux/gpio.h
CHIP_INFO = struct.Struct("32s32sI")  # its name, label and number of lines
ALTERNATIVE = re.compile(r"^ *(\d+): a\d .* = (.*)$", re.MULTILINE)  # " 5: a1    pn | lo // GPIO5 = DPI_D1"


def is_pi(root: Path) -> bool:
    try:
        return b"Raspberry Pi" in (root / "proc/device-tree/model").read_bytes()
    except OSError:
        return False


def find_chip(root: Path) -> Path | None:
    """Its number changes with the kernel, but its label does not.

    Raises OSError if it may be a chip that we cannot open.
    """
    failure = None
    # Raspberry Pi OS adds a link called gpiochip4, for old programs.
    for chip in sorted({path.resolve() for path in root.glob("dev/gpiochip*")}):
        try:
            if _label(chip) in LABELS:
                return chip
        except OSError as error:
            failure = error
    if failure:
        raise failure
    return None


def _other_functions(root: Path) -> dict[int, str]:
    """Such as {5: "DPI_D1"}. The kernel would let us claim such a pin, and so cut off a display.

    Raspberry Pi's own `pinctrl` reads the hardware, so it also knows what config.txt has set.
    """
    done = subprocess.run(
        [root / "usr/bin/pinctrl", "get", "0-27"], capture_output=True, text=True, timeout=10
    )
    if done.returncode:
        raise OSError(f"pinctrl: {(done.stdout + done.stderr).strip()}")
    return {int(pin): name for pin, name in ALTERNATIVE.findall(done.stdout)}


def clash(gpio: Gpio, root: Path) -> Message | None:
    taken = _other_functions(root)
    pins = sorted(pin for _, pin in gpio.pins if pin in taken)
    return Message("dice.gpio.taken", {"pins": pins, "function": taken[pins[0]]}) if pins else None


def _label(chip: Path) -> bytes:
    with chip.open("rb", buffering=0) as file:
        label: bytes = CHIP_INFO.unpack(fcntl.ioctl(file, GET_CHIP_INFO, bytes(CHIP_INFO.size)))[1]
    return label.rstrip(b"\0")
