"""Editions: the data that a game's rules run on. docs/designing/editions.md describes them."""

import hashlib
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from companion import files
from companion.core import Message, Refusal
from companion.core.registry import GAMES, folder_of, title

FORMAT = 1
MOST_FILES = 40
HIDDEN = (".", "~$")  # macOS and editors leave such files beside the real ones


class EditionChoice(NamedTuple):
    """A file in the data folder: its edition, or what is wrong with it."""

    path: Path | None  # None for the shipped edition, or one that only a stored game holds
    edition: Any
    fault: Message | None
    last: bool = False  # the last game was played with it
    stored_only: bool = False  # no file holds it any more


def source(game: str) -> str:
    """The shipped edition, with its comments."""
    return (folder_of(game) / "edition.toml").read_text("utf-8")


@cache
def shipped(game: str) -> Any:
    return parse(game, tomllib.loads(source(game)))


def parse(game: str, data: Any, place: str = "") -> Any:
    files.check_format(data, FORMAT, place or "format")
    edition = files.convert(data, GAMES[game].edition, place)
    GAMES[game].check_edition(edition)
    return edition


def read(path: Path, game: str | None = None) -> tuple[str, Any]:
    """Which game the file is for, and its edition. A file for another `game` is refused."""
    with files.naming_file(path):
        data = files.read_toml(path)
        found = _game_of(data) or game
        if not found:
            raise Refusal("edition.no_game")
        if game and found != game:
            raise Refusal("edition.other_game", found=title(found), game=title(game))
        return found, parse(found, data)


def in_folder(folder: Path, game: str) -> list[EditionChoice]:
    """The shipped edition, this game's others, and every file that is too broken to say whose it is."""
    found = [EditionChoice(None, shipped(game), None)]
    paths = [*folder.glob("*.[tT][oO][mM][lL]"), *folder.glob("editions/*.[tT][oO][mM][lL]")]
    paths = [path for path in paths if path != folder / "settings.toml" and not path.name.startswith(HIDDEN)]
    examined = (_examine(path, game, _digest(path)) for path in sorted(paths)[:MOST_FILES])
    return found + [each for each in examined if each]


@lru_cache(maxsize=MOST_FILES * len(GAMES))
def _examine(path: Path, game: str, digest: bytes | None) -> EditionChoice | None:
    """None for another game's file. The digest is the cache's key: a file's time may not change with it."""
    try:
        return EditionChoice(path, read(path, game)[1], None)
    except Refusal as refusal:
        fault = refusal.message.values["fault"]
        if fault.key == "edition.other_game":
            return None
        return EditionChoice(path, None, Message("file.fault", {"path": path.name, "fault": fault}))


def _digest(path: Path) -> bytes | None:
    try:
        return hashlib.sha256(files.read_bytes(path)).digest()
    except Refusal:
        return None


def _game_of(data: dict[str, Any]) -> str | None:
    """The game that knows the most of its keys."""
    known = {name: len(data.keys() & set(game.edition.__struct_fields__)) for name, game in GAMES.items()}
    best = max(known, key=known.__getitem__)
    return best if list(known.values()).count(known[best]) == 1 else None
