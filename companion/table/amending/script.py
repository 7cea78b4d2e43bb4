"""The actions that an amended game is to be played from: the old ones, with the edit made."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.core import Action, Refusal
from companion.core.amending import amending_of, reseated
from companion.play import steps
from companion.play.amendment import is_rotation, moved
from companion.play.events import Played, Players
from companion.play.moves import Move
from companion.play.play import Play
from companion.play.steps import Step
from companion.table.commands import Edit, Insert, Replace, Strike


class Cue(Struct, eq=False):
    """An action that waits for its place in the amended game."""

    step: Step  # as it was
    played: Played  # as it is to be made, in the new seats
    period: int  # the round or turn that it now belongs to
    given: bool = False  # it is the edit itself, so it must fit
    added: bool = False  # and takes the place of nothing
    secret: bool = False  # it was sealed, and has never been revealed

    @property
    def action(self) -> Action:
        action: Action = self.played.actions[0]
        return action

    @property
    def seat(self) -> int | None:
        return steps.seat_of(self.action)


class Script(NamedTuple):
    base: Move | None  # the last move that stays; None if the game starts again with other seats
    cues: deque[Cue]
    struck: list[Cue]  # the edit's own first


def write_script(play: Play, edit: Edit, seats: tuple[int | None, ...], source: str) -> Script:
    """`seats` has the new number of each old seat."""
    base = None if isinstance(edit, Players) else _start_of_stage(play.head.holding(edit.at))
    old = steps.without_dead_secrets(steps.steps_since(play.game, play.head, base))
    cues = [
        Cue(step, played, step.before.prompt.period, secret=_is_secret(play, played)) for step, played in old
    ]
    if isinstance(edit, Players):
        if not is_rotation(edit, len(seats)) and play.has_decided(*range(len(seats))):
            raise Refusal("amend.refuse.decided")
        struck = _reseat(play, cues, seats)
    else:
        struck = _edit(play, cues, edit, source)
    return Script(base, deque(cue for cue in cues if cue not in struck), struck)


def _is_secret(play: Play, played: Played) -> bool:
    return played.actions[0].sealed and played.made not in play.shown.revealed


def _start_of_stage(move: Move) -> Move:
    """An auction is always played again whole, so that all its sealed answers are treated alike."""
    base = move.parent or move
    while base.parent and base.parent.prompt.stage == base.prompt.stage:
        base = base.parent
    return base


def _reseat(play: Play, cues: list[Cue], seats: tuple[int | None, ...]) -> list[Cue]:
    """Returns those that name a player who has left."""
    reseat, numbers = amending_of(play.game.name).reseat, [seat or 0 for seat in seats]
    for cue in cues:
        played = reseated(cue.played, numbers, "entered_by")
        left = cue.played.entered_by is not None and seats[cue.played.entered_by] is None
        by = None if left else played.entered_by
        cue.played = replace(played, actions=(reseat(cue.action, numbers),), entered_by=by)
    return [cue for cue in cues if not moved(cue.step.after.headlines[0], seats)]


def _edit(play: Play, cues: list[Cue], edit: Replace | Insert | Strike, source: str) -> list[Cue]:
    """Returns those that it strikes out."""
    game, cue = play.game, next((cue for cue in cues if cue.step.at == edit.at), None)
    if not cue or not (steps.is_pass if isinstance(edit, Insert) else steps.is_amendable)(game, cue.step):
        raise Refusal("amend.refuse.fixed")
    action = amending_of(game.name).struck(cue.action) if isinstance(edit, Strike) else edit.action
    if not action:
        if not steps.can_strike(game, cue.step):
            raise Refusal("amend.refuse.needed")
        return _strike_period(cues, cue) if cue.step.opens else [cue, *taken_back_by(play, cue, cues)]
    steps.check_answer(action, cue.seat)
    if steps.is_unprompted(cue.action) or action == steps.pass_for(game, cue.step.before, cue.seat):
        raise Refusal("amend.refuse.other")
    adds, at = isinstance(edit, Insert), cues.index(cue)
    if action == cue.action:
        raise Refusal("amend.refuse.same")
    played = Played((action,), source, device=source, made=cue.played.made)
    given = Cue(cue.step, played, cue.period, given=True, added=adds)
    cues[at : at + (not adds)] = [given]
    return []


def _strike_period(cues: list[Cue], first: Cue) -> list[Cue]:
    """A turn that never happened. The app's cards stay, to come up in their order."""
    later = cues[cues.index(first) :]
    struck = [
        cue
        for cue in later
        if cue.period == first.period
        and not steps.is_unprompted(cue.action)
        and not (cue.played.by_app and cue.step.before.prompt.draw)
    ]
    for cue in later:
        # Those of the struck turn too, so that its cards are asked for by no other.
        cue.period -= 1
    return struck


def taken_back_by(play: Play, gone: Cue, cues: Iterable[Cue]) -> list[Cue]:
    """The later action, if any, that took this one back. Left alone, it would take back another."""
    takes_back, depth = amending_of(play.game.name).takes_back, 1
    for cue in () if takes_back(gone.action) else cues:
        if cue.step.at > gone.step.at and (cue.seat, cue.period) == (gone.seat, gone.period):
            depth += -1 if takes_back(cue.action) else 1
            if not depth:
                return [cue]
    return []
