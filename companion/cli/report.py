"""`companion doctor --report`, for attaching to a bug. Text goes in only if it is known to be harmless."""

import errno
import os
import platform
import re
import sqlite3
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from companion.background.timings import Timed
from companion.core import Message
from companion.settings import Settings
from companion.system.health import read_health, throttled
from companion.system.screens import displays, touchscreens
from companion.system.sysfs import read

HIDDEN = "…"
TIMED: dict[Timed, str] = {"tap": "tap to frame", "commit": "commit", "speech": "start of speech"}
LIBRARIES = ("table-companion", "kivy", "aiohttp", "gpiozero")
# The gaps in findings that only the app or the kernel fills, and the settings that are a fixed choice.
PLAIN_GAPS = {
    "driver",
    "group",
    "package",
    "packages",
    "adapter",
    "connectors",
    "cards",
    "settings",
    "function",
}
PLAIN_SETTINGS = {"lang", "size", "touch", "touch_axes", "hotspot", "adapter", "off"}
# Our own words, and the system's own files. Any other path may hold a person's name or a serial number.
PLAIN_TEXT = re.compile(
    r"auto|none|same|usb2?|pi|(HDMI-A|DSI|DPI|SPI|Virtual)-\d|/dev/(dri/|input/|snd/)?\w+|/(sys|usr/share/fonts)/[\w/.:-]+"
    r"|/var/lib/table-companion(/settings.toml|/journal.sqlite)?|/boot/firmware/table-companion.toml"
)
SYSTEM_ERRORS = [os.strerror(number) for number in errno.errorcode]


def describe(root: Path, data: Path, settings: Settings) -> Iterator[str]:
    from companion.system.network import find_networks

    system = re.search(r'^PRETTY_NAME="?([^"\n]*)', read(root / "etc/os-release"), re.MULTILINE)
    yield f"Model: {read(root / 'proc/device-tree/model') or 'not a Pi'}"
    yield f"System: {system[1] if system else platform.system()}, {platform.release()}, {platform.machine()}"
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    yield f"Software: {libraries}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    yield from (f"Display: {each.name}, {each.size}, card {each.card}" for each in displays(root))
    touch = {
        each.device.name: "multi-touch" if each.multi_touch else "single-touch" for each in touchscreens(root)
    }
    for event in sorted(root.glob("sys/class/input/event*")):
        # Not its name: a Bluetooth mouse may be named after its owner.
        ids = ":".join(read(event / "device/id" / part) for part in ("bustype", "vendor", "product"))
        axes = read(event / "device/capabilities/abs")
        yield f"Input: {event.name}, id {ids}, axes {axes}, {touch.get(event.name, 'no touchscreen')}"
    yield from (f"Network: {each.kind}, default route {each.metric is not None}" for each in find_networks())
    yield from _times(root, data)
    for key, value in _plain("", to_builtins(settings), PLAIN_SETTINGS).items():
        yield f"Setting: {key} = {value}"


def _times(root: Path, data: Path) -> Iterator[str]:
    health = read_health(data)
    for kind, name in TIMED.items():
        if seen := sorted(health.milliseconds.get(kind, ())):
            median, p95 = seen[len(seen) // 2], seen[len(seen) * 95 // 100]
            yield f"Time: {name}, median {median} ms, p95 {p95} ms, worst {seen[-1]} ms, of {len(seen)}"
        else:
            yield f"Time: {name}, none seen yet"
    if (now := throttled(root)) is not None:
        yield f"Throttled: {now:#x} now, {health.throttled:#x} in the last play"


def without_secrets(message: Message) -> Message | str:
    """A message that may quote a key, a password or a name is cut down to its place in the catalogue."""
    plain = Message(message.key, _plain("", message.values, PLAIN_GAPS))
    return plain if plain == message or message.key.startswith("doctor.") else f"[{message.key}]"


def _plain(name: str, value: Any, allowed: set[str]) -> Any:
    if isinstance(value, Message):
        return without_secrets(value)
    if isinstance(value, dict):
        return {key: _plain(key, each, allowed) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return type(value)(_plain(name, each, allowed) for each in value)
    known = name in allowed or value in SYSTEM_ERRORS or PLAIN_TEXT.fullmatch(str(value))
    return value if known or value is None or isinstance(value, int) else HIDDEN
