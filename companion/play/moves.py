"""The moves that stand, and those that Redo can bring back. Nothing here is ever changed in place."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, Self

from typing_extensions import TypeVar

from companion.core import (
    Action,
    Correction,
    Decision,
    End,
    Entry,
    Game,
    Message,
    Prompt,
    Refusal,
    Roll,
    Setup,
)
from companion.play.events import APP, Played, Redone, Undone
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
    app_rolls: int
    record_size: RecordSize  # of the game's record so far
    amendment: "Amendment | None" = None  # that made the game up to here what it is

    @staticmethod
    def start(game: Game, setup: Setup) -> "Move":
        state, entries = game.start(setup)
        played = Played((), "start", automatic=True, made=0)
        return Move(None, played, state, game.prompt(state), entries, (), 0, 0, RecordSize.of(setup))

    @property
    def count(self) -> int:
        """Of the actions in the game so far."""
        return self.record_size.actions

    @property
    def made(self) -> int:
        """Says when it was first made, and so names it through undo, redo and amendments."""
        return self.played.made or 0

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
        state, prompt, entries, headlines = self.state, self.prompt, list[Entry](), []
        for action in played.actions:
            state, new = game.apply(state, action)
            if not changes_sealed(prompt, action):  # that a player thought again is part of the secret
                entries += new
            headlines.append(new[0])
            prompt = game.prompt(state)
        rolls = sum(isinstance(action, Roll) for action in played.actions)
        counts = self.rolls + rolls, self.app_rolls + rolls * played.by_app
        record_size = self.record_size.after(played.actions, entries)
        return Move(self, played, state, prompt, tuple(entries), tuple(headlines), *counts, record_size)


def cancelled(moves: Iterable[Move]) -> list[Entry]:
    """Names those that people were told of, the oldest first. `moves` come the latest first."""
    told = [move for move in moves if move.entries and not _is_auto_pass(move)]
    return [headline for move in reversed(told) for headline in move.headlines]


def _is_auto_pass(move: Move) -> bool:
    return move.played.source == APP and isinstance(move.actions[0], Decision)


def changes_sealed(prompt: Prompt, action: Action) -> bool:
    """Whether one sealed answer takes the place of another."""
    return action.sealed and isinstance(action, Decision) and action.seat in prompt.sealed


class Amendment(NamedTuple):
    old: Move  # the head before it
    lineups: tuple[Lineup, Lineup]  # before and after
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
    if not (named or event.reveal) or len(taken) < event.moves:
        raise Refusal("table.no_undo")
    for move in reversed(taken) if event.reveal else ():
        if move.corrects:  # made between the bids, and still true of the table
            kept = replay(kept, move)
    undo = Undo(event, named if named and event.reveal else taken[-1])
    return kept, Redo(head, undo, redo), undo
