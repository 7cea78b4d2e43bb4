"""What people have been shown of a game. Going back takes moves away, but nothing from this record."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from companion.core import Roll
from companion.play.events import Played
from companion.play.moves import Move


class Shown(Struct, frozen=True):
    revealed: frozenset[int] = frozenset()  # the `made` of each sealed answer
    faces: tuple[int, ...] = ()  # of the app's rolls, in order
    unused_roll: int = 0  # the dealer's first roll that nobody has seen
    deals: tuple[Played, ...] = ()  # the app's cards
    holdings: int = 0  # the revision at which hidden holdings were last shown to everyone

    def after(self, move: Move) -> "Shown":
        if not (parent := move.parent):
            return self
        played, action = move.played, move.actions[0]
        if played.by_app and isinstance(action, Roll):
            if parent.app_rolls < len(self.faces):
                return self
            return replace(self, faces=(*self.faces, action.face), unused_roll=self.next_roll(parent) + 1)
        if played.by_app and parent.prompt.draw:
            return self if played in self.deals else replace(self, deals=(*self.deals, played))
        return replace(self, revealed=self.revealed | revealed) if (revealed := revealed_by(move)) else self

    def next_roll(self, head: Move) -> int:
        """The number of the dealer's roll that a new roll takes."""
        return max(head.rolls, self.unused_roll)


def revealed_by(move: Move) -> set[int]:
    if not move.parent or move.prompt.stage == move.parent.prompt.stage:
        return set()
    if move.ends_early or move.prompt.sealed:
        return set()
    return _sealed([move]) | sealed_at(move.parent)


def sealed_at(head: Move) -> set[int]:
    """The `made` of each sealed answer to the prompt that is open."""
    return _sealed(_stage(head)) if head.prompt.sealed else set()


def _stage(head: Move) -> Iterator[Move]:
    return takewhile(lambda move: move.prompt.stage == head.prompt.stage, head.back())


def _sealed(moves: Iterable[Move]) -> set[int]:
    return {move.made for move in moves if any(action.sealed for action in move.actions)}
