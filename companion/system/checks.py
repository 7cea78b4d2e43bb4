"""Checks of the machine itself. They change nothing, and read under a `root` that tests can fake."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from companion.core import Message, Refusal
from companion.core.registry import title
from companion.system.appliance import systemctl
from companion.system.backlight import find_backlight
from companion.system.hotspot import read_wifi
from companion.system.screens import choose_display, displays, touchscreens
from companion.system.sysfs import read
from companion.table.stored.archive import read_game

LEAST_MEGABYTES = 50
LISTENING = "0A"  # the kernel's TCP_LISTEN


class Finding(NamedTuple):
    verdict: Literal["good", "unused", "bad"]
    message: Message  # a bad one names its fix


def good(key: str, **values: object) -> Finding:
    return Finding("good", Message(f"doctor.{key}", values))


def unused(key: str, **values: object) -> Finding:
    return Finding("unused", Message(f"doctor.{key}", values))


def bad(key: str, **values: object) -> Finding:
    return Finding("bad", Message(f"doctor.{key}", values))


def access(device: Path, group: str) -> Finding:
    if os.access(device, os.R_OK | os.W_OK):
        return good("usable", path=str(device))
    return bad("denied", path=str(device), group=group)


def console(root: Path, wanted: str) -> Iterator[Finding]:
    """Checks the devices that the kiosk needs to run without a desktop."""
    if chosen := choose_display(root, wanted):
        connected = [each.name for each in displays(root)]
        if wanted.lower() in ("auto", chosen.name.lower()):
            yield good("display", connector=chosen.name, connectors=connected)
        else:
            yield bad("no_display", wanted=wanted, connectors=connected)
    for pattern, group in (("card*", "video"), ("renderD*", "render")):
        yield from (access(device, group) for device in sorted(root.glob(f"dev/dri/{pattern}")))
    yield from [access(each.device, "input") for each in touchscreens(root)] or [bad("no_touch")]
    backlight = find_backlight(root)
    yield access(backlight, "video") if backlight else unused("no_backlight")


def storage(data: Path) -> Iterator[Finding]:
    folder = next(path for path in (data.absolute(), *data.absolute().parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b".")
            os.fsync(file.fileno())
    except OSError as error:
        yield bad("unwritable", path=str(data), cause=error.strerror)
        return
    free = shutil.disk_usage(folder).free // 2**20
    yield (good("room", path=str(data), free=free) if free >= LEAST_MEGABYTES else bad("full", free=free))
    try:
        yield good("game", game=title(read_game(data).setup.game))
    except Refusal as refusal:
        yield unused("no_game") if refusal.message.key == "storage.empty" else Finding("bad", refusal.message)


def listeners(root: Path, port: int) -> set[int]:
    """The users who listen on this port."""
    rows = [line.split() for kind in ("tcp", "tcp6") for line in read(root / "proc/net" / kind).splitlines()]
    return {int(row[7]) for row in rows if row[1].endswith(f":{port:04X}") and row[3] == LISTENING}


def hotspot(root: Path) -> Finding:
    wifi = read_wifi(root)
    if not any(root.glob("sys/class/net/*/wireless")):
        return bad("no_wifi")
    return bad("wifi_blocked") if _blocked(root, "wlan") else good("hotspot", name=wifi.name)


def bluetooth(root: Path, adapter: str) -> Finding:
    if not (root / "sys/class/bluetooth" / adapter).exists():
        return bad("no_bluetooth", adapter=adapter)
    return bad("bluetooth_blocked") if _blocked(root, "bluetooth") else good("bluetooth", adapter=adapter)


def service(root: Path) -> Iterator[Finding]:
    for question in ("enabled", "active"):
        try:
            systemctl(root, f"is-{question}", "kiosk.service")
        except Refusal:
            yield bad(f"not_{question}")
        else:
            yield good(question)


def _blocked(root: Path, kind: str) -> bool:
    switches = (switch for switch in root.glob("sys/class/rfkill/*") if read(switch / "type") == kind)
    return any("1" in (read(switch / "soft"), read(switch / "hard")) for switch in switches)
