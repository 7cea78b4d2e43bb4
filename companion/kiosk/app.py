"""The kiosk's one widget. It puts the shell's parts together, ticks them, and paints the top screen."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from kivy.base import runTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.core import Message, Refusal
from companion.kiosk.board.timeline import Timeline
from companion.kiosk.pages.camera.follow import CameraFollower
from companion.kiosk.pages.device.check import offer_check
from companion.kiosk.pages.device.fault import FaultPage
from companion.kiosk.pages.device.follow import AddressFollower
from companion.kiosk.pages.device.stick import StickFollower
from companion.kiosk.pages.start import StartPage
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Press
from companion.kiosk.render.stage import Stage
from companion.kiosk.screen import Device, Host, Screen
from companion.kiosk.services import Services
from companion.kiosk.shell.following import TableFollower
from companion.kiosk.shell.keypad import Keypad
from companion.kiosk.shell.notices import Notices
from companion.kiosk.shell.panel import Panel
from companion.kiosk.shell.pending import Files, Pending, Then
from companion.kiosk.shell.requests import Requests
from companion.kiosk.shell.stack import PageStack
from companion.kiosk.shell.taps import TapGuard
from companion.kiosk.shell.touches import Touches
from companion.kiosk.shell.turning import Turning
from companion.settings import Settings
from companion.sound.speaker import Speaker
from companion.sound.voice.voice import Voice
from companion.table.commands import Command
from companion.table.table import Table
from companion.text import Words
from companion.typeset.fonts import find_font

LOOK_SECONDS = 0.05  # at what phones and readers have done; every frame would cost idle time
GLANCE_SECONDS = 0.004  # less than the frame's sleep, and saves a frame when the disk is quick
MARGIN = 6
SOUND_SECONDS = 1  # the server starts first


class Kiosk(Widget):  # type: ignore[misc]
    def __init__(
        self,
        table: Table,
        services: Services,
        settings: Settings,
        settings_path: Path,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__()
        self.services, self.pages, self.notices = services, PageStack(), Notices(clock)
        self.panel = Panel(self, services.machine, settings.screen, clock)
        self.speaker = Speaker(settings.sound)
        self.voice = Voice(self.speaker, table.folder / "voice", table.timings)
        self.timeline = Timeline(clock, self.speaker, settings.screen.calm)
        self._table, self._commands = table, Pending(self.notices)
        self._files = Files(table, settings_path, self.notices)
        device = Device(self.panel, self.speaker, self.voice, TapGuard(clock), self._files)
        snapshot = table.snapshot
        words = Words(settings.lang, snapshot.play.setup.players if snapshot.play else ())
        self.host = host = Host(
            snapshot, words, self.timeline, self._send, self.pages, self.notices, services, device
        )
        self._game, self._camera, self._address = (
            TableFollower(host),
            CameraFollower(host),
            AddressFollower(host),
        )
        self._requests, self._stick = Requests(host), StickFollower(host)
        self.font = find_font(settings.screen.font)
        self.stage = Stage(self)
        self.painter = Painter(800, 480, self.font)
        self.touches = Touches(self.stage, device, clock)
        self._turning, self._keypad = Turning(host, clock), Keypad(host, self._keys, clock)
        Window.bind(on_key_down=self._key_down, on_key_up=self._key_up)
        self._tick_soon = Clock.create_trigger(self.tick)
        self._frames = Clock.create_trigger(self.animate, 0, interval=True)
        self._dirty = True
        self._pressed_at: float | None = None  # until what the press did is on the screen
        self._extras: tuple[object, ...] = ()
        self._faults = 0  # since the last frame that was painted
        Window.clearcolor = theme.NIGHT
        with self._recovering():
            self._game.begin()
        self.bind(size=self._repaint_soon)

    def _send(self, command: Command, then: Then | None = None) -> None:
        self._commands.add(self._table.submit(command), then)

    @property
    def busy(self) -> bool:
        return bool(self._commands or self._files.pending)

    @property
    def _top(self) -> Screen:
        return self.pages.top or self._game.board

    def tick(self, *_: object) -> None:
        """It only looks: nothing here waits for the disk."""
        with self._recovering():
            self._dirty |= self.panel.tick(self.host.snapshot)
            if self._commands.done:  # or the screen would show a command's move before its `then`
                self._look()
                if self._dirty:
                    self.repaint()
        if self.busy:
            self._tick_soon()

    def _look(self) -> None:
        host, services, snapshot = self.host, self.services, self._table.snapshot
        if snapshot is not host.snapshot:
            self._dirty = True
            expected = bool(self._commands)
            self._game.follow(snapshot, expected)
            self._requests.follow(expected)
        self._dirty |= self._commands.settle() | self._files.pending.settle()
        top = self.pages.top
        self._dirty |= self.pages.refresh() | self._game.tick()
        self._table.hold_moments(host.timeline.waiting)
        self._camera.turn_pages()
        self._address.turn_pages()
        self._stick.turn_pages()
        if self.pages.top is not top:
            self._dirty = True
            host.device.taps.surprise()
        self._dirty |= self._turning.tick(self._game.board)
        self._dirty |= self._keypad.tick()
        self.notices.tick(snapshot, services)
        # What is on the screen and does not come from the Table.
        outside = (
            services.join_url,
            services.reader_states,
            services.router.revision,
            services.inbox.waiting,
            snapshot.timer.left if snapshot.timer and not self.pages else None,
        )
        extras = (*outside, self._camera.watch(), self.notices.toast, self.touches.ignored)
        self._dirty |= extras != self._extras
        self._extras = extras

    def _lay_out(self) -> Painter:
        p = Painter(int(self.width), int(self.height), self.font, self.timeline.time, self.host.style)
        self._top.draw(p, p.area.inset(MARGIN))
        return p

    def _keys(self) -> dict[str, Press]:
        return {target.name: target.press for target in self._lay_out().targets}

    def repaint(self) -> None:
        p = self._lay_out()
        p.stop_readings()  # a request may name a newcomer
        self._keypad.follow((self._top, self._game.board.asked))
        self._keypad.draw(p, self._top.pad)
        clear_from = self._requests.draw(p)
        if self.notices.toast:
            self.notices.toast.draw(p, self.host.words, clear_from)
        if ignored := self.touches.ignored:
            ignored.draw(p, self.host.words)
        self.stage.show(p)
        self.painter, self._dirty, self._faults = p, False, 0
        if p.motion.moving:
            self._frames()

    def _repaint_soon(self, *_: object) -> None:
        self._dirty = True
        self._tick_soon()

    def animate(self, *_: object) -> bool:
        """False once all is at rest, which stops the frames."""
        self.painter.motion.advance(self.timeline.time)
        return self.painter.motion.moving

    def on_touch_down(self, touch: Any) -> bool:
        self._turning.touched(touch.uid)
        with self._recovering():
            if not (key := self.touches.key_for(touch, self.painter, self._top, self.busy)):
                return False
            self.stage.pressed = None if self.timeline.calm else key
            self._keypad.clear()
            self._press(key.name, key.press)
        self.tick()
        return True

    def on_touch_up(self, touch: Any) -> None:
        self._turning.lifted(touch.uid)

    def _key_down(self, window: Any, code: int, scancode: int, *_: object) -> None:
        if self.parent and (key := self._keypad.down(scancode)):
            with self._recovering():
                self._press(key, partial(self._keypad.press, key, self._top, self.busy))
            self.tick()

    def _key_up(self, window: Any, code: int, scancode: int) -> None:
        self._keypad.up(scancode)

    def _press(self, name: str, press: Press) -> None:
        self.notices.dismiss()
        self._dirty, on_board, self._pressed_at = True, not self.pages, time.monotonic()
        try:
            press()
        except Refusal as refusal:
            self.notices.say(refusal.message, warning=True)
        if on_board:
            self._turning.pressed(self._game.board, name)
        self._commands.wait(GLANCE_SECONDS)

    def time_tap(self, *_: object) -> None:
        """Call it as each frame goes to the display."""
        if self._pressed_at is not None and not (self._dirty or self._commands):
            self._table.timings.add("tap", time.monotonic() - self._pressed_at)
            self._pressed_at = None

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        """A fault in a screen must not end the evening: the game is on disk, so the board is made anew.

        If that fails too, the start page leads to the other games.
        """
        try:
            yield
        except Exception:
            logging.getLogger(__name__).exception("A screen failed, and was rebuilt")
            self._faults += 1
            self.pages.close_all()
            self.timeline.stop()
            self._game.new_board()
            if self._faults > 1 or not self.host.snapshot.play:
                self.pages.open(StartPage(self.host))
            self.notices.say(Message("kiosk.no_board" if self._faults > 1 else "kiosk.rebuilt"), warning=True)
            self._dirty = True


def run_kiosk(
    table: Table,
    services: Services,
    settings: Settings,
    settings_path: Path,
    quiet: threading.Event,
    fault: Message | None,
) -> None:
    kiosk = Kiosk(table, services, settings, settings_path)
    host = kiosk.host
    offer_check(host, settings_path)
    if fault:
        host.open(FaultPage(host, fault))
    if toast := host.notices.toast:
        click.echo(host.words.say(toast.message), err=True)

    def after_first_frame(*_: object) -> None:
        Window.unbind(on_flip=after_first_frame)
        Clock.schedule_once(lambda _: services.start())
        Clock.schedule_once(lambda _: kiosk.speaker.start(), SOUND_SECONDS)
        Clock.schedule_once(lambda _: kiosk.voice.start(quiet), SOUND_SECONDS)

    Window.set_title("Table Companion")
    Window.bind(on_flip=after_first_frame)
    Window.bind(on_flip=kiosk.time_tap)
    Clock.schedule_interval(kiosk.tick, LOOK_SECONDS)
    Clock.schedule_once(kiosk.tick)
    with closing(kiosk.speaker), closing(kiosk.voice):
        runTouchApp(kiosk)
