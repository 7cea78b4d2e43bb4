"""Dare's rules: no I/O, clock, randomness or wording."""

from collections.abc import Iterator
from typing import Annotated, Any, assert_never

from msgspec import Meta, Struct

from companion import core
from companion.core import FACES, Data, Decision, Draft, Fact, Figure, GameOver, Message, Prompt, Roll, Setup


class Edition(Data, frozen=True):
    name: core.Name
    turns: Annotated[int, Meta(ge=1, le=20)]
    format: int = 1


class Options(Data, frozen=True):
    exact_doubles: bool = False


class Dare(Decision, frozen=True, tag="dare"):
    number: int

    @property
    def sealed(self) -> bool:
        return True


DareAction = Dare | Roll


class TurnOpened(Fact, frozen=True, tag="dare.period"):
    period: int


class Dared(Fact, frozen=True, tag="dare.dared"):
    seat: int  # but not the number, which is a secret


class Rolled(Fact, frozen=True, tag="dare.rolled"):
    face: int


class Reached(Fact, frozen=True, tag="dare.reached"):
    number: int


class State(Struct, frozen=True):
    edition: Edition
    options: Options
    scores: tuple[int, ...]
    turn: int = 1
    dares: dict[int, int] = {}
    face: int | None = None


class View(Struct, frozen=True):
    prompt: Prompt
    turn: int
    scores: tuple[int, ...]
    dares: dict[int, int]  # empty until all are in
    winners: tuple[int, ...]


class Own(Struct, frozen=True):
    dare: int | None


def begin(setup: Setup[Edition, Options]) -> Draft[State]:
    draft = Draft(State(setup.edition, setup.options, (0,) * len(setup.players)))
    draft.note(TurnOpened(1), opens=1)
    return draft


def prompt(state: State) -> Prompt:
    if state.face is not None:
        return Prompt("over", (state.turn, "over"))
    if awaited := tuple(seat for seat in range(len(state.scores)) if seat not in state.dares):
        return Prompt("dare", (state.turn, "dare"), awaited, sealed=tuple(sorted(state.dares)))
    return Prompt("roll", (state.turn, "roll"), ((state.turn - 1) % len(state.scores),))


def choices(state: State) -> Iterator[DareAction]:
    due = prompt(state)
    for face in FACES:
        yield from (Roll(face) if due.kind == "roll" else Dare(seat, face) for seat in due.seats)


def act(state: State, action: DareAction) -> Draft[State]:
    core.check_due("dare", action, prompt(state), action.kind)
    draft = Draft(state)
    match action:
        case Dare(seat, number):
            core.check_seat(seat, len(state.scores))
            core.check_face(number)
            draft.note(Dared(seat))
            draft.set(dares={**state.dares, seat: number})
        case Roll(face):
            core.check_face(face)
            draft.note(Rolled(face))
            draft.set(face=face)
            for seat, number in sorted(state.dares.items()):
                if number <= face:
                    _score(draft, seat, number, 2 if number == face and state.options.exact_doubles else 1)
        case _:
            assert_never(action)
    return draft


def _score(draft: Draft[State], seat: int, number: int, times: int) -> None:
    before = draft.state.scores[seat]
    after = before + number * times
    draft.set(scores=core.put(draft.state.scores, seat, after))
    draft.book(Figure("score", seat), before, after, Reached(number), Message("dare.change.score"))


def advance(state: State) -> Draft[State]:
    draft = Draft(state)
    if state.face is not None and state.turn == state.edition.turns:
        draft.note(GameOver())
    elif state.face is not None:
        draft.set(turn=state.turn + 1, dares={}, face=None)
        draft.note(TurnOpened(state.turn + 1), opens=state.turn + 1)
    return draft


def winners(state: State) -> tuple[int, ...]:
    best = max(state.scores) if prompt(state).kind == "over" else None
    return tuple(seat for seat, score in enumerate(state.scores) if score == best)


def view(state: State, hidden: bool) -> View:
    due = prompt(state)
    return View(due, state.turn, state.scores, {} if due.kind == "dare" else state.dares, winners(state))


def own(state: State, seat: int, sealer: bool) -> Own:
    return Own(state.dares.get(seat) if sealer else None)


def figures(state: State) -> dict[Figure, int]:
    return {Figure("score", seat): score for seat, score in enumerate(state.scores)}


def summary(state: State) -> dict[str, Any]:
    return {"winners": winners(state), "players": [{"score": score} for score in state.scores]}
