"""The camera's thread: it opens the chosen camera, keeps it open, and takes the kiosk's commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from companion.camera import load_opencv
from companion.camera.interfaces import RollRouter
from companion.camera.status import SOURCE, Box, CameraStatus, Picture
from companion.core import Die, Message, Refusal
from companion.table.supervisor import Supervised

if TYPE_CHECKING:
    from companion.camera.pipeline import Pipeline
    from companion.camera.sources import Source

RETRY_SECONDS = 1.0
FRAME_SECONDS = 0.05  # a faster camera's other frames are not decoded


class Camera(Supervised):
    """Nothing is loaded or opened until a camera is chosen. No method blocks: results appear in `status`."""

    def __init__(self, router: RollRouter, source: str, folder: Path) -> None:
        super().__init__("camera", self._run)
        self.source = source
        self.status = CameraStatus()
        self.picture: Picture | None = None  # live, while `watched`
        self.watched = False
        self._router = router
        self._folder = folder
        self._pipeline: Pipeline | None = None
        self._commands: SimpleQueue[Callable[[Pipeline], None]] = SimpleQueue()

    # For the kiosk

    def choose(self, source: str) -> None:
        self.source = source
        self.wake()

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

    def _submit(self, command: "Callable[[Pipeline], None]") -> None:
        self._commands.put(command)
        self.wake()

    # On its own thread

    def _run(self) -> None:
        while not self.stopping:
            source = self.source
            if source == "none":
                self.status, self.picture = CameraStatus(), None
                self._router.report(SOURCE, None)
            else:
                self._use_source(source)
            if self.source == source:
                self.sleep(None if source == "none" else RETRY_SECONDS)

    def _use_source(self, name: str) -> None:
        """Open this camera, and read it until it fails or another is chosen."""
        try:
            if not self._pipeline:
                load_opencv()
                from companion.camera.pipeline import Pipeline

                self._pipeline = Pipeline(self._router, self._folder)
            from companion.camera.sources import open_source

            self._pipeline.reset()
            self._run_commands(self._pipeline)
            source = open_source(name)
            try:
                self._watch(self._pipeline, source, name)
            finally:
                source.close()
        except Refusal as refusal:
            self._publish(refusal.message, working=False)
        except Exception:
            self._publish(Message("camera.fault.stopped"), working=False)
            raise

    def _watch(self, pipeline: "Pipeline", source: "Source", name: str) -> None:
        decoded_at = float("-inf")
        while not self.stopping and self.source == name:
            wanted = self._run_commands(pipeline) or self.watched
            now = source.grab(wanted)
            if wanted and now - decoded_at >= FRAME_SECONDS:
                frame, decoded_at = source.retrieve(), now
                with self._reporting_refusals():
                    pipeline.see(frame, now)
                self.picture = pipeline.preview(frame) if self.watched else None
            self._publish(pipeline.fault, working=True)

    def _run_commands(self, pipeline: "Pipeline") -> bool:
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
        if not working:
            self.picture = None
        if status != self.status:
            self.status = status
