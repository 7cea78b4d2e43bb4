"""The Wi-Fi between a browser and the table, which can fail as a real one does."""

import re
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from tests.phone.helpers import Served

THROUGH_A_PROXY = re.compile(rb"\A([A-Z]+ )(?:http|ws)://kiosk\.test:\d+")
ELSEWHERE = re.compile(rb"[A-Z]+ (?!/|kiosk\.test:)\S+ HTTP/")


class Wifi(Served):
    """Stands in for a served table. As a browser's proxy, it lets nothing else be reached."""

    def __init__(self, site, port):
        super().__init__(site.table, port)
        self.websockets = "pass"  # or "hang", or "refuse"
        self.down = False  # new connections get nowhere
        self.overheard = []  # for each connection, the bytes that went to the table and those that came back
        self._stalled, self._held = set(), []
        self._site, self._open, self._silent = site, set(), set()

    @property
    def received(self):
        return sum(len(back) for _, back in self.overheard)

    def stall(self):
        """What browsers send over the open connections is held up, even if they then hang up."""
        self._stalled |= self._open

    def deliver(self):
        """Returns whether anything had been held up."""
        held, self._held, self._stalled = self._held, [], set()
        for table, data in held:
            with suppress(OSError):
                table.sendall(data)
        return bool(held)

    def go_silent(self):
        """Open connections carry nothing from now on, and neither end is told."""
        self._silent |= self._open

    def cut(self):
        for browser in tuple(self._open):
            with suppress(OSError):
                browser.shutdown(socket.SHUT_RDWR)

    def carry(self, browser):
        self._open.add(browser)
        if self.down:
            self._silent.add(browser)
        with socket.create_connection(("127.0.0.1", self._site.port)) as table:
            out, back = bytearray(), bytearray()
            self.overheard.append((out, back))
            answers = threading.Thread(target=self._answers, args=(table, browser, back))
            answers.start()
            with suppress(OSError):
                self._requests(browser, table, out)
            if browser not in self._stalled:
                with suppress(OSError):
                    table.shutdown(socket.SHUT_RDWR)
            answers.join()
        self._open.remove(browser)

    def _requests(self, browser, table, out):
        while data := browser.recv(65536):
            data = THROUGH_A_PROXY.sub(rb"\1", data)
            if ELSEWHERE.match(data):
                return
            if b"upgrade: websocket" in data.lower() and self.websockets != "pass":
                if self.websockets == "refuse":
                    return
                self._silent.add(browser)
            if data.startswith(b"CONNECT "):
                browser.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            elif browser in self._stalled:
                self._held.append((table, data))
            elif browser not in self._silent:
                out += data
                table.sendall(data)

    def _answers(self, table, browser, back):
        with suppress(OSError):
            while data := table.recv(65536):
                if browser not in self._silent:
                    back += data
                    browser.sendall(data)
            if browser not in self._silent:
                browser.shutdown(socket.SHUT_RDWR)


@contextmanager
def wifi_to(site):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), lambda browser, *_: wifi.carry(browser)) as server:
        server.daemon_threads = True
        server.socket.listen(64)
        wifi = Wifi(site, server.server_address[1])
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield wifi
        finally:
            server.shutdown()
            wifi.cut()
