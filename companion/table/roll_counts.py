"""The rolls of every game in the journal, by where they came from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from msgspec import DecodeError

from companion.core import FACES
from companion.storage.database import FILE, connect, reading
from companion.table.events import Event, Played, Redone, TableOptionsSet, Undone
from companion.table.replay import EVENTS
from companion.table.table import Table

BAD_EVENT = (DecodeError, UnicodeError, LookupError, TypeError, AttributeError)


class Rolled(NamedTuple):
    source: str  # "app" for the app's own rolls, whoever asked for them
    face: int
    marked: bool  # the table was using Kabu's die marked 0 to 6


def count_rolls(table: Table) -> Counter[Rolled]:
    """On a connection of its own, so that the Table never waits for it."""
    path = table.folder / FILE
    counts = Counter[Rolled]()
    kabu = {stored.id for stored in table.snapshot.stored if stored.game == "kabu"}
    with reading(path), connect(path, "ro") as db:
        rows = db.execute("SELECT game, event FROM uncut ORDER BY game, seq")
        for game, events in groupby(rows, lambda row: row[0]):
            with suppress(*BAD_EVENT):  # such a game counts once it has been opened and cut back
                counts.update(list(_standing(game in kabu, (EVENTS.decode(row[1]) for row in events))))
    return counts


def _standing(kabu: bool, events: Iterable[Event]) -> Iterator[Rolled]:
    """Follows undo and redo as `history` does, but without the rules: replaying every game is slow."""
    moves: list[tuple[Played, bool]] = []
    undone: list[list[tuple[Played, bool]]] = []
    marked = False
    for event in events:
        match event:
            case TableOptionsSet(table_options):
                marked = kabu and table_options.die == "0-6"
            case Played():
                moves.append((event, marked))
            case Undone(count, reveal):
                undone.append(moves)
                kept = [move for move in moves[-count:] if reveal and _corrects(move[0])]
                moves = moves[:-count] + kept
            case Redone():
                moves = undone.pop()
    for played, marked in moves:
        for action in played.actions:
            if action["type"] == "roll" and action["face"] in FACES:
                yield Rolled("app" if played.by_app else played.source, action["face"], marked)


def _corrects(played: Played) -> bool:
    return any(action["type"].startswith("correct") for action in played.actions)
