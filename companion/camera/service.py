"""The cameras' threads: each opens its camera, keeps it open, and takes the kiosk's commands.

One camera can read both the dice tray and the mat. Its thread then does both, and the mat's own sleeps.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from companion.background.supervisor import Supervised
from companion.camera import load_opencv
from companion.camera.status import SOURCE, Box, CameraStatus, MatStatus, Picture
from companion.core import Die, Message, Refusal
from companion.dice.router import RollRouter

if TYPE_CHECKING:
    from companion.camera.die.pipeline import DiePipeline
    from companion.camera.images import Image
    from companion.camera.mat.pipeline import MatPipeline
    from companion.camera.sources import Source

RETRY_SECONDS = 1.0
FRAME_SECONDS = 0.05  # a faster camera's other frames are not decoded
GLANCE_SECONDS = 0.5  # between looks for a mat that a table with a dice tray may not have


class Capture(Supervised):
    """Nothing is loaded or opened until a camera is chosen. No method for the kiosk blocks."""

    def __init__(self, router: RollRouter) -> None:
        super().__init__("camera", self._run)
        self.watched = False  # a page shows the live picture
        self._router = router

    @property
    def device(self) -> str:
        """What this thread should have open."""
        raise NotImplementedError

    def prepare(self) -> None:
        """A camera is about to be opened."""

    def handle(self, source: "Source", due_at: float) -> float | None:
        """Take the next frame. If it is wanted and no earlier than `due_at`, use it and return its time."""
        raise NotImplementedError

    def stopped(self, fault: Message | None) -> None:
        """There are no pictures. With no fault, another camera or none has been chosen."""
        raise NotImplementedError

    def _run(self) -> None:
        while not self.stopping:
            device = self.device
            if device == "none":
                self.stopped(None)
            else:
                self._use(device)
            if self.device == device:
                self.sleep(None if device == "none" else RETRY_SECONDS)

    def _use(self, device: str) -> None:
        """Open this camera, and read it until it fails or another is chosen."""
        try:
            load_opencv()
            from companion.camera.sources import open_source

            self.prepare()
            with closing(open_source(device)) as source:
                due_at = float("-inf")
                while not self.stopping and self.device == device:
                    if (used_at := self.handle(source, due_at)) is not None:
                        due_at = used_at + FRAME_SECONDS
        except Refusal as refusal:
            self.stopped(refusal.message)
        except Exception:
            self.stopped(Message("camera.fault.stopped"))
            raise
        else:
            self.stopped(None)


class Camera(Capture):
    """The dice tray's camera. Results appear in `status`."""

    def __init__(self, router: RollRouter, source: str, folder: Path, mat: str = "none") -> None:
        super().__init__(router)
        self.source = source
        self.status = CameraStatus()
        self.picture: Picture | None = None  # live, while `watched`
        self.mat = MatCamera(router, mat, self)
        self.folder = folder  # for what both cameras keep
        self._pipeline: DiePipeline | None = None
        self._commands: SimpleQueue[Callable[[DiePipeline], None]] = SimpleQueue()
        self._glanced_at = float("-inf")

    def start(self) -> None:
        super().start()
        self.mat.start()

    def stop(self) -> None:
        super().stop()
        self.mat.stop()

    # For the kiosk

    def choose(self, source: str) -> None:
        self.source = source
        self.wake()
        self.mat.wake()

    def mark(self, left: float, top: float, right: float, bottom: float) -> None:
        self._submit(lambda pipeline: pipeline.mark(Box(left, top, right, bottom)))

    def teach(self, die: Die | None) -> None:
        self._submit(lambda pipeline: pipeline.teach(die))

    def keep(self) -> None:
        self._submit(lambda pipeline: pipeline.keep())

    def again(self, face: int) -> None:
        self._submit(lambda pipeline: pipeline.again(face))

    def settle(self, face: int | None) -> None:
        self._submit(lambda pipeline: pipeline.settle(face))

    def _submit(self, command: "Callable[[DiePipeline], None]") -> None:
        self._commands.put(command)
        self.wake()

    # On its own thread

    @property
    def device(self) -> str:
        return self.source

    def prepare(self) -> None:
        from companion.camera.die.pipeline import DiePipeline

        self._pipeline = self._pipeline or DiePipeline(self._router, self.folder)
        self._pipeline.reset()
        self._run_commands(self._pipeline)

    def handle(self, source: "Source", due_at: float) -> float | None:
        pipeline, mat = self._pipeline, self.mat
        assert pipeline
        wanted, for_mat = self._run_commands(pipeline) or self.watched, mat.shared and mat.is_wanted()
        if for_mat and self.status.box and not (mat.found or mat.watched):
            for_mat = time.monotonic() - self._glanced_at > GLANCE_SECONDS
        else:
            wanted |= for_mat
        now = source.grab(wanted)
        if used := now >= due_at if wanted else for_mat:
            frame = source.retrieve()
            with self._reporting_refusals():
                pipeline.see(frame, now)
            self.picture = pipeline.preview(frame, mat.shared and mat.bidding) if self.watched else None
            if for_mat:
                self._glanced_at = time.monotonic()
                mat.see(frame, now)
        self._publish(pipeline.fault, working=True)
        return now if used else None

    def stopped(self, fault: Message | None) -> None:
        self.picture = None
        if fault:
            self._publish(fault, working=False)
        else:
            self.status = CameraStatus()
            self._router.report(SOURCE, None)
        if self.mat.shared:
            self.mat.lose(fault)

    def _run_commands(self, pipeline: "DiePipeline") -> bool:
        with self._reporting_refusals():
            while not self._commands.empty():
                self._commands.get()(pipeline)
            return pipeline.follow_game()
        return False

    @contextmanager
    def _reporting_refusals(self) -> Iterator[None]:
        """Show a refusal, such as a full disk, as a notice, and keep the camera open."""
        try:
            yield
        except Refusal as refusal:
            self._router.notice = refusal.message

    def _publish(self, fault: Message | None, working: bool) -> None:
        state = Message(fault.key.replace(".fault.", ".state.") if fault else "camera.ready")
        self._router.report(SOURCE, state, fault, Message("camera.detail"))
        status = (self._pipeline.status if self._pipeline else CameraStatus())._replace(
            fault=fault, working=working
        )
        if status != self.status:
            self.status = status


