"""The Pi's own Wi-Fi network, for tables with no router. scripts/install gives NetworkManager its profile."""

import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from companion.core import Message, Refusal
from companion.settings import HotspotMode
from companion.system.appliance import systemctl

ADDRESS = "10.42.12.1"  # as in packaging/hotspot.nmconnection
UNIT = "kiosk-hotspot.service"
SECRET = "etc/table-companion/hotspot"
PATIENCE_SECONDS = 45  # for a router to answer, and between tries


class Wifi(NamedTuple):
    name: str
    password: str

    @property
    def code(self) -> str:
        """The text of the QR code that joins it."""
        name, password = (re.sub(r'([\\;,":])', r"\\\1", text) for text in self)
        return f"WIFI:T:WPA;S:{name};P:{password};;"


def read_wifi(root: Path) -> Wifi:
    try:
        name, password = (root / SECRET).read_text("utf-8").splitlines()[:2]
    except (OSError, ValueError):
        raise Refusal("hotspot.not_set_up") from None
    return Wifi(name.strip(), password.strip())


class Hotspot:
    """Once on, it stays on until the mode changes: the radio cannot look for a router meanwhile."""

    def __init__(self, root: Path, mode: HotspotMode, clock: Callable[[], float] = time.monotonic) -> None:
        self.mode = mode
        self.wifi: Wifi | None = None  # while it is on
        self.fault: Message | None = None
        self._root = root
        self._clock = clock
        self._followed = mode
        self._leaving = mode == "off"
        self._connected_at = clock()
        self._tried_at = float("-inf")
        self._switching: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return bool(self._switching and self._switching.is_alive())

    def follow(self, address: str | None) -> None:
        """Call it every few seconds with the machine's address. It does not wait for NetworkManager."""
        if self.busy:
            return
        now, mode, on = self._clock(), self.mode, address == ADDRESS
        if mode != self._followed:
            self._followed, self._leaving = mode, mode != "on"  # "auto" gives the router another chance
            self._connected_at, self._tried_at, self.fault = now, float("-inf"), None
        if address:
            self._connected_at = now
        self._leaving = mode == "off" or (self._leaving and on)
        alone = now - self._connected_at >= PATIENCE_SECONDS
        wanted = not self._leaving and (on or alone or mode == "on")
        try:
            self.wifi = (self.wifi or read_wifi(self._root)) if on else None
            if wanted == on:
                self.fault = None
            elif now - self._tried_at >= PATIENCE_SECONDS:
                self._switch(wanted)
        except Refusal as refusal:
            self.fault = refusal.message

    def _switch(self, on: bool) -> None:
        def switch() -> None:
            try:
                # Not "start", which does nothing if the network fell while the unit stayed active.
                systemctl(self._root, "restart" if on else "stop", UNIT)
            except Refusal as refusal:
                self.fault = Message("hotspot.failed", {"fault": refusal.message})

        if on:
            read_wifi(self._root)  # refuses if no password is set up, since nobody could join
        self._tried_at = self._clock()
        self._switching = threading.Thread(target=switch, name="hotspot", daemon=True)
        self._switching.start()
