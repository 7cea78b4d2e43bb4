"""What runs beside the screen: the phone server, the dice readers, the camera and the machine."""

from typing import Protocol

from companion.analysis.service import Analyses
from companion.camera.service import Camera
from companion.core import Message
from companion.dice.pixels import PixelsDie
from companion.dice.router import RollRouter
from companion.dice.wired import WiredReaders
from companion.playtest.inbox import Inbox
from companion.system.machine import Machine
from companion.system.sticks import Sticks


class Services(Protocol):
    """`cli` makes them, since they also run with no kiosk. None of their methods waits."""

    machine: Machine
    router: RollRouter
    wired: WiredReaders
    pixels: PixelsDie
    camera: Camera
    inbox: Inbox
    sticks: Sticks
    analyses: Analyses

    @property
    def join_url(self) -> str | None: ...

    @property
    def reader_states(self) -> tuple[Message, ...]: ...

    @property
    def reader_notice(self) -> Message | None: ...

    def start(self) -> None: ...

    def take_fault(self) -> Message | None:
        """The next failure of a background task that has not been shown."""
