"""Computer players play whole games against each other, with the app's own dealer."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import count
from random import Random
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from companion.autoplay import dealer
from companion.autoplay.bots import Bot, decide, observe
from companion.background.pool import starmap
from companion.core import Action, Draft, Entry, Roll, Setup, clockwise
from companion.core.registry import GAMES

T = TypeVar("T")
BATCH = 20  # games; the same for any number of cores, as the results must be
BATCH_SECONDS = 3600.0


class Finished(NamedTuple):
    bots: tuple[Bot, ...]  # by seat
    actions: list[Action]
    entries: list[Entry]
    state: Any


def match(setup: Setup, bots: Sequence[Bot], games: int, seed: int, first: int = 0) -> Iterator[Finished]:
    """The bots move round one seat after each game."""
    # Untracked cards are still on the table, and here nobody but the app can deal them.
    setup = replace(setup, options=GAMES[setup.game].tracking_cards(setup.options))
    for number in range(first, first + games):
        seated = tuple(bots[index] for index in clockwise(number % len(bots), len(bots)))
        yield play(setup, seated, f"{seed} {number}")


def in_batches(
    tally: Callable[[Setup, Sequence[Bot], Iterator[Finished]], T],
    setup: Setup,
    bots: Sequence[Bot],
    games: int,
    seed: int,
    nice: bool = False,
) -> Generator[T, None, None]:
    """A match on every core. Workers tally their games, which would be slow to send back whole."""
    calls = ((tally, setup, bots, min(BATCH, games - first), seed, first) for first in range(0, games, BATCH))
    if games <= BATCH:  # done before a worker could start
        yield _batch(*next(calls))
    else:
        yield from starmap(_batch, calls, seconds=BATCH_SECONDS, nice=nice)


def _batch(
    tally: Callable[..., T], setup: Setup, bots: Sequence[Bot], games: int, seed: int, first: int
) -> T:
    return tally(setup, bots, match(setup, bots, games, seed, first))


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
) -> Iterator[tuple[Action, Draft[Any]]]:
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
        outcome = game.follow(state, action)
        yield action, outcome
        state = outcome.state
