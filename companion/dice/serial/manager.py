"""Keeps a thread on each serial port that is wanted, and on no other."""

import errno
import termios

import serial

from companion.core import Message
from companion.dice.router import RollRouter
from companion.dice.serial.ports import Port, PortFinder
from companion.dice.serial.reader import NotAReader, Reader, shortened
from companion.table.supervisor import Supervised
from companion.table.wakeup import WakeupPipe

BAUD = 115_200
FAULTS = {errno.EACCES: "denied", errno.EBUSY: "busy", errno.EAGAIN: "busy", errno.ENOENT: "lost"}


class Link:
    """One try at a port, which lasts until the port fails or the link is closed."""

    def __init__(self, router: RollRouter, port: Port) -> None:
        self.port = port
        self.stranger = False
        self._router = router
        self._stop = WakeupPipe()
        self._thread = Supervised("serial", self._run, self._stop.notify)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.alive

    def close(self) -> None:
        self._thread.stop()
        self._stop.close()

    def blame(self, fault: str) -> None:
        advice = Message(
            f"dice.serial.{fault}_advice", {"port": shortened(self.port.named or self.port.path)}
        )
        self._router.report(self.port.source, Message(f"dice.serial.{fault}"), advice)

    def _run(self) -> None:
        try:
            opened = serial.Serial(self.port.path, BAUD, timeout=0, exclusive=True)
        except (OSError, termios.error, ValueError) as error:
            self.blame(FAULTS.get(getattr(error, "errno", None) or 0, "unusable"))
            return
        try:
            with opened:  # closed at once: a device whose old port is still open comes back under a new name
                Reader(self._router, self.port, opened.fileno()).serve(self._stop)
        except NotAReader:
            self.stranger = True
            self.blame("stranger")
        except OSError:
            self.blame("lost")
        except Exception:
            self.blame("unusable")
            raise


class SerialManager:
    def __init__(self, router: RollRouter) -> None:
        self.finder = PortFinder(())
        self._router = router
        self._links: dict[str, Link] = {}

    @property
    def strangers(self) -> set[str]:
        """Their sources. Each is left alone until it is unplugged."""
        return {source for source, link in self._links.items() if link.stranger}

    def connect(self, named: tuple[str, ...] | None) -> None:
        """To these ports, or with None to each Pico that says that it is a reader.

        One that is still wanted stays open, since opening a port resets an Arduino.
        """
        changed, self.finder.named = named != self.finder.named, named
        wanted = {port.source: port for port in self.finder.find()}
        for source in self._links.keys() - wanted.keys():
            link = self._links[source]
            if changed or link.stranger:
                self._links.pop(source).close()
                self._router.report(source, None)
            elif not link.alive:  # or its own thread will say so
                link.blame("lost")
        for source, port in wanted.items():
            if before := self._links.get(source):
                if before.alive or (before.stranger and before.port == port):
                    continue
                before.close()
            self._links[source] = Link(self._router, port)

    def close(self) -> None:
        while self._links:
            self._links.popitem()[1].close()
