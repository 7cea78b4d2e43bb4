"""Talks to one serial reader: a Pico dice pad, or any sketch that prints a number."""

import os
import select
import time
from contextlib import suppress

from companion.background.wakeup import WakeupPipe
from companion.core import Message
from companion.dice.router import RollRouter
from companion.dice.serial.ports import Port
from companion.dice.serial.protocol import Line, LineSplitter, RateLimit
from companion.table.snapshot import Snapshot

SETTLE_SECONDS = 0.1  # a port opened in the middle of "FACE 12" delivers "2"
HELLO_SECONDS = 0.5
HELLO_TRIES = 4
MOST_UNSENT = 512
MOST_LINES = (30, 0.5)  # in so many seconds
MOST_UNDOS = (3, 1.0)
FLOOD_BYTES = 1024


class NotAReader(Exception):
    """A Pico that is not a dice reader."""


class Reader:
    """One open port. It never waits to write, so a reader that does not read harms nothing."""

    def __init__(self, router: RollRouter, port: Port, fd: int) -> None:
        self._router = router
        self._port = port
        self._fd = fd
        self._trusted = port.named is not None
        self._name = ""
        self._splitter = LineSplitter()
        self._lines, self._undos = RateLimit(*MOST_LINES), RateLimit(*MOST_UNDOS)
        self._flooding = False
        self._unsent = b""
        self._light: bool | None = None

    def serve(self, stop: WakeupPipe) -> None:
        """Runs until `stop` is notified. An unplugged port raises OSError."""
        settled = time.monotonic() + SETTLE_SECONDS
        while (left := settled - time.monotonic()) > 0:
            if select.select([self._fd], [], [], left)[0]:
                self._splitter.discard(self._read())
        self._splitter.discard(self._read() if select.select([self._fd], [], [], 0)[0] else b"")
        self._send("HELLO")
        tries, again = 1, time.monotonic() + HELLO_SECONDS
        with self._router.table.wakeup() as changed:
            while True:
                if self._trusted:
                    self._show_light(self._router.roll_due)
                    self._report()
                elif time.monotonic() > again:  # it may still have been starting
                    if tries == HELLO_TRIES:
                        raise NotAReader
                    self._send("HELLO")
                    tries, again = tries + 1, time.monotonic() + HELLO_SECONDS
                ready, _, _ = select.select(
                    [self._fd, changed.fileno(), stop.fileno()],
                    [self._fd] if self._unsent else [],
                    [],
                    None if self._trusted else HELLO_SECONDS,
                )
                if stop.fileno() in ready:
                    self._show_light(False)
                    return
                if changed.fileno() in ready:
                    changed.clear()
                self._flush()
                if self._fd in ready:
                    self._listen()

    def _listen(self) -> None:
        seen, data = self._router.table.snapshot, self._read()
        for line in self._splitter.feed(data):
            self._handle(line, seen)
        if len(data) > FLOOD_BYTES:
            time.sleep(0.01)  # a flood must leave the processor to the kiosk

    def _handle(self, line: Line, seen: Snapshot) -> None:
        if line.verb == "hello":
            self._trusted, self._name = True, line.name[:32]
            self._light = None  # it may have restarted, and lost its light
            return
        if not self._trusted:
            return
        self._flooding = self._lines.exceeded()
        if self._flooding:
            self._send("NO")
        elif line.verb == "undo":
            undone = not self._undos.exceeded() and self._router.undo(self._port.source, seen)
            self._send("OK" if undone else "NO")
        else:
            face = self._router.roll(self._port.source, line.face, seen)
            self._send(f"OK {face}" if face else "NO")

    def _show_light(self, due: bool) -> None:
        if due != self._light and self._send("READY" if due else "WAIT"):
            self._light = due

    def _report(self) -> None:
        source, dropped = self._port.source, self._splitter.dropped
        if self._flooding:
            self._router.report(source, Message("dice.serial.flood"), Message("dice.serial.flood_advice"))
            return
        # Rounded down, or noise would repaint the kiosk for every line.
        count = str(dropped) if dropped < 10 else f"{10 ** (len(str(dropped)) - 1)}+"
        values = {"name": self._name, "port": shortened(self._port.path), "count": count}
        detail = Message("dice.serial.noisy" if dropped else "dice.serial.detail", values)
        self._router.report(source, Message("dice.reader_ready"), detail=detail)

    def _send(self, line: str) -> bool:
        if len(self._unsent) > MOST_UNSENT:
            return False
        self._unsent += f"{line}\n".encode()
        self._flush()
        return True

    def _flush(self) -> None:
        if self._unsent:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._fd, self._unsent) :]

    def _read(self) -> bytes:
        try:
            data = os.read(self._fd, 4096)
        except BlockingIOError:
            return b""
        if not data:
            raise OSError("unplugged")
        return data


def shortened(path: str) -> str:
    return path if len(path) <= 28 else f"…{path[-27:]}"
