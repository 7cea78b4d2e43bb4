"""Dare's computer players."""

from random import Random

from companion.autoplay.bots import Bots
from companion.autoplay.observation import Observation

from .rules import Dare, DareAction


def _any(seen: Observation[DareAction], rng: Random) -> DareAction:
    return rng.choice(seen.legal)


def _best(seen: Observation[DareAction], rng: Random) -> DareAction:
    return Dare(seen.seat, rng.choice((6, 7)))  # these score most on average


PART = Bots({"random": _any, "easy": _any, "hard": _best}, listed=("dare",))
