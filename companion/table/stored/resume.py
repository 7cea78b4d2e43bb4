"""The Table's first snapshot: the stored games, with the last one back on the table."""

from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from companion.core import Message, Refusal
from companion.play.events import Opened, Seated
from companion.storage.journal import Journal
from companion.table.clock import Clock, tick
from companion.table.people.matching import matched
from companion.table.seats.seating import Seating
from companion.table.snapshot import Snapshot
from companion.table.starting import load
from companion.table.stored.replay import (
    Unreadable,
    read_people,
    read_seating,
    read_summaries,
    replay,
    up_to_date,
)
from companion.table.stored.summary import GameSummary, told_apart
from companion.table.transaction import Transaction

MOST_REPLAYED = 100  # at one start, which systemd gives only so long


def resume(journal: Journal, clock: Clock, headless: bool, phone_entry: bool | None) -> Snapshot:
    """If our code fails on the last game, the table starts empty, and the other games can be played."""
    game, seating = journal.current(), read_seating(journal)
    with journal.writing():
        if not seating:
            seating = Seating(Seating.new_key())
            journal.set_seating(seating)
        stored = _completed(journal, tuple(_migrated(journal, each) for each in read_summaries(journal)))
        first = Snapshot(None, seating, stored, headless, notice=journal.notice, phone_entry=phone_entry)
        empty = _matched(
            journal, _recover_cuts(journal, replace(first, people=read_people(journal), clock=clock)), clock
        )
    if game is None:
        return empty
    try:
        with journal.writing():
            transaction = Transaction(journal, empty, clock)
            play = load(transaction, game)
            transaction.now = replace(transaction.now, play=play, moved_at=tick())
            return transaction.finish()
    except Unreadable as fault:
        return empty.noting(fault.message)
    except Refusal:  # the disk's fault, which stops the start
        raise
    except Exception as error:
        return empty.noting(Unreadable(game, error).message)


def _migrated(journal: Journal, stored: GameSummary) -> GameSummary:
    """Format 1 does not say who finished. Where seats changed hands or it ended early, a replay will."""
    if stored.finishers:
        return stored
    seats = range(len(stored.players))
    names = [None if seat in stored.computers else stored.players[seat] for seat in seats]
    handed_back = journal.has_event(stored.id, *(Seated(seat, None) for seat in seats))
    doubtful = bool(
        stored.winners and (stored.computers or stored.earlier or stored.ended_early or handed_back)
    )
    stored = replace(
        stored,
        finishers=told_apart(names, stored.table_options.marks(len(names))),
        abandoned=stored.ended_early,
        outdated=stored.outdated or doubtful,
    )
    journal.set_summary(stored.id, stored)
    return stored


def _matched(journal: Journal, snapshot: Snapshot, clock: Clock) -> Snapshot:
    """Finds the people in games that have none yet. The latest game gives each their spelling and colour."""
    transaction = Transaction(journal, snapshot, clock)
    for stored in snapshot.stored:
        if matched(stored, transaction.people)[0] is not stored:
            transaction.store(stored)
    return transaction.finish()


def _completed(journal: Journal, stored: tuple[GameSummary, ...]) -> tuple[GameSummary, ...]:
    """They are saved, so that a game is replayed for its summary at only one start."""
    whole = (up_to_date(journal, each) for each in stored)
    added = (new for new, old in zip(whole, stored, strict=True) if new is not old)
    completed = {each.id: each for each in islice(added, MOST_REPLAYED)}
    for id, summary in completed.items():
        journal.set_summary(id, summary)
    return tuple(completed.get(each.id, each) for each in stored)


def _recover_cuts(journal: Journal, snapshot: Snapshot) -> Snapshot:
    """Offer back the moves that were once cut from a game, if this release can replay them.

    That game may have been played on since, so the whole version is stored as a game of its own.
    """
    current = journal.current()
    for cut in journal.cuts():
        if journal.has_event(cut.game, Opened(recovered=cut.first)):
            continue
        with suppress(Refusal):  # it still cannot be read
            if replay(journal, cut.game, undoing=cut).bad_event is None:
                play = replay(journal, journal.copy(cut))
                journal.set_summary(play.id, stored := GameSummary.of(play, journal.started(play.id)))
                journal.add_events(cut.game, [Opened(recovered=cut.first)])
                offer = Message("storage.recovered", {"id": play.id, "count": len(play.record.actions)})
                snapshot = replace(
                    snapshot.noting(offer), stored=(stored, *snapshot.stored), recovered=play.id
                )
    if current and journal.current() != current:
        journal.add_events(current, [Opened()])
    return snapshot
