"""The moves that stand, and those that Redo can bring back. Nothing here is ever changed in place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, Self

from typing_extensions import TypeVar

from companion.core import Action, Correction, End, Entry, Game, Message, Prompt, Refusal, Roll, Setup
from companion.play.events import Played, Redone, Undone
from companion.play.lineup import Lineup
from companion.storage.record import RecordSize


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Move:
    parent: "Move | None"  # None at the start of the game
    played: Played
    state: Any
    prompt: Prompt  # that follows it
    entries: tuple[Entry, ...]
    headlines: tuple[Entry, ...]  # one for each action
    rolls: int  # in the game so far
    record_size: RecordSize  # of the game's record so far
    amendment: "Amendment | None" = None  # that made the game up to here what it is

    @staticmethod
    def start(game: Game, setup: Setup) -> "Move":
        state, entries = game.start(setup)
        played = Played((), "start", automatic=True)
        return Move(None, played, state, game.prompt(state), entries, (), 0, RecordSize.of(setup))

    @property
    def count(self) -> int:
        """Of the actions in the game so far."""
        return self.record_size.actions

    @property
    def unamended(self) -> "Move | None":
        return self.amendment.old if self.amendment else None

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.played.actions

    @property
    def corrects(self) -> bool:
        return any(isinstance(action, Correction) for action in self.actions)

    @property
    def ends_early(self) -> bool:
        return End() in self.actions

    def back(self) -> Iterator["Move"]:
        """This move and all before it, the latest first."""
        move: Move | None = self
        while move:
            yield move
            move = move.parent

    def holding(self, index: int) -> "Move":
        """The move with the record's action of that number."""
        for move in self.back():
            if move.parent and move.parent.count <= index < move.count:
                return move
        raise Refusal("amend.refuse.gone")

    def then(self, game: Game, played: Played) -> "Move":
        state, entries, headlines = self.state, list[Entry](), []
        for action in played.actions:
            state, new = game.apply(state, action)
            entries += new
            headlines.append(new[0])
        rolls = self.rolls + sum(isinstance(action, Roll) for action in played.actions)
        record_size = self.record_size.after(played.actions, entries)
        return Move(
            self, played, state, game.prompt(state), tuple(entries), tuple(headlines), rolls, record_size
        )


class Amendment(NamedTuple):
    old: Move  # the head before it
    lineups: tuple[Lineup, Lineup]  # before and after
    since: int  # the number of the first action that it changed
    what: Message
    later: tuple[Message, ...]  # what became of the later moves that no longer fitted


class Linked(Protocol):
    """All that undo and redo need of a move, so that they can be followed without the rules."""

    @property
    def parent(self) -> Self | None: ...
    @property
    def played(self) -> Played: ...
    @property
    def corrects(self) -> bool: ...
    @property
    def unamended(self) -> Self | None: ...


M = TypeVar("M", bound=Linked, default=Move)


class Undo(NamedTuple, Generic[M]):
    event: Undone
    move: M  # the person's move that names it, or the move that bears the amendment


class Redo(NamedTuple, Generic[M]):
    head: M  # as it was before the undo
    undo: Undo[M]
    earlier: "Redo[M] | None"


def plan_undo(head: Move, automatic: Callable[[Prompt], bool]) -> Undo | None:
    """Go back to before a person's move, and never to a prompt that the app would answer at once."""
    for count, move in enumerate(head.back(), 1):
        if move.amendment:
            return Undo(Undone(count - 1, amendment=True), move)
        if move.parent and not move.played.automatic and not automatic(move.parent.prompt):
            revealed = None if move.ends_early else _revealed_auction(head, move.parent.prompt)
            return Undo(Undone(revealed or count, reveal=bool(revealed)), move)
    return None


def _revealed_auction(head: Move, prompt: Prompt) -> int | None:
    """If the prompt took sealed bids that have since been revealed, how many moves ago it began.

    Everyone has seen those bids now, so none can stand, whoever made the last.
    """
    if head.prompt.stage == prompt.stage:
        return None
    first, sealed = None, False
    for count, move in enumerate(head.back(), 1):
        if move.parent and move.parent.prompt.stage == prompt.stage:
            first, sealed = count, sealed or any(action.sealed for action in move.actions)
        elif first:
            break
    return first if sealed else None


def rewind(
    head: M, redo: Redo[M] | None, event: Undone | Redone, replay: Callable[[M, M], M]
) -> tuple[M, Redo[M] | None, Undo[M]]:
    """The new head, what Redo can then bring back, and the undo that was made or reversed.

    `replay(head, move)` makes an undone move again on top of `head`.
    """
    if isinstance(event, Redone):
        if not redo:
            raise Refusal("table.no_redo")
        return redo.head, redo.earlier, redo.undo
    taken, kept = list[M](), head
    while len(taken) < event.moves and kept.parent:
        taken.append(kept)
        kept = kept.parent
    if event.amendment and kept.unamended:
        undo = Undo(event, kept)
        return kept.unamended, Redo(head, undo, redo), undo
    named = next((move for move in taken if not move.played.automatic), None)
    if not named or len(taken) < event.moves:
        raise Refusal("table.no_undo")
    for move in reversed(taken) if event.reveal else ():
        if move.corrects:  # made between the bids, and still true of the table
            kept = replay(kept, move)
    undo = Undo(event, named if event.reveal else taken[-1])
    return kept, Redo(head, undo, redo), undo
