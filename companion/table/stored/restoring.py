"""Adds the games and people of a backup file to the Table's own."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.play.events import Opened
from companion.storage.journal import Journal
from companion.storage.read_only import read_journal
from companion.storage.rows import StoredEvent
from companion.table import starting
from companion.table.people.person import People
from companion.table.stored.replay import read_people, read_summaries
from companion.table.stored.summary import GameSummary
from companion.table.transaction import Transaction


class Kinship(NamedTuple):
    """How a backup's game stands to one of ours with the same seed and set-up."""

    game: int
    further: list[StoredEvent]  # that only the backup has


def restore(tx: Transaction, folder: Path) -> None:
    """The game on the table stays there. With none, the backup's comes back."""
    journal, current, ours = tx.journal, tx.journal.current(), defaultdict(list)
    for game, _ in journal.summaries():
        ours[journal.seed(game), journal.setup(game)].append(game)
    grown = False
    with read_journal(folder) as backup:
        people = _add_people(tx, read_people(backup))
        summaries, theirs = {each.id: each for each in read_summaries(backup)}, backup.current()
        for game, _ in reversed(backup.summaries()):
            origin, events = (backup.seed(game), backup.setup(game)), backup.events(game)
            kin = next(filter(None, (_kinship(journal, each, events) for each in ours[origin])), None)
            kin = kin or Kinship(journal.add_stored_game(*origin), events)
            journal.add_stored_events(kin.game, kin.further)
            grown |= bool(kin.further)
            if summary := summaries.get(game):
                ids = {name: people.get(id, id) for name, id in summary.people.items()}
                _store(tx, kin, replace(summary, people=ids))
            if game == theirs and current is None:
                current = kin.game
    if grown and current is not None:
        if tx.now.play or current not in {game for games in ours.values() for game in games}:
            starting.reopen(tx, current)
        else:  # it could not be opened before either
            journal.add_events(current, [Opened()])


def _kinship(journal: Journal, game: int, events: list[StoredEvent]) -> Kinship | None:
    """None if each was played on in its own way, so that both must be kept."""
    ours, theirs = _of_play(journal.events(game)), _of_play(events)
    if any(one.data != other.data for one, other in zip(ours, theirs, strict=False)):
        return None
    return Kinship(game, events[events.index(theirs[len(ours)]) :] if theirs[len(ours) :] else [])


def _of_play(events: list[StoredEvent]) -> list[StoredEvent]:
    """A game is the same however often it came onto a table."""
    return [each for each in events if not each.data.startswith(b'{"type":"opened"')]


def _store(tx: Transaction, kin: Kinship, theirs: GameSummary) -> None:
    ours = next((each for each in tx.now.stored if each.id == kin.game), theirs)
    reviews = theirs.reviews | ours.reviews if theirs.players == ours.players else ours.reviews
    tx.store(replace(theirs if kin.further else ours, id=kin.game, reviews=reviews))


def _add_people(tx: Transaction, theirs: People) -> dict[str, str]:
    """A name that we know is the same person. Returns the id that each of theirs has here."""
    ours = tx.people
    known = {id: ours.rows.get(id) or ours.spelt(person.name) for id, person in theirs.rows.items()}
    ids = {id: found.id if found else id for id, found in known.items()}
    changed = []
    for id, person in theirs.rows.items():
        if not (found := known[id]):
            into = ids.get(person.merged_into or "")
            into = main.id if (main := ours.get(into)) else into  # who may be only a spelling here
            phone = None if ours.with_phone(person.phone or "") else person.phone
            changed.append(replace(person, merged_into=into, phone=phone))
        elif person.reading and not found.reading:
            changed.append(replace(found, reading=person.reading))
    if changed:
        tx.people = ours.having(*changed)
    return ids
