"""Says clauses in order. One thread makes them in a worker process, while another plays them."""

import threading
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from companion.background.supervisor import Supervised
from companion.background.timings import Timings
from companion.background.worker_process import WorkerProcess
from companion.sound.speaker import Speaker
from companion.sound.voice import engines
from companion.sound.voice.installed import is_installed
from companion.sound.voice.recordings import Recordings
from companion.text import Language

# Seconds of silence after a clause, by how it ends.
PAUSES = dict.fromkeys(",:;、", 0.1) | dict.fromkeys(".!?。！？", 0.3)
LEAST_PAUSE = 0.04


@dataclass(eq=False)
class Clause:
    lang: Language
    text: str
    samples: bytes | None = None  # until it is made
    due: float | None = None  # when it was asked for, if nothing was before it


class Voice:
    """Silent until it is started. None of its methods waits for the disk, the engine or the speaker."""

    def __init__(self, speaker: Speaker, folder: Path, timings: Timings) -> None:
        self._timings = timings
        self.last: list[str] = []  # the last thing said, since the voice was cut
        self.is_installed = cache(is_installed)
        self._speaker, self._recordings = speaker, Recordings(folder)
        self._maker = Supervised("voice", self._make)
        self._player = threading.Thread(target=self._play, name="speech", daemon=True)
        self._quiet = threading.Event()
        self._quiet.set()
        self._changed = threading.Condition()  # guards all below
        self._lang: Language | None = None  # None frees the engine's memory
        self._queue: deque[Clause] = deque()  # the first is being said
        self._ahead: deque[str] = deque()  # to be made when there is time
        self._failing = self._afresh = False

    def start(self, quiet: threading.Event | None = None) -> None:
        """`quiet` is kept set while nothing is being said."""
        with self._changed:
            self._quiet = quiet or self._quiet
            self._notify()
        self._maker.start()
        self._player.start()

    def close(self) -> None:
        """Without waiting for the clause that is being made: its process ends with ours."""
        self._maker.stopping = True
        self._maker.wake()
        self.prepare(None)

    def is_heard_in(self, lang: Language) -> bool:
        speaker = self._speaker
        return speaker.settings.voice != "off" and speaker.is_audible and self.is_installed(lang)

    @property
    def is_on(self) -> bool:
        return self._lang is not None

    @property
    def speaking(self) -> bool:
        return bool(self._queue)

    def prepare(self, lang: Language | None, clauses: Iterable[str] = ()) -> None:
        """Speak this language from now on, and make these clauses ahead. None silences it."""
        with self._changed:
            if lang != self._lang:
                self._queue.clear()
                self._lang, self.last = lang, []
            self._ahead = deque(clauses)
            self._notify()

    def expect(self, clauses: list[str]) -> None:
        """They are soon to be said."""
        with self._changed:
            self._ahead.extendleft(reversed(clauses))
            self._notify()

    def say(self, clauses: list[str]) -> None:
        """After what is being said."""
        with self._changed:
            if clauses and self._lang and not self._failing:
                self.last, self._afresh = clauses if self._afresh else self.last + clauses, False
                for text in clauses:
                    self._queue.append(
                        Clause(self._lang, text, due=None if self._queue else time.monotonic())
                    )
                self._notify()

    def cut(self) -> None:
        with self._changed:
            self._queue.clear()
            self._afresh = True
            self._notify()

    def again(self) -> None:
        self.cut()
        self.say(self.last)

    def _notify(self) -> None:
        (self._quiet.clear if self._queue else self._quiet.set)()
        self._changed.notify_all()

    # The player's thread

    def _play(self) -> None:
        while not self._maker.stopping:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._maker.stopping)
                clause = self._queue[0] if self._queue else None
            if clause:
                self._play_one(clause)

    def _play_one(self, clause: Clause) -> None:
        def is_cut() -> bool:
            return not self._queue or self._queue[0] is not clause

        samples = clause.samples or self._recordings.read(clause.lang, clause.text)
        with self._changed:
            self._changed.wait_for(lambda: is_cut() or samples or clause.samples is not None)
            if is_cut():
                return
        seconds = self._speaker.say(samples or clause.samples or b"")
        if clause.due:
            self._timings.add("speech", time.monotonic() - clause.due)
        with self._changed:
            if self._changed.wait_for(is_cut, seconds + PAUSES.get(clause.text[-1:], LEAST_PAUSE)):
                self._speaker.stop_saying()
            else:
                self._queue.popleft()
                self._notify()

    # The maker's thread

    def _make(self) -> None:
        try:
            while not self._maker.stopping:
                with self._changed:
                    self._changed.wait_for(lambda: self._lang or self._maker.stopping)
                    lang = self._lang
                if lang:
                    self._make_in(lang)
        except Exception:
            self._failing = True  # half a sentence is worse than none
            self.cut()
            if not self._maker.stopping:
                raise

    def _make_in(self, lang: Language) -> None:
        """Until the language changes, which ends the process."""
        recordings = self._recordings
        with WorkerProcess() as worker:
            worker.call(engines.load, lang)
            self._failing = False
            while clause := self._next_to_make(lang):
                samples = recordings.read(lang, clause.text)
                if is_new := samples is None:
                    samples = worker.call(engines.speak, lang, clause.text)
                with self._changed:
                    clause.samples = samples
                    self._notify()
                if is_new and samples:
                    recordings.keep(lang, clause.text, samples)

    def _next_to_make(self, lang: Language) -> Clause | None:
        def unmade() -> Clause | None:
            return next((clause for clause in self._queue if clause.samples is None), None)

        with self._changed:
            self._changed.wait_for(lambda: self._lang != lang or unmade() or self._ahead)
            return None if self._lang != lang else unmade() or Clause(lang, self._ahead.popleft())
