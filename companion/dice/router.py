"""Passes every reader's rolls to the Table. One throw is one roll, however many readers saw it.

A source's id is its kind, then whatever tells it from others of that kind: "gpio", "pixels 06F08A5A".
"""

import threading
import time
from collections import Counter
from textwrap import shorten
from typing import Any, Literal, NamedTuple

from companion.core import D12, FACES, Die, Message, Refusal, Roll
from companion.dice.fairness import Histogram
from companion.table.commands import Answer, Chance, Undo
from companion.table.snapshot import Snapshot
from companion.table.stored.roll_counts import Rolled, count_rolls
from companion.table.table import Table

QUIET_SECONDS = 1.0
TAPPED = ("kiosk", "phone")  # one die, whichever screen its face was tapped on
ALWAYS_D12 = ("pixels", "app")

Reading = int | Literal["roll", "undo"]


def kind_of(source: str) -> str:
    return source.partition(" ")[0]


def cause_of(error: Exception) -> str:
    """Short enough for the screen."""
    return shorten(str(error).partition(". ")[0], 60, placeholder="…") or type(error).__name__


class Source(NamedTuple):
    id: str
    state: Message | None = None  # two or three words: the board shows it too
    advice: Message | None = None  # what to do about a fault; None while it works
    detail: Message | None = None
    last: Reading | None = None
    readings: int = 0

    @property
    def kind(self) -> str:
        return kind_of(self.id)


class RollRouter:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.notice: Message | None = None  # a new object for each thing that the kiosk should say
        self.revision = 0  # grows whenever the dice screen has something new to show
        self.trying = False  # "on trial": the dice screen shows readings, and the game gets none
        self._lock = threading.RLock()
        self._sources: dict[str, Source] = {}
        self._played = Counter[Rolled]()
        self._tried = Counter[Rolled]()

    # For readers

    @property
    def roll_due(self) -> bool:
        return self.table.snapshot.roll_due and not self.trying

    def report(
        self, source: str, state: Message | None, advice: Message | None = None, detail: Message | None = None
    ) -> None:
        """Set a source's state, or with None unlist it. When a working source fails, the kiosk says so."""
        with self._lock:
            before, play = self._source(source), self.table.snapshot.play
            in_play = play and not play.over and not self.trying
            if advice and before.state and not before.advice and in_play:
                self.notice = Message("dice.failed", {"state": state})
            self._update(source, state=state, advice=advice, detail=detail)

    def roll(self, source: str, face: int | None, seen: Snapshot, die: Die | None = None) -> int | None:
        """Answer the prompt that stood when the reading arrived. No face asks the app to roll.

        Returns the face once it is on disk, or None: a refused reading is never kept for later.
        `die` is for a source that knows which die it saw, whichever the game uses.
        """
        die = die or _die_of(source, seen)
        if face not in FACES and face in die.marks:  # a mark such as 0, which is no face's number
            face = die.face(face)
        if self._is_trial(source, "roll" if face is None else face, die):
            return None
        try:
            if not seen.play or not seen.roll_due:
                raise Refusal("dice.not_due")
            if time.monotonic() - seen.rolled_at < QUIET_SECONDS:
                raise Refusal("dice.too_soon")
            prompt = seen.play.prompt_id
            if face is None:
                after = self.table.do(Chance(prompt, source=source))
            else:
                after = self.table.do(Answer(prompt, (Roll(face),), source=source))
        except Refusal as refusal:
            self.notice = Message("dice.ignored", {"why": refusal.message})
            return None
        assert after.play
        return next(
            act.face for move in after.play.head.back() for act in move.actions if isinstance(act, Roll)
        )

    def undo(self, source: str, seen: Snapshot) -> bool:
        if self._is_trial(source, "undo"):
            return False
        try:
            self.table.do(Undo(seen.play.revision if seen.play else None, source=source))
        except Refusal as refusal:
            self.notice = refusal.message
            return False
        return True

    def mark_changed(self) -> None:
        """Make the kiosk repaint the dice screen."""
        with self._lock:
            self.revision += 1

    def _is_trial(self, source: str, reading: Reading, die: Die = D12) -> bool:
        with self._lock:
            if isinstance(reading, str) or reading in FACES:
                last = reading
                if isinstance(reading, int) and die.mark(reading) not in FACES:
                    last = die.mark(reading)  # as the die and the histogram show it
                self._update(source, last=last, readings=self._source(source).readings + 1)
                if self.trying and isinstance(reading, int):
                    self._tried[Rolled(source, reading, die)] += 1
            return self.trying

    def _source(self, source: str) -> Source:
        return self._sources.get(source, Source(source))

    def _update(self, source: str, **changes: Any) -> None:
        before = self._source(source)
        if (after := before._replace(**changes)) != before:
            self._sources = {**self._sources, source: after}  # a copy, so the kiosk reads it with no lock
            self.mark_changed()

    # For the kiosk

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(source for source in self._sources.values() if source.state)

    @property
    def states(self) -> tuple[Message, ...]:
        """The one state that the board has room for: a fault, or else the newest source's."""
        ranked = sorted(self.sources, key=lambda source: bool(source.advice))
        return tuple(source.state for source in ranked[-1:] if source.state)

    def try_out(self, trying: bool) -> None:
        with self._lock:
            self.trying = trying
        self.table.notify()  # `roll_due` has changed for the readers
        if trying:
            threading.Thread(target=self._count, name="roll counts").start()

    def histogram(self, source: str, trial: bool) -> Histogram:
        """Counts only the die now in use, since dice with other marks cannot share a histogram."""
        always_d12 = kind_of(source) in ALWAYS_D12
        die = _die_of(source, self.table.snapshot)
        with self._lock:
            counts = [
                (roll.face, count)
                for roll, count in (self._tried if trial else self._played).items()
                if ("tap" if kind_of(roll.source) in TAPPED else roll.source) == source
                and (always_d12 or roll.die == die)
            ]
        return Histogram.of(counts, die)

    def clear_trial(self, source: str) -> None:
        with self._lock:
            self._tried = Counter({roll: n for roll, n in self._tried.items() if roll.source != source})

    def _count(self) -> None:
        try:
            self._played = count_rolls(self.table)
        except Refusal as refusal:
            self.notice = refusal.message
        self.mark_changed()


def _die_of(source: str, snapshot: Snapshot) -> Die:
    return snapshot.play.die if snapshot.play and kind_of(source) not in ALWAYS_D12 else D12
