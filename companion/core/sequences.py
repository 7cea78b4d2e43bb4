"""Helpers for the tuples that states are made of."""

from typing import Any, TypeVar

T = TypeVar("T")


def clockwise(first: int, seats: int) -> tuple[int, ...]:
    return (*range(first, seats), *range(first))


def places_of(results: list[Any]) -> tuple[int, ...]:
    """Each result's place, from 1 for the greatest. Equal results share a place."""
    best_first = sorted(results, reverse=True)
    return tuple([best_first.index(result) + 1 for result in results])


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(cards: tuple[T, ...], *taken: T) -> tuple[T, ...]:
    """The cards less one copy of each taken card."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
