"""Drives the real kiosk: taps go in through the window, as a finger's would."""

import os
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import dist, inf
from pathlib import Path

from PIL import Image

from companion.analysis.service import Analyses
from companion.camera.service import Camera
from companion.core.guide import Lesson
from companion.dice.pixels import PixelsDie
from companion.dice.router import RollRouter
from companion.dice.wired import WiredReaders
from companion.kiosk import display
from companion.playtest.inbox import Inbox
from companion.settings import Screen, Settings
from companion.system.machine import Machine
from companion.system.sticks import Sticks
from companion.system.watchdog import Watchdog
from tests.kiosk.ink import unseen_lines


@dataclass
class FakeServices:
    join_url: str | None = "http://192.168.1.20:8080/?k=AAAAAAAAAAAAAAAAAAAAAA"
    machine: object = None
    reader_states: tuple = ()
    reader_notice: object = None
    router: object = None  # of the table that is driven, unless a test brings its own
    wired: object = None
    pixels: object = None
    camera: object = None
    inbox: object = None
    sticks: object = None
    analyses: object = None
    faults: list = field(default_factory=list)

    def take_fault(self):
        return self.faults.pop(0) if self.faults else None

    def serve(self, table):
        self.machine = self.machine or Machine(None, "off", Watchdog(table, has_screen=True))
        self.inbox = self.inbox or Inbox(table.folder, has_kiosk=True)
        self.analyses = self.analyses or Analyses(table)  # a test starts it if it wants one
        self.sticks = Sticks(table, None)  # never started
        self.router = self.router or RollRouter(table)
        self.pixels = self.pixels or PixelsDie(self.router, Settings().pixels)  # never started
        self.camera = self.camera or Camera(self.router, "none", Path())  # nor this
        self.wired = self.wired or WiredReaders(self.router, "auto", Settings().gpio)  # nor this


def window(size="1920x1920"):
    """One window for the whole process, as large as the largest kiosk that a test puts in it."""
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    try:
        assert display.open_window(Screen(size=size))
    finally:
        del os.environ["SDL_VIDEODRIVER"]
    from kivy.base import EventLoop
    from kivy.core.window import Window

    if EventLoop.status == "idle":
        from kivy.base import runTouchApp

        runTouchApp(embedded=True)
    return Window


