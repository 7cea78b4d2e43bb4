"""Which serial ports to open. A USB device is known by what it is, since its port's name can change."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

PICO = (0x2E8A, 0x0005)  # running MicroPython
LINKS = Path("/dev/serial")  # udev's lasting names


class Port(NamedTuple):
    source: str  # its id in the router and the journal
    path: str
    named: str | None  # the path in the settings, if any; such a port need not answer HELLO


class PortChoice(NamedTuple):
    """A port that a person could choose."""

    path: str  # for the settings file
    name: str
    device: str | None  # None while it is unplugged
    source: str
    automatic: bool  # in use without being named


class PortFinder:
    def __init__(self, named: Sequence[str] | None) -> None:
        self.named = named  # None looks for Picos
        self._devices: dict[str, str] = {}  # the USB device last seen at each named path

    def find(self) -> list[Port]:
        self._devices = {path: name for path, name in self._devices.items() if path in (self.named or ())}
        if self.named is None:
            return [Port(_source(name), port.device, None) for name, port in _usb().items() if _is_pico(port)]
        usb = _usb() if self.named else {}
        return [Port(_source(path), self._follow(path, usb), path) for path in dict.fromkeys(self.named)]

    def choices(self, earlier: Iterable[str], non_readers: Collection[str]) -> tuple[PortChoice, ...]:
        """Each USB device under one name, then the other paths that are named or were `earlier`."""
        usb, choices = _usb(), []
        others = dict.fromkeys([*earlier, *(self.named or ())])
        in_use = {os.path.realpath(port.path): port.named for port in self.find()}
        for name, port in usb.items():
            path = in_use.get(port.device) or _lasting_name(port, usb.values())
            others.pop(path, None)
            automatic = self.named is None and _is_pico(port) and _source(name) not in non_readers
            source = _source(name if self.named is None else path)
            # MicroPython calls itself "Board in FS mode".
            label = (
                "Raspberry Pi Pico"
                if _is_pico(port)
                else port.product or f"USB {port.vid:04x}:{port.pid:04x}"
            )
            choices.append(PortChoice(path, label, port.device, source, automatic))
        for path in others:
            there = os.path.exists(path)  # noqa: PTH110 (Path.exists raises for a closed folder)
            if path in (self.named or ()) or os.path.realpath(path) not in (each.device for each in choices):
                choices.append(
                    PortChoice(path, Path(path).name, path if there else None, _source(path), False)
                )
        return tuple(choices)

    def _follow(self, path: str, usb: dict[str, ListPortInfo]) -> str:
        if (known := self._devices.get(path)) in usb:
            return usb[known].device
        for name, port in usb.items():
            if port.device == os.path.realpath(path):
                if name in self._devices.values():  # another of our readers came back under this name
                    return ""
                self._devices[path] = name
        return path


def _source(name: str) -> str:
    return f"serial {name}"


def _is_pico(port: ListPortInfo) -> bool:
    return (port.vid, port.pid) == PICO


def _usb_ports() -> list[ListPortInfo]:
    try:
        return [port for port in list_ports.comports() if port.vid]
    except (OSError, TypeError, ValueError):  # one was unplugged while pyserial read its description
        return []


def _usb() -> dict[str, ListPortInfo]:
    """The USB ports by serial number, or by socket for cheap adapters, which have none or share one."""
    ports = sorted(_usb_ports(), key=lambda port: port.device)
    counts = Counter(port.serial_number for port in ports)

    def identity(port: ListPortInfo) -> str:
        number = port.serial_number
        return number if number and counts[number] == 1 else f"{port.vid:04x}:{port.pid:04x}@{port.location}"

    return {identity(port): port for port in ports}


def _lasting_name(port: ListPortInfo, plugged: Iterable[ListPortInfo]) -> str:
    """A path that survives a restart. Identical adapters share their by-id name, so they use by-path."""
    alike = sum((each.pid, each.serial_number) == (port.pid, port.serial_number) for each in plugged)
    folders = ("by-id", "by-path") if alike == 1 else ("by-path",)
    links = (str(link) for folder in folders for link in sorted(LINKS.glob(f"{folder}/*")))
    return next((link for link in links if os.path.realpath(link) == port.device), port.device)
