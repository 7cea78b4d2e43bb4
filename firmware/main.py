"""The dice pad. See hardware/README.md to build it, and docs/developing/serial-protocol.md."""

import time

import micropython
from machine import Pin

import pins
from keys import SCAN_MS, Keys
from link import Link

HELLO = "HELLO dice-pad 1.0"
ANSWER_SCANS = 400  # two seconds without an answer is a refusal

# The buzzer's level for each scan.
TAKEN = [1] * 14
REFUSED = ([1] * 10 + [0] * 10) * 3


class Pad:
    def __init__(self):
        # A row floats unless it is being read, so two keys in a column cannot short two outputs.
        self._rows = [Pin(number, Pin.IN) for number in pins.ROWS]
        self._columns = [Pin(number, Pin.IN, Pin.PULL_UP) for number in pins.COLUMNS]
        self._roll = Pin(pins.ROLL, Pin.IN, Pin.PULL_UP)
        self._undo = Pin(pins.UNDO, Pin.IN, Pin.PULL_UP)
        self._light = Pin(pins.LIGHT, Pin.OUT, value=0)
        self._buzzer = Pin(pins.BUZZER, Pin.OUT, value=0)
        self._keys = Keys()
        self._link = Link()
        self._beep = []
        self._patience = 0  # scans left in which to hear an answer

    def run(self):
        self._self_test()
        if not self._scan():  # a key held at power-up lets mpremote in
            micropython.kbd_intr(-1)  # or a stray Ctrl-C on the line would stop the pad
        self._link.send(HELLO)
        while True:
            self._link.flush()
            for line in self._link.receive():
                self._obey(line)
            key = self._keys.feed(self._scan())
            if key:
                self._press(key)
            elif self._patience:
                self._wait()
            self._buzzer.value(self._beep.pop(0) if self._beep else 0)
            time.sleep_ms(SCAN_MS)

    def _self_test(self):
        for level in (1, 0):
            self._light.value(level)
            self._buzzer.value(level)
            time.sleep_ms(60)

    def _scan(self):
        down = [name for name, pin in (("roll", self._roll), ("undo", self._undo)) if not pin.value()]
        for row, pin in enumerate(self._rows):
            pin.init(Pin.OUT, value=0)
            time.sleep_us(50)  # for the pull-ups to recover from the row before
            down += [3 * row + index + 1 for index, column in enumerate(self._columns) if not column.value()]
            pin.init(Pin.IN)
        return down

    def _press(self, key):
        if self._link.send(key.upper() if isinstance(key, str) else f"FACE {key}"):
            self._patience = ANSWER_SCANS
        else:
            self._sound(REFUSED)

    def _wait(self):
        self._patience -= 1
        if not self._patience:
            self._sound(REFUSED)

    def _obey(self, line):
        if line == b"HELLO":
            self._link.send(HELLO)
        elif line in (b"READY", b"WAIT"):
            self._light.value(line == b"READY")
        elif self._patience and line == b"NO":
            self._sound(REFUSED)
        elif self._patience and (line == b"OK" or line.startswith(b"OK ")):
            self._sound(TAKEN)

    def _sound(self, beep):
        """The press is settled, so whatever is left of its line must never arrive."""
        self._link.give_up()
        self._beep, self._patience = list(beep), 0


Pad().run()
