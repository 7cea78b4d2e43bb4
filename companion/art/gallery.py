"""Finds a game's pictures by their ids."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from companion.art.geometry import Box
from companion.art.icons import ICONS
from companion.art.palette import rgb
from companion.art.part import Art, Picture
from companion.core.memo import memo
from companion.core.registry import GAMES, has_part, load_part
from companion.text import Words
from companion.text.words import Language

ICON = re.compile(r"icon\.(\w+)(?:\.([0-9a-f]{6}))?")
NO_ART = Art(lambda _: {})


@dataclass(frozen=True, eq=False)
class Gallery:
    """One edition's pictures in one language. Unlike an edition, it can be a cache's key."""

    pictures: Mapping[str, Picture]
    icons: Mapping[str, str]
    w: Words

    def find(self, id: str) -> Picture | None:
        """Besides the game's own ids there are `icon.NAME`, which is white, and `icon.NAME.RRGGBB`."""
        if (icon := ICON.fullmatch(id)) and (icon[1] in ICONS or icon[1] in self.icons):
            return _icon(icon[1], icon[2] or "ffffff")
        return self.pictures.get(id)


@memo(lambda game, edition, lang: (game, edition, lang))
def gallery(game: str, edition: object, lang: Language) -> Gallery:
    return Gallery(_art(game).pictures(edition), icons_of(game), Words(lang))


@cache
def icon_gallery(game: str | None) -> Gallery:
    """Icons need no edition, and the shared ones no game."""
    return Gallery({}, icons_of(game) if game else {}, Words("en"))


def icons_of(game: str) -> Mapping[str, str]:
    return _art(game).icons


def _art(game: str) -> Art:
    return load_part(game, "art", Art) if game in GAMES and has_part(game, "art") else NO_ART


@lru_cache(maxsize=100)
def _icon(name: str, code: str) -> Picture:
    return Picture(Box(0, 0, 100, 100), lambda pen: pen.icon(name, 50, 50, 100, rgb(code)))
