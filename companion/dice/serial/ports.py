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
    source: str  # its id in the tray and the journal
    path: str
    named: str | None  # by its owner, so it need not say that it is a reader


class Offer(NamedTuple):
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

    def offers(self, earlier: Iterable[str], strangers: Collection[str]) -> tuple[Offer, ...]:
        """Each USB device under one name, then the other paths that are named or were `earlier`."""
        usb, offers = _usb(), []
        others = dict.fromkeys([*earlier, *(self.named or ())])
        in_use = {os.path.realpath(port.path): port.named for port in self.find()}
        for name, port in usb.items():
            path = in_use.get(port.device) or _lasting_name(port, usb.values())
            others.pop(path, None)
            automatic = self.named is None and _is_pico(port) and _source(name) not in strangers
            source = _source(name if self.named is None else path)
            # MicroPython calls itself "Board in FS mode".
            label = (
                "Raspberry Pi Pico"
                if _is_pico(port)
                else port.product or f"USB {port.vid:04x}:{port.pid:04x}"
            )
            offers.append(Offer(path, label, port.device, source, automatic))
        for path in others:
            there = os.path.exists(path)  # noqa: PTH110 (Path.exists raises for a closed folder)
            if path in (self.named or ()) or os.path.realpath(path) not in (each.device for each in offers):
                offers.append(Offer(path, Path(path).name, path if there else None, _source(path), False))
        return tuple(offers)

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
    """By serial number. Cheap adapters have none, or all the same one, and are known by their socket."""
    ports = sorted(_usb_ports(), key=lambda port: port.device)
    counts = Counter(port.serial_number for port in ports)

    def identity(port: ListPortInfo) -> str:
        number = port.serial_number
        return number if number and counts[number] == 1 else f"{port.vid:04x}:{port.pid:04x}@{port.location}"

    return {identity(port): port for port in ports}


def _lasting_name(port: ListPortInfo, plugged: Iterable[ListPortInfo]) -> str:
    """Twin adapters share one name under by-id, which may lead to either after a restart."""
    alike = sum((each.pid, each.serial_number) == (port.pid, port.serial_number) for each in plugged)
    folders = ("by-id", "by-path") if alike == 1 else ("by-path",)
    links = (str(link) for folder in folders for link in sorted(LINKS.glob(f"{folder}/*")))
    return next((link for link in links if os.path.realpath(link) == port.device), port.device)
