"""The app's own die and decks. Both follow from a game's secret seed, so there are no second tries."""

import hmac
from functools import lru_cache

from companion.core import FACES, Card, Draw, without


def roll(seed: bytes, number: int) -> int:
    """The face for the game's nth roll."""
    return FACES[_lot(seed, f"roll {number}") % len(FACES)]


def deal(seed: bytes, draw: Draw) -> tuple[Card, ...]:
    """The first cards of this shuffle's order that have not been seen."""
    order = list(_order(seed, f"{draw.deck} {draw.shuffle}", draw.cards))
    for seen in without(draw.cards, *draw.left):
        order.remove(seen)
    return tuple(order[: draw.count])


@lru_cache(maxsize=8)
def _order(seed: bytes, shuffle: str, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    lots = [_lot(seed, f"{shuffle} {place}") for place in range(len(cards))]
    return tuple([cards[place] for place in sorted(range(len(cards)), key=lots.__getitem__)])


def _lot(seed: bytes, label: str) -> int:
    # Unlike `random`, this cannot change with Python's version, nor give the seed away.
    signer = _signer(seed).copy()
    signer.update(label.encode())
    return int.from_bytes(signer.digest())


@lru_cache(maxsize=1)
def _signer(seed: bytes) -> hmac.HMAC:
    return hmac.new(seed, digestmod="sha256")
