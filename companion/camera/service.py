"""The camera's thread: it opens the chosen camera, keeps it open, and takes the kiosk's orders."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from companion.camera import load_opencv
from companion.camera.interfaces import RollRouter
from companion.camera.shown import SOURCE, Box, Picture, Shown
from companion.core import Die, Message, Refusal
from companion.table.supervisor import Supervised

if TYPE_CHECKING:
    from companion.camera.live import Live
    from companion.camera.sources import Source

RETRY_SECONDS = 1.0
FRAME_SECONDS = 0.05  # a faster camera's other frames are not decoded


class Camera(Supervised):
    """Nothing is loaded or opened until a camera is chosen. No method waits: each result shows in `shown`."""

    def __init__(self, router: RollRouter, source: str, folder: Path) -> None:
        super().__init__("camera", self._run)
        self.source = source
        self.shown = Shown()
        self.picture: Picture | None = None  # live, while `watched`
        self.watched = False
        self._router = router
        self._folder = folder
        self._live: Live | None = None
        self._orders: SimpleQueue[Callable[[Live], None]] = SimpleQueue()

    # For the kiosk

    def choose(self, source: str) -> None:
        self.source = source
        self.wake()

    def mark(self, left: float, top: float, right: float, bottom: float) -> None:
        self._order(lambda live: live.mark(Box(left, top, right, bottom)))

    def teach(self, die: Die | None) -> None:
        self._order(lambda live: live.teach(die))

    def keep(self) -> None:
        self._order(lambda live: live.keep())

    def again(self, face: int) -> None:
        self._order(lambda live: live.again(face))

    def settle(self, face: int | None) -> None:
        self._order(lambda live: live.settle(face))

    def _order(self, order: "Callable[[Live], None]") -> None:
        self._orders.put(order)
        self.wake()

    # On its own thread

    def _run(self) -> None:
        while not self.stopping:
            source = self.source
            if source == "none":
                self.shown, self.picture = Shown(), None
                self._router.report(SOURCE, None)
            else:
                self._attend(source)
            if self.source == source:
                self.sleep(None if source == "none" else RETRY_SECONDS)

    def _attend(self, name: str) -> None:
        """Until the camera fails or another is chosen."""
        try:
            if not self._live:
                load_opencv()
                from companion.camera.live import Live

                self._live = Live(self._router, self._folder)
            from companion.camera.sources import open_source

            self._live.lose_sight()
            self._catch_up(self._live)
            source = open_source(name)
            try:
                self._watch(self._live, source, name)
            finally:
                source.close()
        except Refusal as refusal:
            self._show(refusal.message, working=False)
        except Exception:
            self._show(Message("camera.fault.stopped"), working=False)
            raise

    def _watch(self, live: "Live", source: "Source", name: str) -> None:
        decoded_at = float("-inf")
        while not self.stopping and self.source == name:
            wanted = self._catch_up(live) or self.watched
            now = source.grab(wanted)
            if wanted and now - decoded_at >= FRAME_SECONDS:
                frame, decoded_at = source.retrieve(), now
                with self._saying_refusals():
                    live.see(frame, now)
                self.picture = live.preview(frame) if self.watched else None
            self._show(live.fault, working=True)

    def _catch_up(self, live: "Live") -> bool:
        with self._saying_refusals():
            while not self._orders.empty():
                self._orders.get()(live)
            return live.keep_up()
        return False

    @contextmanager
    def _saying_refusals(self) -> Iterator[None]:
        """Such as a full disk, which is no reason to close the camera."""
        try:
            yield
        except Refusal as refusal:
            self._router.notice = refusal.message

    def _show(self, fault: Message | None, working: bool) -> None:
        state = Message(fault.key.replace(".fault.", ".state.") if fault else "camera.ready")
        self._router.report(SOURCE, state, fault, Message("camera.detail"))
        shown = (self._live.shown if self._live else Shown())._replace(fault=fault, working=working)
        if not working:
            self.picture = None
        if shown != self.shown:
            self.shown = shown
