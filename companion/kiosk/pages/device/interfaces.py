"""What the kiosk needs of the machine, as `cli` hands it in. Nothing here waits."""

from collections.abc import Sequence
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


class Network(Protocol):
    @property
    def address(self) -> str: ...

    @property
    def kind(self) -> str: ...


class Addresses(Protocol):
    current: str | None
    stranded: frozenset[str]  # the tokens of seated phones that must scan again
    has_phone: bool

    @property
    def networks(self) -> Sequence[Network]: ...

    def choose(self, address: str) -> None: ...


class Machine(Protocol):
    boot_keys: frozenset[str]  # the settings that the SD card's boot partition overrides
    can_shut_down: bool
    backlit: bool  # the last `light` reached a backlight
    power_fault: Message | None

    @property
    def hotspot(self) -> Hotspot | None: ...

    @property
    def addresses(self) -> Addresses: ...

    def frame(self) -> None:
        """The screen still responds."""

    def light(self, percent: int) -> None: ...

    def shut_down(self) -> None: ...
