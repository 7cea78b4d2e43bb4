"""A game one action at a time, and which of those actions can be amended."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from companion.core import Action, Correction, Decision, End, Game, Refusal
from companion.core.amending import amending_of
from companion.play.events import Played
from companion.play.moves import Move, changes_sealed
from companion.play.play import Play


class Step(Struct, frozen=True, eq=False):
    """One action, with the game before and after it."""

    before: Move
    after: Move

    @property
    def at(self) -> int:
        return self.before.count

    @property
    def action(self) -> Action:
        return self.after.actions[0]

    @property
    def seat(self) -> int | None:
        return seat_of(self.action)

    @property
    def opens(self) -> bool:
        """Whether its round or turn began with it, and so would not have happened without it."""
        return self.after.headlines[0].opens is not None


def seat_of(action: Action) -> int | None:
    return action.seat if isinstance(action, Decision) else None


def is_unprompted(action: Action) -> bool:
    return isinstance(action, (Correction, End))


def pass_for(game: Game, head: Move, seat: int | None) -> Action | None:
    """The seat's pass, if it may do nothing here."""
    return game.auto_pass.action(head.state, seat) if game.auto_pass and seat is not None else None


def is_pass(game: Game, step: Step) -> bool:
    return step.action == pass_for(game, step.before, step.seat)


def steps_of(game: Game, move: Move) -> list[Step]:
    if not (before := move.parent):
        return []
    if len(move.actions) == 1:
        return [Step(before, move)]
    steps = []
    for action in move.actions:
        steps.append(Step(before, before := before.then(game, replace(move.played, actions=(action,)))))
    return steps


def steps_since(game: Game, head: Move, base: Move | None = None) -> list[Step]:
    moves = reversed(list(takewhile(lambda move: move is not base, head.back())))
    return [step for move in moves for step in steps_of(game, move)]


def without_dead_secrets(steps: Iterable[Step]) -> list[tuple[Step, Played]]:
    """Each step with what counts there, as if every sealed answer had been right the first time.

    One that was changed or withdrawn must never be shown, not even by its place or by failing to fit.
    """
    kept: dict[Step, Played] = {}
    sealed: dict[int | None, Step] = {}
    for step in steps:
        played, prompt = step.after.played, step.after.prompt
        if changes_sealed(step.before.prompt, step.action):
            kept[sealed[step.seat]] = replace(played, made=sealed[step.seat].after.made)
            continue
        kept[step] = played
        if prompt.stage != step.before.prompt.stage:
            sealed = {}
        elif step.action.sealed:
            sealed[step.seat] = step
        for seat in sealed.keys() - set(prompt.sealed):
            del kept[sealed.pop(seat)]
    return list(kept.items())


def public_actions(play: Play) -> list[Action]:
    """A finished game's actions, with only the sealed answers that were revealed."""
    return [
        played.actions[0]
        for step, played in without_dead_secrets(steps_since(play.game, play.head))
        if not step.action.sealed or played.made in play.shown.revealed
    ]


def is_amendable(game: Game, step: Step) -> bool:
    """No second tries: only what a person said, in the open, can have been said wrongly."""
    played, action = step.after.played, step.action
    by_person = not played.by_app and not played.automatic
    return by_person and not action.sealed and not isinstance(action, End) and not is_pass(game, step)


def can_strike(game: Game, step: Step) -> bool:
    """Not if the rules need it: a card that was turned up can only have been another card."""
    optional = isinstance(step.action, Correction) or pass_for(game, step.before, step.seat) is not None
    return optional or step.opens or amending_of(game.name).struck(step.action) is not None


def amendable(play: Play, head: Move, seat: int | None = None) -> Iterator[Step]:
    """Up to `head`, the latest first, as far as the seat may see them."""
    for move in head.back():
        for step in reversed(steps_of(play.game, move)):
            if is_amendable(play.game, step) and play.sees(step.after.headlines[0], seat):
                yield step


def passes(play: Play, seat: int) -> Iterator[Step]:
    """Where something that the seat forgot can go, the latest first."""
    for move in play.head.back():
        if any(seat_of(action) == seat for action in move.actions):
            steps = reversed(steps_of(play.game, move))
            yield from (step for step in steps if step.seat == seat and is_pass(play.game, step))


def check_answer(action: Action, seat: int | None) -> None:
    """It must be the asked player's own, or a back door would lead to another's sealed bid."""
    if is_unprompted(action) or seat_of(action) != seat:
        raise Refusal("amend.refuse.other")
