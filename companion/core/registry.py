"""Finds the games by looking in `companion/games/`. A game, and each part of it, loads when first used."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from typing import Literal, TypeVar

from companion.core.dice import D12, Die
from companion.core.game import Game
from companion.core.messages import Message, Refusal

PACKAGE = "companion.games"
PartName = Literal[
    "kiosk", "phone", "bots", "kit", "story", "art", "guide", "pieces", "amending", "analysis", "voice"
]
T = TypeVar("T")


class Games(Mapping[str, Game]):
    def __init__(self) -> None:
        found = pkgutil.iter_modules(import_module(PACKAGE).__path__)
        self._names = sorted(module.name for module in found if module.ispkg)
        self._loaded: dict[str, Game] = {}

    def __getitem__(self, name: str) -> Game:
        if name not in self._loaded:
            if name not in self._names:
                raise KeyError(name)
            self._loaded[name] = import_module(f"{PACKAGE}.{name}").GAME
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


GAMES = Games()


def title(game: str) -> Message | str:
    """A stored game keeps its place in lists even if its folder has been removed."""
    return Message(f"{game}.title") if game in GAMES else game


def known_dice() -> dict[str, Die]:
    """The ordinary d12 and every game's own dice, by name."""
    return {D12.name: D12} | {die.name: die for game in GAMES.values() for die in game.dice}


def folder_of(game: str) -> Traversable:
    return files(PACKAGE) / game


@cache
def has_part(game: str, part: PartName) -> bool:
    return find_spec(f"{PACKAGE}.{game}.{part}") is not None


def load_part(game: str, part: PartName, kind: type[T]) -> T:
    """The `PART` of that module in the game's folder. Each toolkit declares the `kind` that it needs."""
    if not has_part(game, part):
        raise Refusal(f"game.lacks.{part}", game=title(game))
    found = import_module(f"{PACKAGE}.{game}.{part}").PART
    assert isinstance(found, kind)
    return found
