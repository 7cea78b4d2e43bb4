"""Debian's three browsers behind one small interface, on a desktop of their own."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from pathlib import Path

from dbus_fast import Message
from dbus_fast.aio import MessageBus
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.conftest import BROWSER_FLAGS
from tests.helpers import wait_for

SCREEN_SAVER = "org.freedesktop.ScreenSaver"
# With no folder of services, so that the bus starts none.
BUS = """<busconfig><type>session</type><listen>unix:dir={folder}</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
}


class Desktop:
    """An X server, and a screen saver that notes whether a browser has asked it to keep the screen on."""

    def __init__(self, folder):
        self.folder, self.kept_on = folder, False
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}

    def start(self, stack, *command):
        """Returns the address that it prints."""
        process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(process.terminate)
        return process.stdout.readline().strip()

    def saved(self, name):
        """A download, or nothing until it is there."""
        return b"".join(map(Path.read_bytes, self.folder.rglob(name)))

    def answer(self, call):
        if call.interface == SCREEN_SAVER and call.member in ("Inhibit", "UnInhibit"):
            self.kept_on = call.member == "Inhibit"
            return Message.new_method_return(call, *(("u", [1]) if self.kept_on else ()))
        return None

    async def save_the_screen(self):
        self._bus = await MessageBus(self.env["DBUS_SESSION_BUS_ADDRESS"]).connect()
        self._bus.add_message_handler(self.answer)
        await self._bus.request_name(SCREEN_SAVER)


@contextmanager
def desktop(folder):
    desk, loop = Desktop(folder), asyncio.new_event_loop()
    (folder / "bus.conf").write_text(BUS.format(folder=folder))
    with ExitStack() as stack:
        display = desk.start(
            stack, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "900x900x24"
        )
        bus = desk.start(stack, "dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address")
        desk.env |= {"DISPLAY": f":{display}", "DBUS_SESSION_BUS_ADDRESS": bus}
        loop.run_until_complete(desk.save_the_screen())
        thread = threading.Thread(target=loop.run_forever)
        thread.start()
        stack.callback(loop.close)
        stack.callback(thread.join)
        stack.callback(loop.call_soon_threadsafe, loop.stop)
        yield desk


class FirefoxTab:
    """Speaks Marionette, which is WebDriver's commands on a socket: Debian 12 has no geckodriver."""

    def __init__(self, stream):
        self._stream = stream
        self._read()
        self._send("NewSession", timeouts={"implicit": 20_000})
        self._send("SetWindowRect", width=450, height=800)

    def _read(self):
        length = b"".join(takewhile(bytes.isdigit, iter(lambda: self._stream.read(1), None)))
        return json.loads(self._stream.read(int(length)))

    def _send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        assert not error
        return result.get("value")

    def open(self, url):
        self._send("Navigate", url=url)

    def value_of(self, expression):
        return self._send("ExecuteScript", script=f"return {expression}")

    def click(self, xpath):
        (element,) = self._send("FindElement", using="xpath", value=xpath).values()
        self._send("ElementClick", id=element)

    def type(self, text):
        (element,) = self._send("GetActiveElement").values()
        self._send("ElementSendKeys", id=element, text=text)


class SeleniumTab:
    def __init__(self, driver):
        self.driver = driver
        self.open = driver.get
        driver.implicitly_wait(20)
        driver.set_window_rect(0, 0, 450, 800)

    def value_of(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, xpath):
        self.driver.find_element(By.XPATH, xpath).click()

    def type(self, text):
        self.driver.switch_to.active_element.send_keys(text)

    def pick(self, path):
        """A browser under automation shows no dialog, and takes the file from its driver."""
        self.driver.find_element(By.XPATH, "//input[@type='file']").send_keys(str(path))


@contextmanager
def chromium(desk, _proxy):
    """Not through Playwright, which keeps a page from freezing."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (*BROWSER_FLAGS, *QUIET_CHROMIUM, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    service = webdriver.ChromeService(shutil.which("chromedriver"), env=desk.env)
    with webdriver.Chrome(options, service) as driver:
        yield SeleniumTab(driver)


@contextmanager
def firefox(desk, proxy):
    preferences = QUIET_FIREFOX | {"marionette.port": 0, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": proxy}
    profile = desk.folder / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    with ExitStack() as stack:
        command = ["firefox-esr", "--marionette", "--no-remote", "--profile", profile]
        stack.callback(stack.enter_context(subprocess.Popen(command, env=desk.env)).terminate)
        noted = profile / "MarionetteActivePort"
        port = int(wait_for(lambda: noted.exists() and noted.read_text(), 120))
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), 120))
        yield FirefoxTab(stack.enter_context(connection.makefile("rwb")))


@contextmanager
def webkit(desk, proxy):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    through = f"127.0.0.1:{proxy}"
    options.set_capability("proxy", {"proxyType": "manual", "httpProxy": through, "sslProxy": through})
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=desk.env)
    with webdriver.WebKitGTK(options, service) as driver:
        yield SeleniumTab(driver)
