"""A dice reader's end of a pseudo-terminal."""

import os
import select
import tty


class FakeReader:
    def __init__(self):
        self._end, self._port = os.openpty()
        tty.setraw(self._port)
        self.path = os.ttyname(self._port)
        self._heard = b""

    def send(self, data):
        data = data if isinstance(data, bytes) else data.encode()
        while data:
            data = data[os.write(self._end, data) :]

    def is_silent(self):
        return not select.select([self._end], [], [], 0)[0]

    def line(self, seconds=10):
        while b"\n" not in self._heard:
            assert select.select([self._end], [], [], seconds)[0], "the app said nothing"
            self._heard += os.read(self._end, 4096)
        line, _, self._heard = self._heard.partition(b"\n")
        return line.decode()

    def until(self, *starts):
        while not (line := self.line()).startswith(starts):
            pass
        return line

    def ask(self, data):
        self.send(data)
        return self.until("OK", "NO")

    def greet(self):
        """As a dice pad does."""
        self.until("HELLO")
        self.send("HELLO pad 1.0\n")
        self.until("READY", "WAIT")

    def close(self):
        os.close(self._end)
        os.close(self._port)
