"""What a computer player is given: what one seat knows, never the true state."""

from typing import Generic

from msgspec import Struct

from companion.core import Setup
from companion.core.game import ActionT, EditionT, OptionsT, ViewT


class Observation(Struct, Generic[ActionT, ViewT, EditionT, OptionsT], frozen=True):
    """All that a person in the seat could know."""

    setup: Setup[EditionT, OptionsT]
    seat: int
    state: ViewT  # as `Bots.known` builds it, or else the public view
    legal: tuple[ActionT, ...]  # only at the prompts that the game's bots list
    hidden: bool  # the rivals' holdings are left out
