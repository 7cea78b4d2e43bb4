"""Keeps the screen in step with the Table."""

from companion.core import Message
from companion.kiosk.board import narration
from companion.kiosk.board.announcer import Announcer
from companion.kiosk.board.live import STEADY_KEYS, LiveBoard
from companion.kiosk.pages.camera.follow import reaction_seconds
from companion.kiosk.pages.device.fault import FaultPage
from companion.kiosk.pages.guide.layout import OpeningPage
from companion.kiosk.pages.start import StartPage
from companion.kiosk.screen import Host
from companion.play.play import Play
from companion.table.seats import phone_entry
from companion.table.snapshot import Snapshot
from companion.table.telling import guide
from companion.text import Words


class TableFollower:
    def __init__(self, host: Host) -> None:
        self.board = LiveBoard(host)
        self._host = host
        self._announcer = Announcer(host)
        self._storage_notice: Message | None = None
        self._held = False  # the prompt, when the timeline was last looked at

    def begin(self) -> None:
        """A game in progress resumes."""
        host, play = self._host, self._host.snapshot.play
        if not play or play.over:
            host.open(StartPage(host))
        else:
            self._show_opening(play)
            narration.teach(host.timeline, None, play)

    def new_board(self) -> None:
        self.board = LiveBoard(self._host)

    def follow(self, snapshot: Snapshot, expected: bool) -> None:
        """It is `expected` when a tap here brought it about."""
        host = self._host
        before, host.snapshot = host.snapshot, snapshot
        old, play, had_pages = before.play, snapshot.play, bool(host.pages)
        host.words = Words(host.words.lang, play.setup.players if play else ())
        if not play:
            return
        if new_prompt := not old or play.prompt_id != old.prompt_id:
            self.new_board()
        if not old or play.id != old.id:
            host.show_board()
            self._show_opening(play)
        elif snapshot.granted != before.granted and not snapshot.inviting:  # set-up may hold typed names
            host.show_board()  # a phone changed the game that the pages were opened on
        self._announcer.follow(old, narration.narrate(host.timeline, old, play))
        if new_prompt and (notice := play.notice() or phone_entry.notice(play)):
            host.say(notice)
        awaits_others = old and play.head.prompt.seats != old.head.prompt.seats
        if not expected and had_pages and not host.pages:
            host.device.taps.surprise()
        elif not expected and not host.pages and (new_prompt or awaits_others):
            host.device.taps.surprise(STEADY_KEYS, reaction_seconds(old, play))

    def tick(self) -> bool:
        """True if there is something new to draw."""
        host = self._host
        changed = host.timeline.tick(host.device.voice.speaking)
        self._announcer.tick()
        held, self._held = self._held, host.timeline.holds_prompt
        if held and not self._held and not host.pages:  # a finger may be on its way to skip
            host.device.taps.surprise(STEADY_KEYS)
        if (notice := host.snapshot.notice) and notice is not self._storage_notice:
            self._storage_notice = notice
            host.open(FaultPage(host, notice, "storage.title", host.snapshot.recovered))
        return changed

    def _show_opening(self, play: Play) -> None:
        if guide.is_opening(play):
            self._host.open(OpeningPage(self._host))
