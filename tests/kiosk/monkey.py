"""Taps the kiosk at random while phones, dice, undo and computer players all go at once.

`python -m tests.kiosk.monkey [TAPS [SEED]]` is the long run.
"""

import logging.handlers
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.core import MARKS, Decision, Refusal, TableOptions
from companion.core.registry import GAMES
from companion.storage.record import new_setup
from companion.table.commands import (
    Answer,
    AutoPass,
    Claim,
    EndNow,
    Free,
    HandOver,
    Join,
    Propose,
    Redo,
    Rematch,
    Rename,
    Start,
    TakeBack,
    Undo,
    Unjoin,
    Vote,
)
from companion.table.computers import computers
from tests.helpers import LONG_NAMES, open_table, random_action, wait_for
from tests.kiosk.driver import drive

ELSEWHERE = {"undo", "redo", "wrong", "log", "join", "menu", "help", "track", "start", "prices"}
BETWEEN_CHECKS = 100


def from_a_phone(snapshot, rng):
    """A phone joins the next game, asks something of the table, or answers another's request."""
    seated, kind = list(snapshot.seating.phones.values()), rng.random()
    phone = f"phone {rng.randrange(6)}"
    if kind < 0.4 or not seated:
        joining = Join(phone, rng.choice([*LONG_NAMES, "Player 2"]), rng.randrange(MARKS))
        return rng.choice([joining, joining, Unjoin(phone)])
    sender = {"source": "phone", "phone": rng.choice(seated)}
    if snapshot.proposal and kind < 0.8:
        return Vote(snapshot.proposal.id, rng.random() < 0.8, **sender)
    game = rng.choice(list(GAMES))
    marks = tuple(rng.sample(range(MARKS), rng.choice(GAMES[game].seats)))
    setup = new_setup(game, rng.sample(LONG_NAMES, len(marks)))
    new_game = Start(setup, TableOptions(chosen_marks=marks), random_start=True)
    hand_over = HandOver(rng.randrange(len(snapshot.play.people)), "easy")
    wishes = [TakeBack(), TakeBack(entry=True), hand_over, EndNow(), Rematch(), new_game]
    return Propose(rng.choices(wishes, [12, 3, 2, 1, 1, 1])[0], **sender)


def meddle(table, router, rng):
    snapshot = table.snapshot
    if rng.random() < 0.12:
        table.do(from_a_phone(snapshot, rng))
    if not (play := snapshot.play):
        return
    seat, kind = rng.randrange(len(play.setup.players)), rng.random()
    if kind < 0.6 and not play.over:
        action = random_action(play.game, play.head.state, rng)
        if isinstance(action, Decision):
            table.do(Answer(play.prompt_id, (action,), source="phone"))
    elif kind < 0.8:
        router.roll("serial pad", rng.choice([None, *range(14)]), snapshot)
    else:
        claim, rest = Claim(seat, f"phone {rng.randrange(6)}"), AutoPass(play.prompt_id, seat, on=True)
        table.do(
            rng.choice(
                [Undo(), Undo(), Redo(), claim, Free(seat), rest, Rename(seat, rng.choice(LONG_NAMES))]
            )
        )


@contextmanager
def meddling(table, router, rng):
    def run():
        while not stop.wait(0.02):
            with suppress(Refusal):
                meddle(table, router, rng)

    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        try:
            yield
        finally:
            stop.set()
        running.result()


def tap_one(ui, rng, names):
    with suppress(KeyError):  # the screen moved on first
        ui.tap(rng.choice(names), after=rng.choice([0.05, 0.3, 0.3, 0.3]))


def find_a_way_forward(ui, rng):
    """From wherever it is, taps alone lead back to the board and make the game move."""
    for _ in range(20):
        if way := next((name for name in ("allow", "resume", "back") if name in ui.keys), None):
            ui.tap(way)
    head = ui.play and ui.play.head
    for _ in range(600):
        if ui.play and ui.play.head is not head:
            return
        names = [name for name in ui.keys if name not in ELSEWHERE and not name.startswith("chart.")]
        if "begin" in names:  # left to chance, set-up can go on for ever
            ui.tap("begin")
        elif names:
            tap_one(ui, rng, names)
        else:
            wait_for(lambda: ui.play.head is not head)  # the computer's move
    raise AssertionError(f"no way forward from {sorted(ui.keys)}")


def monkey(ui, taps, seed):
    """Returns how often each screen was tapped."""
    rng, visits = random.Random(seed), Counter()
    with computers(ui.table, pace=0.01):
        while visits.total() < taps:
            with meddling(ui.table, ui.kiosk.services.router, random.Random(rng.random())):
                for _ in range(BETWEEN_CHECKS):
                    names = sorted(ui.keys)
                    visits[
                        type(ui.kiosk.pages[-1]).__name__ if ui.kiosk.pages else ui.play.head.prompt.kind
                    ] += 1
                    # Left to chance alone, it would hardly ever stay on the board.
                    staying = [name for name in names if name not in ELSEWHERE] if rng.random() < 0.7 else []
                    tap_one(ui, rng, ["back"] if "back" in names and rng.random() < 0.1 else staying or names)
            find_a_way_forward(ui, rng)
    return visits


def main(taps="20000", seed="1"):
    faults, began = logging.handlers.BufferingHandler(10**6), time.monotonic()
    logging.getLogger("companion").addHandler(faults)
    with (
        tempfile.TemporaryDirectory() as data,
        open_table(Path(data)) as table,
        drive(table, Path(data)) as ui,
    ):
        visits = monkey(ui, int(taps), int(seed))
        print(f"{len(table.snapshot.stored)} games, {time.monotonic() - began:.0f} s:", dict(visits))
    for fault in faults.buffer[:5]:
        print(logging.Formatter().format(fault))
    print(f"{visits.total()} taps, {len(faults.buffer)} faults")
    sys.exit(bool(faults.buffer))


if __name__ == "__main__":
    main(*sys.argv[1:])
