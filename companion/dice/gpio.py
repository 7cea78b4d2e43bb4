"""The dice pad wired straight to the Pi. hardware/README.md has the wiring."""

import select
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

from gpiozero import LED, BadPinFactory, Buzzer, DigitalInputDevice, GPIODevice

from companion.core import Message
from companion.dice.keys import SCAN_SECONDS, Keys
from companion.dice.router import Reading, RollRouter, cause_of
from companion.settings import Gpio
from companion.table.supervisor import Supervised
from companion.table.wakeup import WakeupPipe

SOURCE = "gpio"
STUCK_SCAN_SECONDS = 0.25
BUTTONS: tuple[Reading, ...] = ("roll", "undo")

_switch = partial(DigitalInputDevice, pull_up=True)
DEVICES = {
    "rows": GPIODevice,
    "columns": _switch,
    "roll": _switch,
    "undo": _switch,
    "light": LED,
    "buzzer": Buzzer,
}


class Pad:
    """Sleeps until a pin changes, and scans only while a key is down."""

    def __init__(self, router: RollRouter, parts: dict[str, list[Any]], fault: Message | None) -> None:
        self._router = router
        self._parts = parts
        self._fault = fault
        self._keys = Keys()

    def serve(self, edge: WakeupPipe, stop: WakeupPipe) -> None:
        with self._router.table.wakeup() as changed:
            while True:
                changed.clear()
                edge.clear()
                self._step()
                if self._keys.at_rest:
                    ready = select.select([stop, edge, changed], [], [])[0]
                else:
                    pause = STUCK_SCAN_SECONDS if self._keys.stuck else SCAN_SECONDS
                    ready = select.select([stop], [], [], pause)[0]
                if stop in ready:
                    return

    def _step(self) -> None:
        router = self._router
        if key := self._keys.feed(self._scan()):
            seen = router.table.snapshot
            if key == "undo":
                taken = router.undo(SOURCE, seen)
            else:
                taken = bool(router.roll(SOURCE, None if key == "roll" else key, seen))
            for buzzer in self._parts["buzzer"]:
                buzzer.beep(0.07 if taken else 0.05, 0.05, n=1 if taken else 3)
        for light in self._parts["light"]:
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
        rows, columns = self._parts["rows"], self._parts["columns"]
        down = [name for name in BUTTONS for button in self._parts[str(name)] if button.is_active]
        # Between scans every row is low, so any key makes an edge. A row is never driven high:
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


def _open(gpio: Gpio, stack: ExitStack, edge: WakeupPipe) -> tuple[dict[str, list[Any]], Message | None]:
    """Returns the parts whose pins could be opened, and the fault if any could not."""
    parts: dict[str, list[Any]] = {part: [] for part in DEVICES}
    fault = None
    for part, pin in gpio.pins:
        try:
            device = stack.enter_context(DEVICES[part](pin))
            if part == "rows":
                device.pin.output_with_state(False)
            elif DEVICES[part] is _switch:
                # Only wake our thread: an exception on gpiozero's would end all its callbacks.
                device.when_activated = edge.notify
            parts[part].append(device)
        except BadPinFactory:
            raise
        except Exception as error:  # each pin library has its own errors
            fault = Message("dice.gpio.failed_advice", {"pin": pin, "cause": cause_of(error)})
    if (len(parts["rows"]), len(parts["columns"])) != (4, 3):  # a partial matrix would give wrong faces
        parts["rows"], parts["columns"] = [], []
    return parts, fault


def _run(router: RollRouter, gpio: Gpio, stop: WakeupPipe) -> None:
    try:
        with closing(WakeupPipe()) as edge, ExitStack() as stack:
            with warnings.catch_warnings(action="ignore"):  # one for each pin library that is absent
                pad = Pad(router, *_open(gpio, stack, edge))
            pad.serve(edge, stop)
    except BadPinFactory:
        pass  # not a Pi
    except Exception as error:
        advice = Message("dice.gpio.stopped_advice", {"cause": cause_of(error)})
        router.report(SOURCE, Message("dice.gpio.failed"), advice)
        raise


@contextmanager
def wired_pad(router: RollRouter, gpio: Gpio) -> Iterator[None]:
    try:
        with closing(WakeupPipe()) as stop, Supervised("gpio", lambda: _run(router, gpio, stop), stop.notify):
            yield
    finally:
        router.report(SOURCE, None)