class Driver:
    def __init__(self, table, folder, lang, size, services):
        self.window = window()
        from companion.kiosk.app import Kiosk
        from companion.kiosk.render.batch import Batch

        Batch._atlas = None  # so that no test depends on how full the last one left it
        self.table = table
        self.now = 0.0
        self.taps = 0
        self._sideways = False
        self.spot = None  # of the last touch
        self._inked = None  # the last frame whose pixels were checked
        self.kiosk = Kiosk(
            table, services, Settings(lang=lang), folder / "settings.toml", clock=lambda: self.now
        )
        self.kiosk.size_hint, self.kiosk.size = (None, None), size
        self.window.add_widget(self.kiosk)
        self.settle()

    def settle(self):
        self.kiosk.tick()
        while self.kiosk.busy:
            time.sleep(0.0005)
            self.kiosk.tick()
        if self._sideways != bool(self.window.rotation % 180):
            self._sideways = not self._sideways
            self.kiosk.size = tuple(self.kiosk.size)[::-1]  # as the window would, if the kiosk filled it
            self.kiosk.tick()

    def _await_point(self):
        """People read on once the die has landed, or the reveal has come to its point."""
        self.settle()
        while seconds := self.kiosk.timeline.suspense:
            self.wait(seconds)

    @property
    def play(self):
        return self.table.snapshot.play

    @property
    def keys(self):
        self._await_point()
        return {key.name: key for key in self.kiosk.children}

    @property
    def text(self):
        self._await_point()
        return "\n".join(self.kiosk.painter.texts)

    def tap(self, *names, after=None):
        """Each tap is meant. Unless told when, it comes later where the finger has not had to move."""
        for name in names:
            key = self.keys[name]
            moves = dist(key.rect.centre, self.kiosk.host.device.taps.spot) > 45
            self.taps += 1
            self.touch(key.center, after if after is not None else 0.3 if moves else 0.85)
            if after is None:
                self._slip(name)

    def _slip(self, name):
        """In every test and tour, a key that a tap puts under the finger ignores a slow double tap."""
        under, tapped_at = self.kiosk.stage.key_at(*self.spot), self.now
        if under and under.name != name:
            slips, press = [], under.press
            under.press = lambda: slips.append(under.name)
            for later in (0.45, 0.75):
                self.now = tapped_at + later
                self._click()
            under.press, self.now = press, tapped_at
            self.kiosk.touches.forget()
            assert not slips, f"a second tap on {name} pressed {slips}"

    def touch(self, spot, after):
        """`spot` is in the window's pixels."""
        self.now += after
        self.spot = tuple(spot)
        self._click()
        if self.kiosk.panel.rotation:  # a tap has turned the window, which every test shares
            self.kiosk.panel.rotation = 0
        self.settle()

    def _click(self, events=("on_mouse_down", "on_mouse_up")):
        from kivy.base import EventLoop

        x, y = self.spot[0], self.window.height - self.spot[1]
        for _ in range(self.window.rotation // 90):  # to where it is on the glass
            x, y = y, self.window.height - x
        for event in events:
            self.window.dispatch(event, x, y, "left", [])
            EventLoop.dispatch_input()

    @contextmanager
    def holding(self, name):
        """A finger lands on the key, and stays."""
        self.spot = tuple(self.keys[name].center)
        self.now += 1
        self._click(["on_mouse_down"])
        yield
        self._click(["on_mouse_up"])
        self.settle()

    def press(self, *scancodes, after=0.3):
        """On a USB keypad."""
        for scancode in scancodes:
            self.wait(after)
            self.window.dispatch("on_key_down", 0, scancode, None, [])
            self.window.dispatch("on_key_up", 0, scancode)
        self.settle()

    def wait(self, seconds):
        self.settle()
        self.now += seconds
        self.settle()

    def watch(self):
        """Until the moments are over. A lesson stays."""
        self._await_point()
        while (moment := self.kiosk.timeline.moment) and not isinstance(moment, Lesson):
            self.wait(moment.seconds)

    def type(self, number):
        self.tap(*(f"digit.{digit}" for digit in str(number)))

    def screenshot(self, moving=False):
        """With every animation at its end, or else as they are at this instant."""
        self.settle()
        self.kiosk.stage.glow.a = 0
        now, self.now = self.now, self.now if moving else inf
        self.kiosk.repaint()
        self.now = now
        self.window.dispatch("on_draw")
        return self.picture()

    def assert_inked(self, stop):
        """Each line that is drawn shows in the window's pixels, once the animations have ended."""
        self.settle()
        if self.kiosk.painter is not self._inked:
            animated = self.kiosk.painter.motion.moving or self.kiosk.timeline.moment
            assert unseen_lines(self.screenshot) == [], stop
            if animated:
                self.kiosk.repaint()
            self._inked = self.kiosk.painter

    def picture(self):
        """What the window holds now."""
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels

        size = tuple(map(int, self.kiosk.size))
        read = tuple(self.window.size) if (rotation := self.window.rotation) else size
        pixels = glReadPixels(0, 0, *read, GL_RGBA, GL_UNSIGNED_BYTE)
        picture = Image.frombytes("RGB", read, pixels, "raw", "RGBX", 0, -1)
        if rotation:  # as the player whom it faces sees it
            picture = picture.rotate(-rotation).crop((0, read[1] - size[1], size[0], read[1]))
        assert picture.getcolors(10) is None, "the screen is blank"
        return picture


@contextmanager
def drive(table, folder, lang="en", size=(800, 480), services=None):
    services = services or FakeServices()
    if isinstance(services, FakeServices):
        services.serve(table)
    driver = Driver(table, folder, lang, size, services)
    try:
        yield driver
    finally:
        from kivy.animation import Animation

        if driver.window.rotation:
            driver.kiosk.panel.facing = 0
        driver.window.remove_widget(driver.kiosk)
        Animation.cancel_all(None)
