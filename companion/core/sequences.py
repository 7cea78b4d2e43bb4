"""Helpers for the tuples that states are made of."""

from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def clockwise(first: int, seats: int, but: frozenset[int] = frozenset()) -> tuple[int, ...]:
    return tuple(seat for seat in (*range(first, seats), *range(first)) if seat not in but)


def places_of(results: list[Any]) -> tuple[int, ...]:
    """Each result's place, from 1 for the greatest. Equal results share a place."""
    best_first = sorted(results, reverse=True)
    return tuple([best_first.index(result) + 1 for result in results])


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(cards: tuple[T, ...], *taken: T) -> tuple[T, ...]:
    """The cards less one copy of each taken card."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
