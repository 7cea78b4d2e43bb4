"""Tells the table when its phones lose the network, or must scan a new code."""

from companion.core import Message
from companion.kiosk.pages.join import JoinPage
from companion.kiosk.screen import Host


class AddressFollower:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._address: str | None = None
        self._stranded = frozenset[str]()

    def turn_pages(self) -> None:
        host, addresses = self._host, self._host.services.machine.addresses
        had, self._address = self._address, addresses.current
        known, self._stranded = self._stranded, addresses.stranded
        if not host.snapshot.play or host.snapshot.play.over:
            return
        if had and not self._address and host.snapshot.seating.phones:
            host.say(Message("address.lost"), warning=True)
        if self._stranded <= known:
            return
        host.device.panel.wake()
        host.notices.dismiss()  # it would cover the code
        if not isinstance(host.pages.top, JoinPage):
            host.open(JoinPage(host, until_all_are_back=True))
