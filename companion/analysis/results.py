"""What an analysis finds. A position is named by the number of actions that led to it."""

from msgspec import Struct

from companion.core import Action, Message
from companion.core.beats import Phrase

Shares = tuple[float, ...]  # one for each seat


class Remark(Struct, frozen=True, kw_only=True):
    """Something to say of one player at one position."""

    at: int
    seat: int
    when: Message  # the round or the turn
    text: Message


class Mistake(Remark, frozen=True, kw_only=True):
    cost: float  # the chance of winning that it lost
    better: Action  # in place of the action at that position


class GoodMove(Remark, frozen=True, kw_only=True):
    gain: float  # over a middling alternative


class TurningPoint(Remark, frozen=True, kw_only=True):
    """Its seat is the one who made it, or else the one whom it touched most."""

    period: int  # the round or turn, from 1
    title: Phrase  # what happened
    swing: float  # the most that a chance moved


class Award(Struct, frozen=True):
    seat: int
    title: Message
    reason: Message


class Review(Struct, frozen=True):
    """One player's game."""

    best: GoodMove | None
    costliest: Mistake | None
    luck: float  # the chance of winning that luck brought, in all
    luck_text: Message
    award: Award | None


class Analysis(Struct, frozen=True):
    chances: tuple[Shares, ...]  # before each action, and after the last
    periods: tuple[int, ...]  # the position at which each round or turn begins
    mistakes: tuple[Mistake, ...]
    turning_points: tuple[TurningPoint, ...]
    reviews: tuple[Review, ...]  # by seat
