"""Keeps the timings of real play, and whether the Pi lacked power or cooling, for `companion doctor`."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from companion import files
from companion.background.supervisor import Supervised
from companion.background.timings import KEPT, Timed, Timings
from companion.core import Refusal
from companion.system.checks import Finding, bad, good

FILE = "health.json"
SAVE_SECONDS = 60.0
# Of `vcgencmd get_throttled`: each fault's bit for now, and the one for at any time since the boot.
UNDER_VOLTAGE, THROTTLED = 0x10001, 0xE000E


class Health(msgspec.Struct, frozen=True):
    milliseconds: dict[Timed, list[int]] = {}
    throttled: int = 0  # in the last boot that saw any play, since the Pi forgets it at power-off


def read_health(folder: Path) -> Health:
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=Health)
    except (OSError, msgspec.DecodeError):
        return Health()


def throttled(root: Path) -> int | None:
    """None off a Pi."""
    command = [str(root / "usr/bin/vcgencmd"), "get_throttled"]
    with suppress(OSError, subprocess.SubprocessError, ValueError):
        return int(subprocess.check_output(command, text=True, timeout=5).partition("=")[2], 16)
    return None


def power(root: Path, folder: Path) -> Iterator[Finding]:
    if (now := throttled(root)) is not None:
        flags = now | read_health(folder).throttled
        if flags & UNDER_VOLTAGE:  # which slows it down too
            yield bad("under_voltage")
        else:
            yield bad("throttled") if flags & THROTTLED else good("powered")


class HealthKeeper(Supervised):
    """It writes only after play, so an idle table does not wear its SD card."""

    def __init__(self, timings: Timings, folder: Path, root: Path | None) -> None:
        super().__init__("machine", self._run)
        self._timings, self._folder, self._root = timings, folder, root

    def _run(self) -> None:
        earlier, saved = read_health(self._folder).milliseconds, Timings().milliseconds()
        while True:
            self.sleep(SAVE_SECONDS)
            if (seen := self._timings.milliseconds()) != saved:
                saved = seen
                both = {kind: (earlier.get(kind, []) + seen[kind])[-KEPT:] for kind in seen}
                health = Health(both, (throttled(self._root) or 0) if self._root else 0)
                with suppress(Refusal):  # a full disk is said by what matters more
                    files.write_bytes(self._folder / FILE, msgspec.json.encode(health))
            if self.stopping:
                return
