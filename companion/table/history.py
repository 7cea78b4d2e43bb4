"""The moves that stand, and those that Redo can bring back. Nothing here is ever changed in place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from companion.core import Action, Correction, Entry, Game, Prompt, Refusal, Roll
from companion.storage.record import RecordSize
from companion.table.events import Played, Undone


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

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.played.actions

    @property
    def corrects(self) -> bool:
        return any(isinstance(action, Correction) for action in self.actions)

    def back(self) -> Iterator["Move"]:
        """This move and all before it, the latest first."""
        move: Move | None = self
        while move:
            yield move
            move = move.parent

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


class Redo(NamedTuple):
    head: Move  # as it was before the undo
    undo: "Undo"
    earlier: "Redo | None"


class Undo(NamedTuple):
    event: Undone
    move: Move  # the person's move that names it


def plan_undo(head: Move, automatic: Callable[[Prompt], bool]) -> Undo | None:
    """Go back to before a person's move, and never to a prompt that the app would answer at once."""
    for count, move in enumerate(head.back(), 1):
        if move.parent and not move.played.automatic and not automatic(move.parent.prompt):
            revealed = _revealed_auction(head, move.parent.prompt)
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


def undo(game: Game, head: Move, event: Undone) -> tuple[Move, Undo]:
    taken = list(islice(head.back(), max(0, event.moves)))
    named = next((move for move in taken if not move.played.automatic), None)
    if not named or not taken[-1].parent:
        raise Refusal("table.no_undo")
    head = taken[-1].parent
    for move in reversed(taken) if event.reveal else ():
        if move.corrects:  # made between the bids, and still true of the table
            head = head.then(game, move.played)
    return head, Undo(event, named if event.reveal else taken[-1])
