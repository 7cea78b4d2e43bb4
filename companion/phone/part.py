"""What a game's `phone` part provides. Its scripts lie beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from companion.core.registry import load_part
from companion.table.play import Play
from companion.text import Language, Words

Json = dict[str, Any]


@dataclass(frozen=True)
class Page:
    """What the game adds to a phone's messages, besides its views."""

    public: Callable[[Any, Any, Language], Json] = lambda view, edition, lang: {}
    private: Callable[[Play, int | None, Words], Json] = lambda play, seat, words: {}
    charts: Callable[[Play], Json] = lambda play: {}


@cache
def page_of(game: str) -> Page:
    return load_part(game, "phone", Page)