class MatCamera(Capture):
    """The mat's camera. Results appear in `status`."""

    def __init__(self, router: RollRouter, source: str, dice: Camera) -> None:
        super().__init__(router)
        self.status = MatStatus()
        self.picture: Picture | None = None  # live, while `watched`
        self._source, self._dice = source, dice
        self._pipeline: MatPipeline | None = None
        self._lock = threading.Lock()  # both threads are at work for a moment, when the choice changes

    # For the kiosk

    @property
    def source(self) -> str:
        return self._dice.source if self._source == "same" else self._source

    @property
    def shared(self) -> bool:
        return self.source == self._dice.source != "none"

    def choose(self, source: str) -> None:
        self._source = source
        self.wake()

    # On whichever thread has the camera

    @property
    def found(self) -> bool:
        return self._pipeline is not None and self._pipeline.found

    @property
    def bidding(self) -> bool:
        return self._pipeline is not None and self._pipeline.bidding

    def is_wanted(self) -> bool:
        with self._publishing() as pipeline:
            return pipeline.follow_game(self.watched)

    def see(self, frame: "Image", now: float) -> None:
        with self._publishing() as pipeline:
            pipeline.follow_game(self.watched)  # it may have moved on while the frame was awaited
            pipeline.see(frame, now)

    def lose(self, fault: Message | None) -> None:
        with self._lock:
            if self._pipeline:
                self._pipeline.reset()
            if fault and self.status.working and not (self.shared or self.watched):
                self._router.notice = fault  # the router says it of the dice tray's camera
            self._publish(MatStatus(fault, reads=self.status.reads), None)

    @contextmanager
    def _publishing(self) -> Iterator["MatPipeline"]:
        from companion.camera.mat.pipeline import MatPipeline

        with self._lock:
            pipeline = self._pipeline = self._pipeline or MatPipeline(self._router, self._dice.folder)
            yield pipeline
            if self.source != "none":  # it may have been switched off while the frame was awaited
                self._publish(pipeline.status._replace(working=True), pipeline.picture)

    def _publish(self, status: MatStatus, picture: Picture | None) -> None:
        self.picture = picture
        if status != self.status:
            self.status = status

    # On its own thread

    @property
    def device(self) -> str:
        return "none" if self.shared else self.source

    def handle(self, source: "Source", due_at: float) -> float | None:
        wanted = self.is_wanted()
        now = source.grab(wanted)
        if not wanted or now < due_at:
            return None
        self.see(source.retrieve(), now)
        return now

    def stopped(self, fault: Message | None) -> None:
        if not self.shared:
            self.lose(fault)
