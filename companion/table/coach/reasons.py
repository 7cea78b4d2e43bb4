"""Why the computers made their moves. Each is asked again about the position that it had then."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.autoplay import bots
from companion.autoplay.bots import Reason, Strength
from companion.autoplay.observation import Observation
from companion.core import Action, Decision, Message
from companion.play.moves import Move
from companion.play.play import Play
from companion.table.coach.thinker import has_coach, think


class Case(NamedTuple):
    when: Message
    strength: Strength
    seen: Observation
    action: Action


def moves(play: Play) -> list[Move]:
    """Those whose reasons tell no secret now, the latest first."""
    if play.hidden or not has_coach(play.game.name):
        return []
    return [move for move in _as_made(play.head) if move.played.bot and _may_tell(play, move)]


def _as_made(head: Move) -> Iterator[Move]:
    """Without those that an amendment played again, since they were chosen in another position."""
    originals: list[set[Move]] = []
    for move in head.back():
        if move.unamended:
            originals.append(set(move.unamended.back()))
        if all(move in moves for moves in originals):
            yield move


def _may_tell(play: Play, move: Move) -> bool:
    action, before = move.actions[0], move.parent
    if not (before and isinstance(action, Decision) and action.seat in play.computers):
        return False
    if action.sealed:
        return move.made in play.shown.revealed
    # A pass that only ends a seat's trading needs no reason of its own.
    passes = play.game.auto_pass and action == play.game.auto_pass.action(before.state, action.seat)
    return not (
        passes and any(isinstance(last, Decision) and last.seat == action.seat for last in before.actions)
    )


def explained(play: Play, moves: Sequence[Move]) -> list[tuple[Case, Reason]]:
    """It waits for a worker process."""
    cases = [_case(play, move) for move in moves]
    return list(zip(cases, think(_explain, cases), strict=True)) if cases else []


def _case(play: Play, move: Move) -> Case:
    action, before = move.actions[0], move.parent
    assert before and move.played.bot and isinstance(action, Decision)
    seen = bots.observe(play.setup, before.state, action.seat, play.table_options.hidden)
    when = Message(f"{play.game.name}.reason.when", {"period": before.prompt.period})
    return Case(when, move.played.bot, seen, action)


def _explain(cases: Sequence[Case]) -> list[Reason]:
    return [bots.explain(case.strength, case.seen, case.action) for case in cases]
