"""The readers on wires: those on serial ports, and the pad on the Pi's own pins."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from companion.dice.tray import Tray
from companion.dice.worker import Worker
from companion.settings import Gpio, Serial

if TYPE_CHECKING:
    from companion.dice.ports import Offer
    from companion.dice.switchboard import Switchboard

LOOK_SECONDS = 1.0  # for what has been plugged in


class Wired(Worker):
    """pyserial and gpiozero load on its own thread, so that the first frame does not wait for them."""

    def __init__(self, tray: Tray, serial: Serial, gpio: Gpio) -> None:
        super().__init__("wired")
        self.serial = serial
        self.gpio = gpio
        self.offers: tuple[Offer, ...] = ()  # kept fresh during a search
        self._tray = tray
        self._searching = False
        self._ever_named: dict[str, None] = {}  # still offered, so that a wrong tap can be put right

    def search(self, searching: bool) -> None:
        self._searching = searching
        self._wake()

    def choose_serial(self, serial: Serial) -> None:
        self.serial = serial
        self._wake()

    def choose_gpio(self, gpio: Gpio) -> None:
        self.gpio = gpio
        self._wake()

    def _run(self) -> None:
        from companion.dice.switchboard import Switchboard

        with closing(Switchboard(self._tray)) as switchboard, ExitStack() as pad:
            pins: list[tuple[str, int]] = []
            while not self._stopping:
                self._connect(switchboard)
                if (gpio := self.gpio).pins != pins:
                    from companion.dice.gpio import wired_pad

                    pad.close()
                    if pins := gpio.pins:
                        pad.enter_context(wired_pad(self._tray, gpio))
                self._sleep(LOOK_SECONDS if self._searching or self.serial != "none" else None)

    def _connect(self, switchboard: "Switchboard") -> None:
        serial = self.serial
        named = None if serial == "auto" else () if serial == "none" else serial
        self._ever_named |= dict.fromkeys(named or ())
        switchboard.connect(named)
        if self._searching:
            before, self.offers = (
                self.offers,
                switchboard.finder.offers(self._ever_named, switchboard.strangers),
            )
            if self.offers != before:
                self._tray.touch()
