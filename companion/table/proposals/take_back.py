"""Which move a player can take back, and who must agree to that."""

from itertools import islice

from companion.core import Decision, Roll
from companion.play.events import APP
from companion.play.moves import Move
from companion.play.play import Play
from companion.play.shown import sealed_at
from companion.table import gate


def last_move(play: Play, seat: int) -> Move | None:
    """Not an answer that is still sealed, which can simply be changed, nor the app's roll, which cannot."""
    sealed = sealed_at(play.head)
    for move in play.head.back():
        if not (move.played.automatic or move.played.by_app or move.made in sealed) and seat in _movers(move):
            return move
    return None


def taken(play: Play, move: Move) -> list[Move]:
    """All that would go with it, the latest first."""
    return list(islice(play.head.back(), gate.plan_take_back(play, move, 0).moves))


def affected(play: Play, move: Move) -> set[int]:
    """The seats whose moves would go. It rests on public facts alone, since everyone is told who they are."""
    everyone, seats = set(range(len(play.people))), set(play.head.prompt.sealed)
    if gate.needs_everyone(play, move):
        return everyone
    for each in taken(play, move):
        if play.hidden and each.prompt.kind != "roll":  # they may have traded
            seats.update(each.prompt.seats)
        if each.played.source == APP:
            continue
        # What the table entered is everyone's, and so is a roll that all have seen coming.
        if not (movers := _movers(each)) or (each.played.by_app and isinstance(each.actions[0], Roll)):
            return everyone
        seats.update(movers)
    return seats


def _movers(move: Move) -> set[int]:
    if move.played.entered_by is not None:
        return {move.played.entered_by}
    if move.parent and isinstance(move.actions[0], Roll):
        return set(move.parent.prompt.seats)
    return {action.seat for action in move.actions if isinstance(action, Decision)}
