"""The computer players' names. No person may have one, so a name alone tells who is a computer."""

import re
from collections.abc import Collection

from companion.core.messages import Name

CAST = {  # by the icon that is each one's face
    "cog": Name("ハグルマ", "Cog"),
    "beep": Name("ピコピコ", "Beep"),
    "rivet": Name("ブリキ", "Rivet"),
    "widget": Name("ゼンマイ", "Widget"),
    "fuse": Name("マメデン", "Fuse"),
}
FACES = {spelling: face for face, name in CAST.items() for spelling in (name.ja, name.en)}
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


def face_of(name: str) -> str | None:
    return FACES.get(name)


def in_japanese(names: Collection[str]) -> bool:
    return any(JAPANESE.search(name) for name in names)


def cast_for(players: tuple[str, ...], computers: Collection[int]) -> tuple[str, ...]:
    """The players, with a name of its own for each computer, in the language of the others' names."""
    names, japanese = list(players), in_japanese(players)
    for seat in sorted(computers):
        taken = {face_of(name) for other, name in enumerate(names) if other != seat}
        if face_of(names[seat]) in taken | {None}:
            free = next(name for face, name in CAST.items() if face not in taken)
            names[seat] = free.ja if japanese else free.en
    return tuple(names)
