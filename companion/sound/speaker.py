"""Plays cues and speech on a thread of its own, so that no tap waits for a device.

At rest the device is closed, unless it is HDMI, which loses a second of sound after each opening.
"""

import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from companion.background.worker_process import WorkerProcess
from companion.core.beats import Cue
from companion.settings import Sound
from companion.sound.mixer import Mixer
from companion.sound.outputs import Output, find_outputs
from companion.sound.synth import RATE, SAMPLE_BYTES
from companion.sound.tunes import Tune, compose

LINGER_SECONDS = 3.0  # of silence before the device is closed: some speakers pop each time it opens
LATE_SECONDS = 0.5  # a sound that has waited longer no longer matches the screen
HDMI_SECONDS = 1.0  # that a display may take to lock on
STUCK_SECONDS = 10.0
RETRY_SECONDS = 60.0  # ALSA fills the log with each failure

log = logging.getLogger(__name__)


class Speaker:
    """Silent until it is started."""

    def __init__(self, settings: Sound, root: Path = Path("/")) -> None:
        self.settings = settings
        self._root = root
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        # The rest belongs to the thread.
        self._tunes: dict[Cue, Tune] = {}
        self._mixer: Mixer | None = None
        self._outputs: list[str] = []  # those there were when it last tried to open one
        self._on_hdmi = False
        self._retry_at = self._ready_at = self._said_at = self._close_at = 0.0

    def start(self) -> None:
        # Adding a variable is not safe while other threads read them. Changing it, as the mixer does, is.
        os.environ.setdefault("AUDIODEV", "default")
        self._jobs.put(self._wake_hdmi)
        self._jobs.put(self._compose)
        self._thread.start()

    def play(self, cue: Cue, steps: int = 0) -> None:
        if self._thread.is_alive() and self.settings.volume and not self.settings.mute:
            self._jobs.put(partial(self._play, cue, steps, time.monotonic()))

    @property
    def is_audible(self) -> bool:
        silent = (
            self.settings.mute or not self.settings.volume or os.environ.get("SDL_AUDIODRIVER") == "dummy"
        )
        return not silent and bool(self._find_outputs())

    def outputs(self) -> list[Output]:
        """All that there are, whichever is chosen."""
        return find_outputs("auto", self._root)

    def say(self, samples: bytes) -> float:
        """It waits for the device, so it is for the voice's thread. Returns the seconds until the end."""
        seconds: Future[float] = Future()

        def job() -> None:
            if seconds.set_running_or_notify_cancel():
                seconds.set_result(self._say(samples))

        self._jobs.put(job)
        try:
            return seconds.result(STUCK_SECONDS)
        except TimeoutError:
            seconds.cancel()
            return 0

    def stop_saying(self) -> None:
        self._jobs.put(lambda: self._mixer.stop_saying() if self._mixer else None)

    def hush(self) -> None:
        if self._thread.is_alive():
            self._jobs.put(self._fade_out)

    def close(self) -> None:
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join(1)  # a stuck device must not hold up the exit

    def _run(self) -> None:
        while job := self._next_job():
            try:
                job()
            except Exception:
                log.exception("A sound failed")
        self._release()

    def _next_job(self) -> Callable[[], object] | None:
        closes = self._mixer and not self._on_hdmi
        try:
            return self._jobs.get(timeout=max(0, self._close_at - time.monotonic()) if closes else None)
        except Empty:
            return self._release

    def _wake_hdmi(self) -> None:
        if self.is_audible and _is_hdmi(self._find_outputs()[0]):
            self._open()

    def _compose(self) -> None:
        if not self._tunes:
            with WorkerProcess() as worker:
                self._tunes = worker.call(compose)

    def _play(self, cue: Cue, steps: int, asked_at: float) -> None:
        self._compose()  # again, if it failed at the start
        if time.monotonic() - asked_at > LATE_SECONDS:
            return
        self._open()
        if self._mixer:
            samples = self._lead_in() + self._tunes[cue].after(steps)
            self._mixer.play(samples, self._gain)
            self._stay_open_for(samples)

    def _say(self, samples: bytes) -> float:
        self._open()
        if not (self._mixer and samples):
            return 0
        samples = self._lead_in() + samples
        self._mixer.say(samples, self._gain)
        seconds = self._stay_open_for(samples)
        self._said_at = time.monotonic() + seconds
        return seconds

    def _lead_in(self) -> bytes:
        """Silence, until the display has locked on."""
        return bytes(SAMPLE_BYTES * round(RATE * max(0, self._ready_at - time.monotonic())))

    @property
    def _gain(self) -> float:
        return (self.settings.volume / 100) ** 2  # squared, so steps sound even

    def _stay_open_for(self, samples: bytes) -> float:
        seconds = len(samples) / SAMPLE_BYTES / RATE
        self._close_at = max(self._close_at, time.monotonic() + seconds + LINGER_SECONDS)
        return seconds

    def _fade_out(self) -> None:
        if self._mixer:
            self._mixer.fade_out()
            self._close_at = min(self._close_at, max(time.monotonic(), self._said_at) + LINGER_SECONDS)

    def _find_outputs(self) -> list[str]:
        outputs = [output.alsa_name for output in find_outputs(self.settings.card, self._root)]
        if not outputs and os.environ.get("SDL_AUDIODRIVER", "alsa") != "alsa":
            return ["default"]  # a driver that needs no card
        return outputs

    def _open(self) -> None:
        """Looks at the cards before each sound, since a speaker may have come or gone."""
        outputs = self._find_outputs()
        if outputs == self._outputs and (self._mixer or time.monotonic() < self._retry_at):
            return
        self._release()
        self._outputs, self._retry_at = outputs, 0.0
        for output in outputs:
            try:
                self._mixer = Mixer(output)
            except OSError as error:
                log.info("No sound from %s: %s", output, error)
            else:
                self._on_hdmi = _is_hdmi(output)
                self._ready_at = time.monotonic() + HDMI_SECONDS * self._on_hdmi
                return
        self._retry_at = time.monotonic() + RETRY_SECONDS

    def _release(self) -> None:
        mixer, self._mixer = self._mixer, None
        self._close_at = 0.0
        if mixer:
            mixer.close()


def _is_hdmi(alsa_name: str) -> bool:
    return "hdmi" in alsa_name.lower()
