"""Everything that runs beside the screen: the phone server and the dice readers."""

import errno
import io
import socket
from collections import deque
from contextlib import ExitStack, suppress
from typing import Self

import click

from companion.analysis.service import Analyses
from companion.background.supervisor import Supervised, listening
from companion.camera.service import Camera
from companion.cli.faults import Faults
from companion.cli.printing import kit_for_phone
from companion.core import Message, Refusal
from companion.dice.pixels import PixelsDie
from companion.dice.router import RollRouter
from companion.dice.wired import WiredReaders
from companion.playtest.inbox import Inbox
from companion.settings import Phones, Settings
from companion.system.appliance import appliance_root
from companion.system.health import HealthKeeper
from companion.system.machine import Machine
from companion.system.sticks import Sticks
from companion.system.watchdog import Watchdog
from companion.table.table import Table
from companion.text import Words

EVERY_ADDRESS = ("0.0.0.0", "::")
LEAVE_LINE = "&openExternalBrowser=1"  # or LINE opens a scanned link in its own browser
ADDRESS_SECONDS = 2.0


def listen(phones: Phones) -> socket.socket:
    """Take the port before anything is shown, so that a clash is one plain message."""
    family = socket.AF_INET6 if ":" in phones.host else socket.AF_INET
    try:
        return socket.create_server(
            (phones.host, phones.port), family=family, dualstack_ipv6=phones.host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise Refusal("cli.port_taken", port=phones.port) from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise Refusal("cli.cannot_listen", host=phones.host, port=phones.port, cause=cause) from None


class Services:
    """They start late, each on its own thread, so that the first frame does not wait for their imports."""

    def __init__(
        self, table: Table, settings: Settings, listener: socket.socket, words: Words, draw_qr: bool
    ) -> None:
        self.machine = Machine(appliance_root(), settings.phones.hotspot, Watchdog(table, not draw_qr))
        self.router = RollRouter(table)
        self.wired = WiredReaders(self.router, settings.serial, settings.gpio)
        self.pixels = PixelsDie(self.router, settings.pixels)
        self.camera = Camera(
            self.router, settings.camera.source, table.folder / "camera", settings.camera.mat
        )
        self.inbox = Inbox(table.folder, has_kiosk=not draw_qr)
        self.analyses = Analyses(table)
        self.sticks = Sticks(table, appliance_root())
        self._table = table
        self._host = settings.phones.host
        self._listener = listener
        self._port = listener.getsockname()[1]
        self._words = words
        self._headless = draw_qr
        self._announced: str | None = None
        self._faults: deque[Message] = deque()
        self._phones = Supervised("phones", self._serve_phones)
        self._network = Supervised("network", self._follow_network)
        self._health = HealthKeeper(table.timings, table.folder, appliance_root())
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self._running.callback(self.machine.close)
        faults = Faults(self._warn if self._headless else self._faults.append)
        self._running.enter_context(listening(faults.hear))
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def start(self) -> None:
        devices = (self.wired, self.pixels, self.camera, self.sticks)
        for task in (self._phones, *devices, self._network, self.analyses, self._health):
            self._running.enter_context(task)
        self._running.enter_context(self.machine.watchdog.ready())

    def take_fault(self) -> Message | None:
        return self._faults.popleft() if self._faults else None

    @property
    def join_url(self) -> str | None:
        address = self.machine.addresses.current
        return self._url(address) + LEAVE_LINE if address else None

    @property
    def reader_states(self) -> tuple[Message, ...]:
        return self.router.states

    @property
    def reader_notice(self) -> Message | None:
        return self.router.notice

    def _url(self, address: str) -> str:
        host = f"[{address}]" if ":" in address else address
        return f"http://{host}:{self._port}/?k={self._table.snapshot.seating.key}"

    def _serve_phones(self) -> None:
        from companion.phone.big_screen.media import Sources
        from companion.phone.server import serve
        from companion.sound.wav import tune_file

        sources = Sources(lambda: self.join_url, tune_file)
        with serve(
            self._table,
            self._listener,
            make_kit=kit_for_phone,
            inbox=self.inbox,
            analyses=self.analyses,
            sources=sources,
        ):
            self._phones.sleep()

    def _follow_network(self) -> None:
        while not self._network.stopping:
            self.machine.follow_networks(self._table, None if self._host in EVERY_ADDRESS else self._host)
            url = self.join_url or self._url("127.0.0.1")
            if url != self._announced:
                self._announced = url
                self._announce(url)
            self._network.sleep(ADDRESS_SECONDS)

    def _announce(self, url: str) -> None:
        if not self.join_url:
            self._warn(Message("join.no_network"))
        elif self.machine.addresses.stranded:
            self._warn(Message("address.moved"))
        with suppress(OSError):  # the terminal has gone, which is no reason to stop
            if self.join_url and self._headless:
                click.echo(_qr_text(url).encode())
            click.echo(f"Join: {url.removesuffix(LEAVE_LINE)}")  # programs read the key from its end

    def _warn(self, message: Message) -> None:
        with suppress(OSError):
            click.echo(self._words.say(message), err=True)


def _qr_text(url: str) -> str:
    import qrcode

    code, text = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(url)
    code.print_ascii(text, invert=True)
    return text.getvalue()
