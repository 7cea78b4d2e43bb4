"""The kiosk's one widget: it follows the Table, paints the top screen and passes taps to its keys."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from kivy.base import runTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion import settings as settings_file
from companion.core import Message, Refusal
from companion.kiosk import toast
from companion.kiosk.board import narration
from companion.kiosk.board.timeline import Timeline
from companion.kiosk.pages.camera.follow import CameraFollower, reaction_seconds
from companion.kiosk.pages.device.check import offer_check
from companion.kiosk.pages.device.fault import FaultPage
from companion.kiosk.pages.device.follow import AddressFollower
from companion.kiosk.pages.device.panel import Panel
from companion.kiosk.pages.guide.layout import OpeningPage
from companion.kiosk.pages.join import draw_request
from companion.kiosk.pages.start import StartPage
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.lettering import find_font
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.stage import Stage
from companion.kiosk.screen import Screen, Services
from companion.kiosk.taps import TapGuard
from companion.kiosk.toast import Toast
from companion.play.play import Play
from companion.settings import Settings
from companion.sound.speaker import Speaker
from companion.storage import editions
from companion.table.commands import Command
from companion.table.seats import phone_entry
from companion.table.snapshot import News, Snapshot
from companion.table.stored.offers import editions_on_offer
from companion.table.table import Table
from companion.table.telling import guide
from companion.text import Language, Words

LOOK_SECONDS = 0.05  # at what phones and readers have done; every frame would cost idle time
GLANCE_SECONDS = 0.004  # less than the frame's sleep, and saves a frame when the disk is quick
MARGIN = 6
SOUND_SECONDS = 1  # the server starts first
STEADY_KEYS = ("log", "join", "menu")  # the same whatever has happened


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
        self.services = services
        self.panel = Panel(self, services.machine, settings.screen, clock)
        self.snapshot = table.snapshot
        self.folder = table.folder
        self.pages: list[Screen] = []  # over the board
        self.toast: Toast | None = None
        self.speaker = Speaker(settings.sound)
        self.timeline = Timeline(clock, self.speaker, settings.screen.calm)
        self._table = table
        self._camera = CameraFollower(self)
        self._address = AddressFollower(self)
        self._settings_path = settings_path
        self._clock = clock
        self.font = find_font(settings.screen.font)
        self._board: Screen | None = None
        self._saver = ThreadPoolExecutor(1, thread_name_prefix="settings")
        self._sent: tuple[Future[Any], Callable[[], object] | None] | None = None
        self._outside: tuple[object, ...] = ()
        self._reader_notice: Message | None = None
        self._storage_notice: Message | None = None
        self._told = 0  # the number of the last news shown
        self.stage = Stage(self)
        self._guard = TapGuard(clock)
        self._tick_soon = Clock.create_trigger(self.tick)
        self._frames = Clock.create_trigger(self.animate, 0, interval=True)
        self._dirty = True
        self.painter = Painter(800, 480, self.font)
        Window.clearcolor = theme.NIGHT
        self._speak(settings.lang)
        self._new_board()
        if not self.snapshot.play or self.snapshot.play.over:
            self.open(StartPage(self))
        else:
            self._show_opening(self.snapshot.play)
            narration.teach(self.timeline, None, self.snapshot.play)
        self.bind(size=self._repaint_soon)

    # What screens ask for

    def send(self, command: Command, then: Callable[[], object] | None = None) -> None:
        self._sent = (self._table.submit(command), then)

    def save_setting(self, key: str, value: object) -> None:
        self._sent = (self._saver.submit(settings_file.save, self._settings_path, key, value), None)

    def find_editions(self, game: str, then: Callable[[list[editions.EditionChoice]], object]) -> None:
        found = self._saver.submit(editions_on_offer, self._table.folder, game, self.snapshot.last(game))
        self._sent = (found, lambda: then(found.result()))

    def open(self, page: Screen) -> None:
        self.pages.append(page)
        page.opened()

    def back(self) -> None:
        self.pages.pop().closed()

    def show_board(self) -> None:
        while self.pages:
            self.back()

    def say(self, message: Message, warning: bool = False) -> None:
        self.toast = Toast(message, warning, self._clock() + toast.SECONDS)
        self._dirty = True

    def switch_language(self) -> None:
        self._speak("en" if self.words.lang == "ja" else "ja")
        self.save_setting("lang", self.words.lang)

    def _speak(self, lang: Language) -> None:
        self.words = Words(lang, self.snapshot.play.setup.players if self.snapshot.play else ())

    # Following the Table

    @property
    def finger(self) -> tuple[float, float]:
        return self._guard.spot

    @property
    def busy(self) -> bool:
        return self._sent is not None

    def tick(self, *_: object) -> None:
        """It only looks: nothing here waits for the disk."""
        with self._recovering():
            self._catch_up()

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        """A fault in a screen must not end the evening: the game is on disk, so the screen is made anew."""
        try:
            yield
        except Exception:
            logging.getLogger(__name__).exception("A screen failed, and was rebuilt")
            board_failed_again = not self.pages and self.toast and self.toast.message.key == "kiosk.rebuilt"
            self.show_board()
            self._new_board()
            if board_failed_again or not self._board:
                self.open(StartPage(self))
            self.say(Message("kiosk.rebuilt"), warning=True)

    def _catch_up(self) -> None:
        self._dirty |= self.panel.tick(self.snapshot)
        sent = self._sent
        if sent and not sent[0].done():
            self._tick_soon()
            return
        self._sent = None
        if self._table.snapshot is not self.snapshot:
            self._follow(self._table.snapshot, expected=sent is not None)
        if sent:
            self._settle(*sent)
        self._dirty |= self.timeline.tick()
        self._dirty |= bool(self.pages) and self.pages[-1].refresh()
        if self.pages and self.pages[-1].finished:
            self.back()
        if self._camera.turn_pages() | self._address.turn_pages():
            self._dirty = True
            self._guard.surprise()
        if (notice := self.services.reader_notice) and notice is not self._reader_notice:
            self._reader_notice = notice
            self.say(notice)
        if (notice := self.snapshot.notice) and notice is not self._storage_notice:
            self._storage_notice = notice
            self.open(FaultPage(self, notice, "storage.title", self.snapshot.recovered))
            self._dirty = True
        if (news := self.snapshot.news) and news[-1].number > self._told:
            self._tell(news)
        if self.toast and self._clock() > self.toast.until:
            self.toast, self._dirty = None, True
        # One at a time, and not while a phone's question takes the notice's place.
        if not self.toast and not self.snapshot.seating.asking and (fault := self.services.take_fault()):
            self.say(fault, warning=True)
        before, self._outside = self._outside, self._look_outside()
        if self._dirty or before != self._outside:
            self.repaint()

    def _look_outside(self) -> tuple[object, ...]:
        """What screens show that does not come from the Table."""
        others, camera = self.services, self._camera.watch()
        return (others.join_url, others.reader_states, others.router.revision, others.inbox.waiting, camera)

    def _tell(self, news: Sequence[News]) -> None:
        """Two often come together, as when a phone takes a seat and names it."""
        *earlier, last = [each.message for each in news if each.number > self._told]
        if not earlier and len(news) > 1 and self.toast and self.toast.message is news[-2].message:
            earlier = [self.toast.message]
        self._told = news[-1].number
        self.say(Message("list.both", {"first": earlier[-1], "second": last}) if earlier else last)

    def _settle(self, future: Future[Any], then: Callable[[], object] | None) -> None:
        self._dirty = True
        try:
            future.result()
        except Refusal as refusal:
            self.say(refusal.message, warning=True)
        else:
            if then:
                then()

    def _follow(self, snapshot: Snapshot, expected: bool) -> None:
        before, self.snapshot = self.snapshot, snapshot
        old, play = before.play, snapshot.play
        self._dirty = True
        self._speak(self.words.lang)
        if not play:
            return
        new_prompt = not old or play.prompt_id != old.prompt_id
        if not old or play.id != old.id:
            self.show_board()
            self._show_opening(play)
        narration.narrate(self.timeline, old, play)
        if new_prompt:
            self._new_board()
            if notice := play.notice() or phone_entry.notice(play):
                self.say(notice)
        awaits_others = old and play.head.prompt.seats != old.head.prompt.seats
        board_changed = not self.pages and (new_prompt or awaits_others)
        if not expected and (board_changed or snapshot.seating.asking != before.seating.asking):
            self._guard.surprise(STEADY_KEYS, reaction_seconds(old, play))

    def _show_opening(self, play: Play) -> None:
        if guide.is_opening(play):
            self.open(OpeningPage(self))

    def animate(self, *_: object) -> bool:
        """False once all is at rest, which stops the frames."""
        self.painter.motion.advance(self.timeline.time)
        return self.painter.motion.moving

    def _new_board(self) -> None:
        """Half-made choices live in the board, and so end with their prompt."""
        play = self.snapshot.play
        self._board = part_of(play.game.name).board(self) if play else None

    # Painting

    @property
    def _top(self) -> Screen:
        screen = self.pages[-1] if self.pages else self._board
        assert screen
        return screen

    def _repaint_soon(self, *_: object) -> None:
        self._dirty = True
        self._tick_soon()

    def repaint(self) -> None:
        p = Painter(int(self.width), int(self.height), self.font, self.timeline.time)
        self._dirty = False
        screen = self._top
        screen.draw(p, p.area.inset(MARGIN))
        if self.snapshot.seating.asking:
            draw_request(screen, p)
        elif self.toast:
            self.toast.draw(p, self.words)
        self.stage.show(p)
        self.painter = p
        if p.motion.moving:
            self._frames()

    # Taps

    def on_touch_down(self, touch: Any) -> bool:
        if self.panel.wake():
            self._guard.surprise()  # neither the waking touch nor its bounce presses a key
        key = self.stage.key_at(*touch.pos)
        spot = (touch.x / self.painter.unit, (self.height - touch.y) / self.painter.unit)
        if not key or touch.is_mouse_scrolling or self.busy:
            return False
        x, y = (self.painter.unit * each for each in self.finger)
        under_finger = getattr(self.stage.key_at(x, self.height - y), "name", "")
        often_twice = self._top.often_twice(key.name)
        if not self._guard.accepts(spot, key.name, key.repeats, often_twice, under_finger):
            return False
        self.toast, self._dirty = None, True
        self.stage.pressed = None if self.timeline.calm else key
        with self._recovering():
            try:
                key.press()
            except Refusal as refusal:
                self.say(refusal.message, warning=True)
            if self._sent:
                wait([self._sent[0]], GLANCE_SECONDS)
            self._catch_up()
        return True


def run_kiosk(
    table: Table, services: Services, settings: Settings, settings_path: Path, fault: Message | None
) -> None:
    kiosk = Kiosk(table, services, settings, settings_path)
    offer_check(kiosk, settings_path)
    if fault:
        kiosk.open(FaultPage(kiosk, fault))
    if kiosk.toast:
        click.echo(kiosk.words.say(kiosk.toast.message), err=True)

    def after_first_frame(*_: object) -> None:
        Window.unbind(on_flip=after_first_frame)
        Clock.schedule_once(lambda _: services.start())
        Clock.schedule_once(lambda _: kiosk.speaker.start(), SOUND_SECONDS)

    Window.set_title("Table Companion")
    Window.bind(on_flip=after_first_frame)
    Clock.schedule_interval(kiosk.tick, LOOK_SECONDS)
    Clock.schedule_once(kiosk.tick)
    with closing(kiosk.speaker):
        runTouchApp(kiosk)
