"""The dice pad wired straight to the Pi. hardware/README.md has the wiring."""

import os
import select
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from gpiozero import LED, Buzzer, Device, GPIODevice, InputDevice

from companion.background.supervisor import Supervised
from companion.background.wakeup import WakeupPipe
from companion.core import Message
from companion.dice import header
from companion.dice.keys import SCAN_SECONDS, Keys
from companion.dice.router import Reading, RollRouter, cause_of
from companion.settings import Gpio

SOURCE = "gpio"
ROOT = Path("/")
QUICK_LOOK_SECONDS = 0.015  # well within the shortest press
SLOW_LOOK_SECONDS = 0.25  # enough for Undo, which is held, and for a stuck key
BUTTONS: tuple[Reading, ...] = ("roll", "undo")

# Not a Button: while any pin is watched for edges, a thread of lgpio's wakes 2,000 times a second.
_switch = partial(InputDevice, pull_up=True)
DEVICES = {
    "rows": GPIODevice,
    "columns": _switch,
    "roll": _switch,
    "undo": _switch,
    "light": LED,
    "buzzer": Buzzer,
}


class Pad:
    """Looks now and then for a key that is down, and scans only while one is.

    Open switches are the same as no pad at all. So until a key has been pressed, it looks quickly only
    while a roll is due or readers are on trial.
    """

    def __init__(self, router: RollRouter, devices: dict[str, list[Any]], fault: Message | None) -> None:
        self._router = router
        self._devices = devices
        self._fault = fault
        self._keys = Keys()
        self._ever_pressed = False

    def serve(self, stop: WakeupPipe) -> None:
        with self._router.table.wakeup() as changed:
            while True:
                changed.clear()
                self._step()
                if self._keys.at_rest:
                    ready = self._rest(stop, changed)
                else:
                    pause = SLOW_LOOK_SECONDS if self._keys.stuck else SCAN_SECONDS
                    ready = select.select([stop], [], [], pause)[0]
                if stop in ready:
                    return

    def _rest(self, *pipes: WakeupPipe) -> list[WakeupPipe]:
        """Until a key is down or a pipe rings. Returns the pipes that rang."""
        switches = [*self._devices["columns"], *self._devices["roll"], *self._devices["undo"]]
        expected = self._ever_pressed or self._router.roll_due or self._router.trying
        pause = (QUICK_LOOK_SECONDS if expected else SLOW_LOOK_SECONDS) if switches else None
        while not (ready := select.select(pipes, [], [], pause)[0]):
            if any(switch.is_active for switch in switches):
                self._ever_pressed = True
                break
        return ready

    def _step(self) -> None:
        router = self._router
        if key := self._keys.feed(self._scan()):
            seen = router.table.snapshot
            if key == "undo":
                taken = router.undo(SOURCE, seen)
            else:
                taken = bool(router.roll(SOURCE, None if key == "roll" else key, seen))
            for buzzer in self._devices["buzzer"]:
                buzzer.beep(0.07 if taken else 0.05, 0.05, n=1 if taken else 3)
        for light in self._devices["light"]:
            light.value = router.roll_due
        if stuck := self._keys.stuck:
            names = [key if isinstance(key, int) else Message(f"dice.reading.{key}") for key in stuck]
            router.report(
                SOURCE, Message("dice.gpio.stuck"), Message("dice.gpio.stuck_advice", {"keys": names})
            )
        elif self._fault:
            router.report(SOURCE, Message("dice.gpio.failed"), self._fault)
        else:
            router.report(SOURCE, Message("dice.gpio.ready"), detail=Message("dice.gpio.detail"))

    def _scan(self) -> list[Reading]:
        rows, columns = self._devices["rows"], self._devices["columns"]
        down = [name for name in BUTTONS for button in self._devices[str(name)] if button.is_active]
        # Between scans every row is low, so any key pulls its column low. A row is never driven high:
        # two keys in a column would short it to another.
        if any(column.is_active for column in columns):
            for row in rows:
                row.pin.function = "input"
            for index, row in enumerate(rows):
                row.pin.output_with_state(False)
                time.sleep(0.0001)  # for the pull-ups to recover from the row before
                down += [3 * index + across + 1 for across, column in enumerate(columns) if column.is_active]
                row.pin.function = "input"
            for row in rows:
                row.pin.output_with_state(False)
        return down


def _pin_factory(stack: ExitStack) -> Any:
    """None if this is no Pi. Left to itself, gpiozero would open chip 0 or 4, whatever that is."""
    if Device.pin_factory or "GPIOZERO_PIN_FACTORY" in os.environ:
        Device.ensure_pin_factory()
        return Device.pin_factory
    if not header.is_pi(ROOT):
        return None
    if not (chip := header.find_chip(ROOT)):
        raise OSError("no pinctrl chip in /dev")
    from gpiozero.pins.lgpio import LGPIOFactory

    return stack.enter_context(closing(LGPIOFactory(int(chip.name.removeprefix("gpiochip")))))


def _open(gpio: Gpio, stack: ExitStack, factory: Any) -> tuple[dict[str, list[Any]], Message | None]:
    """Returns the devices whose pins could be opened, and the fault if any could not."""
    devices: dict[str, list[Any]] = {role: [] for role in DEVICES}
    fault = None
    for role, pin in gpio.pins:
        try:
            device = stack.enter_context(DEVICES[role](pin, pin_factory=factory))
            if role == "rows":
                device.pin.output_with_state(False)
            devices[role].append(device)
        except Exception as error:  # each pin library has its own errors
            fault = Message("dice.gpio.failed_advice", {"pin": pin, "cause": cause_of(error)})
    if (len(devices["rows"]), len(devices["columns"])) != (4, 3):  # a partial matrix would give wrong faces
        devices["rows"], devices["columns"] = [], []
    return devices, fault


def _run(router: RollRouter, gpio: Gpio, stop: WakeupPipe) -> None:
    factory = None
    try:
        with ExitStack() as stack:
            # Then it takes none, since a display may signal on its other pins, as if keys were pressed.
            if header.is_pi(ROOT) and (clash := header.clash(gpio, ROOT)):
                router.report(SOURCE, Message("dice.gpio.unopened"), clash)
            elif factory := _pin_factory(stack):
                Pad(router, *_open(gpio, stack, factory)).serve(stop)
    except Exception as error:
        cause = {"cause": cause_of(error)}
        if factory:
            router.report(SOURCE, Message("dice.gpio.failed"), Message("dice.gpio.stopped_advice", cause))
            raise
        # Said once and not tried again, since this table may have no pad.
        router.report(SOURCE, Message("dice.gpio.unopened"), Message("dice.gpio.unopened_advice", cause))
        router.notice = Message("dice.gpio.no_pins")


@contextmanager
def wired_pad(router: RollRouter, gpio: Gpio) -> Iterator[None]:
    try:
        with closing(WakeupPipe()) as stop, Supervised("gpio", lambda: _run(router, gpio, stop), stop.notify):
            yield
    finally:
        router.report(SOURCE, None)
