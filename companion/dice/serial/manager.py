"""Keeps a thread on each serial port that is wanted, and on no other."""

import errno
import termios

import serial

from companion.background.supervisor import Supervised
from companion.background.wakeup import WakeupPipe
from companion.core import Message
from companion.dice.router import RollRouter
from companion.dice.serial.ports import Port, PortFinder
from companion.dice.serial.reader import NotAReader, Reader, shortened

BAUD = 115_200
FAULTS = {errno.EACCES: "denied", errno.EBUSY: "busy", errno.EAGAIN: "busy", errno.ENOENT: "lost"}


class Connection:
    """Opens a port once, and reads it on a thread until the port fails or this is closed."""

    def __init__(self, router: RollRouter, port: Port) -> None:
        self.port = port
        self.not_a_reader = False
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

    def report_fault(self, fault: str) -> None:
        advice = Message(
            f"dice.serial.{fault}_advice", {"port": shortened(self.port.named or self.port.path)}
        )
        self._router.report(self.port.source, Message(f"dice.serial.{fault}"), advice)

    def _run(self) -> None:
        try:
            opened = serial.Serial(self.port.path, BAUD, timeout=0, exclusive=True)
        except (OSError, termios.error, ValueError) as error:
            self.report_fault(FAULTS.get(getattr(error, "errno", None) or 0, "unusable"))
            return
        try:
            with opened:  # closed at once: a device whose old port is still open comes back under a new name
                Reader(self._router, self.port, opened.fileno()).serve(self._stop)
        except NotAReader:
            self.not_a_reader = True
            self.report_fault("stranger")
        except OSError:
            self.report_fault("lost")
        except Exception:
            self.report_fault("unusable")
            raise


class SerialManager:
    def __init__(self, router: RollRouter) -> None:
        self.finder = PortFinder(())
        self._router = router
        self._connections: dict[str, Connection] = {}

    @property
    def non_readers(self) -> set[str]:
        """The source ids of Picos that did not answer as readers. Each is left alone until unplugged."""
        return {source for source, connection in self._connections.items() if connection.not_a_reader}

    def connect(self, named: tuple[str, ...] | None) -> None:
        """Connect to these ports, or with None to each Pico that says that it is a reader.

        A port that is still wanted stays open, since opening a port resets an Arduino.
        """
        changed, self.finder.named = named != self.finder.named, named
        wanted = {port.source: port for port in self.finder.find()}
        for source in self._connections.keys() - wanted.keys():
            connection = self._connections[source]
            if changed or connection.not_a_reader:
                self._connections.pop(source).close()
                self._router.report(source, None)
            elif not connection.alive:  # a live thread reports the loss itself
                connection.report_fault("lost")
        for source, port in wanted.items():
            if before := self._connections.get(source):
                if before.alive or (before.not_a_reader and before.port == port):
                    continue
                before.close()
            self._connections[source] = Connection(self._router, port)

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()
