"""A game over time: at the start, and after each round or turn."""

from typing import Any

from companion.core.game import Game, StateT
from companion.play.play import Play


def states(play: Play[Game[StateT]]) -> list[StateT]:
    moves = reversed(list(play.head.back()))
    return [
        move.state
        for move in moves
        if move is play.head or not move.parent or move.prompt.period != move.parent.prompt.period
    ]


def standings(play: Play[Any]) -> list[list[int]]:
    """Each seat's score or worth. It would give hidden holdings away, so it is for the end."""
    return [list(line) for line in zip(*map(play.game.standing, states(play)), strict=True)]
