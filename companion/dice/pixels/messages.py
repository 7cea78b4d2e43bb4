"""What a Pixels die says, in both generations of its firmware. Numbers are little-endian."""

import struct
from collections.abc import Mapping
from typing import NamedTuple


class Service(NamedTuple):
    uuid: str
    notify: str
    write: str


_OLD, _NEW = "6e40000{}-b5a3-f393-e0a9-e50e24dcca9e", "a6b9000{}-7a5a-43f2-a962-350c8edc9b5b"
SERVICES = (Service(*map(_NEW.format, (1, 2, 3))), Service(*map(_OLD.format, (1, 1, 2))))
COMPANIES = (0x0D39, 0xFFFF)
INFORMATION = "0000180a-0000-1000-8000-00805f9b34fb"

WHO_ARE_YOU, I_AM_A_DIE, ROLL_STATE, ASK_BATTERY, BATTERY = 1, 2, 3, 33, 34
LANDED, HANDLED, ROLLING = 1, 2, 3
D12 = 6


class Advert(NamedTuple):
    """A die within reach. Only its id is sure to be in what it broadcasts."""

    id: str
    name: str
    d12: bool | None = None
    face: int | None = None
    moving: bool = False
    battery: int | None = None


class Identity(NamedTuple):
    id: str
    d12: bool
    battery: int


def read_advert(
    name: str | None, manufacturer_data: Mapping[int, bytes], service_data: Mapping[str, bytes]
) -> Advert | None:
    """None for anything but a die: other devices use the old firmware's service too."""
    if len(information := service_data.get(INFORMATION, b"")) != 8:
        return None
    advert = Advert(_id(information), name or "Pixels")
    data = next((manufacturer_data[company] for company in COMPANIES if company in manufacturer_data), b"")
    if len(data) < 5:
        return advert
    leds, design, state, face, battery = data[:5]
    return advert._replace(
        d12=_is_d12(design >> 4, leds),
        face=face + 1,
        moving=state in (HANDLED, ROLLING),
        battery=battery & 0x7F,
    )


def read_identity(message: bytes) -> Identity | None:
    if message[:1] != bytes([I_AM_A_DIE]):
        return None
    if len(message) == 22:
        return Identity(_id(message[8:]), _is_d12(message[3], message[1]), message[20])
    chunks, rest = [], message[1:]
    while rest and 0 < rest[0] <= len(rest):  # each chunk starts with its size, which newer firmware may grow
        chunks.append(rest[1 : rest[0]])
        rest = rest[rest[0] :]
    if len(chunks) < 6 or len(chunks[1]) < 7 or not chunks[5]:
        return None
    die, status = chunks[1], chunks[5]
    return Identity(_id(die), _is_d12(die[5], die[6]), status[0])


def read_battery(message: bytes) -> int | None:
    return message[1] if len(message) >= 3 and message[0] == BATTERY else None


class Throws:
    """Picks the throws out of one connection's notifications."""

    def __init__(self) -> None:
        self._rolling = False

    def feed(self, message: bytes) -> int | None:
        """Returns the face if the die has just landed from a roll, and not if it was set down or slid."""
        if len(message) < 3 or message[0] != ROLL_STATE:
            return None
        state, index = message[1:3]
        was_rolling, self._rolling = self._rolling, state == ROLLING
        return index + 1 if was_rolling and state == LANDED and index < 12 else None


def _id(data: bytes) -> str:
    return f"{struct.unpack_from('<I', data)[0]:08X}"


def _is_d12(kind: int, leds: int) -> bool:
    return kind == D12 if kind else leds == 12  # old dice do not say their type
