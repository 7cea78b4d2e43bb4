"""What a computer player is given: a seat's view, never the state."""

from typing import Any

from msgspec import Struct

from companion.games import GAMES
from companion.games.base import Action, Decision, Setup

# Bids and trades are ranges, which are slow to list and easy to read off the view.
LISTED = ("place", "act")


class Sight(Struct, frozen=True):
    """All that a person in the seat could know."""

    setup: Setup
    seat: int
    view: Any
    own: Any
    legal: tuple[Action, ...]  # only at the `LISTED` prompts


def look(setup: Setup, state: Any, seat: int, hidden: bool = False) -> Sight:
    game = GAMES[setup.game]
    view = game.view(state, hidden)
    choices = game.choices(state) if view.prompt.kind in LISTED else ()
    legal = tuple(action for action in choices if isinstance(action, Decision) and action.seat == seat)
    return Sight(setup, seat, view, game.own(state, seat, False), legal)
