"""The rolls of every game in the journal, by where they came from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import DecodeError, Struct, convert
from msgspec.structs import replace

from companion.core import D12, FACES, Correction, Die, Game, Refusal
from companion.core.registry import GAMES
from companion.play.events import Amended, Event, Played, Redone, TableOptionsSet, Undone
from companion.play.moves import Redo, rewind
from companion.storage.read_only import read_journal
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
    counts = Counter[Rolled]()
    with read_journal(table.folder) as journal:
        for stored in table.snapshot.stored:
            if game := GAMES.get(stored.game):  # or its folder has been removed, and its die is unknown
                with suppress(*BAD_EVENT):  # such a game counts once it has been opened and cut back
                    events = (EVENTS.decode(event.data) for event in journal.events(stored.id))
                    counts.update(list(_rolls(_last_move(game, events))))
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
