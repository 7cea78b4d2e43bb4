"""The rolls of every game in the journal, by where they came from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from msgspec import DecodeError, Struct, convert
from msgspec.structs import replace

from companion.core import D12, FACES, Correction, Die, Game, Refusal
from companion.core.registry import GAMES
from companion.play.events import Amended, Event, Played, Redone, TableOptionsSet, Undone
from companion.play.moves import Redo, rewind
from companion.storage.database import FILE, connect, reading
from companion.table.stored.replay import EVENTS
from companion.table.table import Table

BAD_EVENT = (DecodeError, UnicodeError, LookupError, TypeError, AttributeError, Refusal)


class Rolled(NamedTuple):
    source: str  # "app" for the app's own rolls, whoever asked for them
    face: int
    die: Die  # that the table was using


class StoredMove(Struct, frozen=True):
    """A move without the state that follows it: putting every game through the rules would be slow."""

    parent: "StoredMove | None"
    played: Played
    game: Game
    die: Die
    unamended: "StoredMove | None" = None

    @property
    def corrects(self) -> bool:
        return any(isinstance(convert(each, self.game.actions), Correction) for each in self.played.actions)


def count_rolls(table: Table) -> Counter[Rolled]:
    """Reads on a connection of its own, so that the Table never waits for it."""
    path = table.folder / FILE
    counts = Counter[Rolled]()
    games = {stored.id: GAMES[stored.game] for stored in table.snapshot.stored if stored.game in GAMES}
    with reading(path), connect(path, "ro") as db:
        rows = db.execute("SELECT game, event FROM uncut ORDER BY game, seq")
        for id, events in groupby(rows, lambda row: row[0]):
            if game := games.get(id):  # or its folder has been removed, and its die is unknown
                with suppress(*BAD_EVENT):  # such a game counts once it has been opened and cut back
                    counts.update(list(_rolls(_last_move(game, (EVENTS.decode(row[1]) for row in events)))))
    return counts


def _last_move(game: Game, events: Iterable[Event]) -> StoredMove:
    head, die = StoredMove(None, Played((), "start", automatic=True), game, D12), D12
    redo: Redo[StoredMove] | None = None
    for event in events:
        match event:
            case Played():
                head, redo = StoredMove(head, event, game, die), None
            case Undone() | Redone():
                head, redo, _ = rewind(head, redo, event, lambda head, move: replace(move, parent=head))
            case Amended(moves, again):
                head, redo = _amended(head, moves, again, die), None
            case TableOptionsSet(table_options):
                die = game.die(table_options.die)
    return head


def _amended(old: StoredMove, moves: int, again: Iterable[Played], die: Die) -> StoredMove:
    head = old
    for _ in range(moves):
        head = head.parent or head
    for played in again:
        head = StoredMove(head, played, old.game, die)
    return replace(head, unamended=old)


def _rolls(move: StoredMove) -> Iterator[Rolled]:
    while move.parent:
        played = move.played
        for action in played.actions:
            if action["type"] == "roll" and action["face"] in FACES:
                yield Rolled("app" if played.by_app else played.source, action["face"], move.die)
        move = move.parent
