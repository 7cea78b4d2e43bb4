"""What a computer player is given: a seat's view, never the state."""

from typing import Generic

from msgspec import Struct

from companion.core import Setup
from companion.core.game import ActionT, EditionT, OptionsT, OwnT, ViewT


class Observation(Struct, Generic[ActionT, ViewT, OwnT, EditionT, OptionsT], frozen=True):
    """All that a person in the seat could know."""

    setup: Setup[EditionT, OptionsT]
    seat: int
    view: ViewT
    own: OwnT
    legal: tuple[ActionT, ...]  # only at the prompts that the game's bots list
