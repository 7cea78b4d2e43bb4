"""What the kiosk needs of the machine, as `cli` hands it in. Nothing here waits."""

from typing import Protocol

from companion.core import Message
from companion.settings import HotspotMode


class Wifi(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def password(self) -> str: ...

    @property
    def code(self) -> str: ...


class Hotspot(Protocol):
    mode: HotspotMode
    fault: Message | None

    @property
    def wifi(self) -> Wifi | None:
        """While it is on."""


class Machine(Protocol):
    can_shut_down: bool
    backlit: bool  # the last `light` reached a backlight
    power_fault: Message | None

    @property
    def hotspot(self) -> Hotspot | None: ...

    def frame(self) -> None:
        """The screen still responds."""

    def light(self, percent: int) -> None: ...

    def shut_down(self) -> None: ...
