"""How long each player thought."""

from companion.core import Prompt
from companion.play.play import Play


def thinkers(prompt: Prompt) -> tuple[int, ...]:
    """The seats that have something to decide, which a roll is not."""
    return () if prompt.kind == "roll" else prompt.seats


def seconds_thought(play: Play) -> dict[int, int]:
    """For each person's seat, how long the game waited for its decisions. Empty if it was not timed.

    It is empty until the end too: the time of a hidden trade would show that there was one.
    """
    if not (play.over and play.timing):
        return {}
    seconds = {seat: 0 for seat, name in enumerate(play.finishers) if name is not None}
    for move in play.head.back():
        for seat in thinkers(move.parent.prompt) if move.parent else ():
            if seat in seconds:
                seconds[seat] += move.played.seconds
    return seconds if any(seconds.values()) else {}
