"""Computer players play whole games against each other, with the app's own dealer."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.autoplay import dealer
from companion.autoplay.bots import Bot, decide, observe
from companion.core import Action, Entry, Outcome, Roll, Setup, clockwise
from companion.core.registry import GAMES


class Finished(NamedTuple):
    bots: tuple[Bot, ...]  # by seat
    actions: list[Action]
    entries: list[Entry]
    state: Any


def match(setup: Setup, bots: Sequence[Bot], games: int, seed: int) -> Iterator[Finished]:
    """The bots move round one seat after each game."""
    # Untracked cards are still on the table, and here nobody but the app can deal them.
    setup = replace(setup, options=GAMES[setup.game].tracking_cards(setup.options))
    for number in range(games):
        seated = tuple(bots[index] for index in clockwise(number % len(bots), len(bots)))
        yield play(setup, seated, f"{seed} {number}")


def play(setup: Setup, bots: tuple[Bot, ...], seed: str) -> Finished:
    state, opening = GAMES[setup.game].start(setup)
    actions: list[Action] = []
    entries = list(opening)
    for action, outcome in moves(setup, state, bots, seed):
        actions.append(action)
        entries += outcome.entries
        state = outcome.state
    return Finished(bots, actions, entries, state)


def play_on(setup: Setup, state: Any, bots: Sequence[Bot], seed: str, hidden: bool = False) -> Any:
    """The state at the end."""
    for _, outcome in moves(setup, state, bots, seed, hidden):
        state = outcome.state
    return state


def moves(
    setup: Setup, state: Any, bots: Sequence[Bot], seed: str, hidden: bool = False
) -> Iterator[tuple[Action, Outcome]]:
    """Play on from any state, with a bot for each seat.

    The rolls and shuffles follow from the seed alone, so two line-ups or two moves can meet the same luck.
    """
    game, rng, luck, rolls = GAMES[setup.game], Random(seed), seed.encode(), count()
    while (prompt := game.prompt(state)).kind != "over":
        if prompt.draw:
            action = game.draw(prompt.draw.deck, dealer.deal(luck, prompt.draw))
        elif prompt.kind == "roll":
            action = Roll(dealer.roll(luck, next(rolls)))
        else:
            seat = prompt.seats[0]
            action = decide(bots[seat], observe(setup, state, seat, hidden), rng)
        outcome = game.apply(state, action)
        yield action, outcome
        state = outcome.state
