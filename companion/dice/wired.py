"""The readers on wires: those on serial ports, and the pad on the Pi's own pins."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from companion.background.supervisor import Supervised
from companion.dice.router import RollRouter
from companion.settings import Gpio, Serial

if TYPE_CHECKING:
    from companion.dice.serial.manager import SerialManager
    from companion.dice.serial.ports import PortChoice

LOOK_SECONDS = 1.0  # for what has been plugged in


class GpioPad(Supervised):
    """Keeps the pad on the pins that the settings give it."""

    def __init__(self, router: RollRouter, gpio: Gpio) -> None:
        super().__init__("gpio", self._run)
        self.gpio = gpio
        self._router = router

    def _run(self) -> None:
        with ExitStack() as pad:
            pins: list[tuple[str, int]] = []
            while not self.stopping:
                if (gpio := self.gpio).pins != pins:
                    from companion.dice.gpio import wired_pad

                    pad.close()
                    if pins := gpio.pins:
                        pad.enter_context(wired_pad(self._router, gpio))
                self.sleep()


class WiredReaders(Supervised):
    """pyserial and gpiozero each load on a thread, so that the first frame does not wait for them."""

    def __init__(self, router: RollRouter, serial: Serial, gpio: Gpio) -> None:
        super().__init__("serial", self._run)
        self.serial = serial
        self.choices: tuple[PortChoice, ...] = ()  # updated only during a search
        self._router = router
        self._pins = GpioPad(router, gpio)
        self._searching = False
        self._ever_named: dict[str, None] = {}  # these ports stay listed, so that a wrong tap can be undone

    def start(self) -> None:
        super().start()
        self._pins.start()

    def stop(self) -> None:
        self._pins.stop()
        super().stop()

    @property
    def gpio(self) -> Gpio:
        return self._pins.gpio

    def search(self, searching: bool) -> None:
        self._searching = searching
        self.wake()

    def choose_serial(self, serial: Serial) -> None:
        self.serial = serial
        self.wake()

    def choose_gpio(self, gpio: Gpio) -> None:
        self._pins.gpio = gpio
        self._pins.wake()

    def _run(self) -> None:
        from companion.dice.serial.manager import SerialManager

        with closing(SerialManager(self._router)) as manager:
            while not self.stopping:
                self._connect(manager)
                self.sleep(LOOK_SECONDS if self._searching or self.serial != "none" else None)

    def _connect(self, manager: "SerialManager") -> None:
        serial = self.serial
        named = None if serial == "auto" else () if serial == "none" else serial
        self._ever_named |= dict.fromkeys(named or ())
        manager.connect(named)
        if self._searching:
            before, self.choices = (
                self.choices,
                manager.finder.choices(self._ever_named, manager.non_readers),
            )
            if self.choices != before:
                self._router.mark_changed()
