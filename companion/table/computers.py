"""Plays the seats that the computer has, at a pace that people can follow."""

import select
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random

from companion.autoplay import bots
from companion.background.supervisor import Supervised
from companion.background.wakeup import WakeupPipe
from companion.background.worker_process import WorkerProcess
from companion.core import Refusal
from companion.play.events import COMPUTER
from companion.play.play import Play
from companion.table.commands import Answer, Chance, Command
from companion.table.table import Table
from companion.table.telling import guide, story

USUAL_PAUSE = 2.2  # seconds to take in the last action
AFTER_UNDO = 6.0
FOR_THE_VOICE = 25.0  # after a move, at most, so that it can finish
LISTEN_SECONDS = 0.2


def pause(play: Play) -> float | None:
    """How long to wait before a computer's move, which would end a moment. None if there is none to make."""
    prompt, head = play.head.prompt, play.head
    if not play.computers.keys() & set(prompt.seats):
        return None
    if play.redo:  # moving now would spoil Redo, so a person goes first if one can
        return None if set(prompt.seats) - play.computers.keys() else AFTER_UNDO
    usual = bots.of(play.game.name).pauses.get(head.actions[-1].kind) if head.actions else None
    return max(usual or USUAL_PAUSE, sum(beat.seconds for beat in story.latest(play)))


def _move(play: Play, thinker: WorkerProcess) -> Command:
    seat = next(seat for seat in play.head.prompt.seats if seat in play.computers)
    if play.head.prompt.kind == "roll":
        return Chance(play.prompt_id, seat, source=COMPUTER)
    seen = bots.observe(play.setup, play.head.state, seat, play.hidden)
    # Not seeded: after an undone reveal, everyone would know its bid.
    action = thinker.call(bots.decide, play.computers[seat], seen, Random())
    return Answer(play.prompt_id, (action,), source=COMPUTER)


def _run(table: Table, stop: WakeupPipe, pace: float, quiet: threading.Event | None) -> None:
    head, since = None, 0.0
    with table.wakeup() as changed, WorkerProcess() as thinker:
        while True:
            changed.clear()
            seen = table.snapshot
            play = seen.play
            if play and play.head is not head:
                head, since = play.head, time.monotonic()
            seconds = pause(play) if play and not seen.proposal else None  # the table is being asked
            seconds = seconds and seconds + guide.reading_time(seen)
            left = None if seconds is None else max(0.0, since + seconds * pace - time.monotonic())
            woken = select.select([stop, changed], [], [], left)[0]
            if stop in woken:
                return
            if not woken and quiet and not quiet.is_set() and time.monotonic() < since + FOR_THE_VOICE:
                quiet.wait(LISTEN_SECONDS)
            elif play and not woken:
                since = time.monotonic()
                try:
                    table.do(_move(play, thinker))
                except Refusal:
                    if table.snapshot is seen:  # nobody moved first, so the move or the disk is at fault
                        raise


@contextmanager
def computers(table: Table, pace: float = 1.0, quiet: threading.Event | None = None) -> Iterator[None]:
    with (
        closing(WakeupPipe()) as stop,
        Supervised("computers", lambda: _run(table, stop, pace, quiet), stop.notify),
    ):
        yield
