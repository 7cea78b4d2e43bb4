"""The machine as the kiosk sees it. Nothing that the kiosk calls blocks: results appear in attributes."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from companion.background.supervisor import report
from companion.core import Message, Refusal
from companion.settings import HotspotMode
from companion.system.addresses import Addresses
from companion.system.appliance import systemctl
from companion.system.backlight import set_backlight
from companion.system.boot import boot_keys
from companion.system.hotspot import Hotspot
from companion.system.watchdog import Watchdog
from companion.table.table import Table


class Machine:
    """With no `root` this is an ordinary computer, whose backlight, network and power are left alone."""

    def __init__(self, root: Path | None, hotspot: HotspotMode, watchdog: Watchdog) -> None:
        self.hotspot = Hotspot(root, hotspot) if root else None
        self.addresses = Addresses()
        self.watchdog = watchdog
        self.can_shut_down = root is not None
        self.backlit = False
        self.boot_keys = boot_keys(root) if root else frozenset()
        self.power_fault: Message | None = None
        self._root = root
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="machine")

    def close(self) -> None:
        self._worker.shutdown()

    def frame(self) -> None:
        self.watchdog.frame()

    def follow_networks(self, table: Table, host: str | None) -> None:
        """Call it every few seconds. `host` is the one address that phones are served on, if only one."""
        from companion.system.network import Network, best_address, find_networks

        networks = find_networks()
        served = [each for each in networks if host in (None, each.address)]
        self.addresses.follow(
            [Network(host, "wired")] if host and not best_address(served) else served, table
        )
        if self.hotspot:
            self.hotspot.follow(best_address(networks))

    def light(self, percent: int) -> None:
        if self._root:
            self._worker.submit(self._light, self._root, percent).add_done_callback(_report)

    def shut_down(self) -> None:
        """systemd then stops the app as it would at any other time."""
        self.power_fault = None
        if self._root:
            self._worker.submit(self._shut_down, self._root).add_done_callback(_report)

    def _light(self, root: Path, percent: int) -> None:
        self.backlit = set_backlight(root, percent)

    def _shut_down(self, root: Path) -> None:
        try:
            systemctl(root, "poweroff")
        except Refusal as refusal:
            self.power_fault = refusal.message


def _report(done: Future[None]) -> None:
    """Nobody waits for these futures, so an exception would go unseen."""
    if error := done.exception():
        report("machine", error)
