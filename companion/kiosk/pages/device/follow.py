"""Tells the table when its phones lose the network, or must scan a new code."""

from companion.core import Message
from companion.kiosk.pages.join import JoinPage
from companion.kiosk.screen import Host


class AddressFollower:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._address: str | None = None
        self._stranded = frozenset[str]()

    def turn_pages(self) -> bool:
        """Returns whether it opened the new code."""
        host, addresses = self._host, self._host.services.machine.addresses
        had, self._address = self._address, addresses.current
        known, self._stranded = self._stranded, addresses.stranded
        if not host.snapshot.play or host.snapshot.play.over:
            return False
        if had and not self._address and host.snapshot.seating.phones:
            host.say(Message("address.lost"), warning=True)
        if self._stranded <= known:
            return False
        host.panel.wake()
        host.toast = None  # it would cover the code
        if not any(isinstance(page, JoinPage) for page in host.pages[-1:]):
            host.open(JoinPage(host, until_all_are_back=True))
        return True
