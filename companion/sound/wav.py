"""The tunes as files, for a browser to play."""

import io
import wave
from functools import cache

from companion.background.worker_process import WorkerProcess
from companion.core.beats import Cue
from companion.sound.synth import RATE, SAMPLE_BYTES
from companion.sound.tunes import Tune, compose


def tune_file(cue: Cue, steps: int) -> bytes:
    with io.BytesIO() as file:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, SAMPLE_BYTES, RATE, 0, "NONE", ""))
            sound.writeframes(_tunes()[cue].after(steps))
        return file.getvalue()


@cache
def _tunes() -> dict[Cue, Tune]:
    with WorkerProcess() as worker:
        return worker.call(compose)
