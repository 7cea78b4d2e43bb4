"""Editions: the data that a game's rules run on. docs/designing/editions.md describes them."""

import hashlib
import json
import os
import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion import files
from companion.core import Message, Name, Refusal
from companion.core.registry import GAMES, folder_of, title
from companion.storage.differences import differences, in_full
from companion.text import LANGUAGES, Language, Words

FORMAT = 1
MOST_FILES = 40
REMOVED = "editions/removed"
HIDDEN = (".", "~$")  # macOS and editors leave such files beside the real ones
# Editors add their own ending to a name, or put it in place of ours, and Windows and macOS then hide it.
MISNAMED = ("", ".txt", ".text", ".tml", ".rtf", ".doc", ".docx")
TOML_NAME = re.compile(r"(?i)\.toml(\.txt|\.rtf|\.docx?)*[ .]*$")
# A shipped edition has its Japanese comments after "#ja", below or beside the English ones.
JAPANESE = re.compile(r"^#ja\b.*\n| #ja\b.*", re.MULTILINE)
ENGLISH = re.compile(r"^#(?!ja\b).*\n| #(?!ja\b)[^#\n]*?(?= #ja\b|$)", re.MULTILINE)


class EditionChoice(NamedTuple):
    """A file in the data folder: its edition, or what is wrong with it."""

    path: Path | None  # None for the shipped edition, or one that only a stored game holds
    edition: Any
    fault: Message | None
    last: bool = False  # the last game was played with it
    stored_only: bool = False  # no file holds it any more


def source(game: str, lang: Language = "en") -> str:
    """The shipped edition, with its comments in that language if it has them."""
    text = (folder_of(game) / "edition.toml").read_text("utf-8")
    if lang == "ja" and JAPANESE.search(text):
        return ENGLISH.sub("", text).replace("#ja", "#")
    return JAPANESE.sub("", text)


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


def load(path: Path, game: str | None = None) -> tuple[str, Any]:
    """As `read`, under the name that it is to be played, printed and compared by."""
    game, edition = read(path, game)
    return game, replace(edition, name=true_name(game, edition))


def true_name(game: str, edition: Any) -> Name:
    """Its own, but a changed copy that has kept the shipped edition's name says that it is modified."""
    original = shipped(game)
    own: Name = edition.name
    taken = {_simplified(getattr(original.name, lang)) for lang in LANGUAGES} - {""}
    borrowed = {lang: name for lang in LANGUAGES if _simplified(name := getattr(own, lang)) in taken}
    if not borrowed or edition == original or not differences(game, original, edition):
        return own
    marked: dict[str, str] = {
        lang: Words(lang)("edition.modified", name=" ".join(name.split())[:40])
        for lang, name in borrowed.items()
    }
    return replace(own, **marked)


def is_own(game: str, name: Name) -> bool:
    """Whether an edition of that name is someone's own, and so worth naming wherever its game is."""
    return game in GAMES and name != shipped(game).name


def contents(game: str, edition: Any) -> bytes:
    """The same for two editions that differ only in how, or for which release, they were written."""
    name = true_name(game, edition)
    return json.dumps(in_full(game, edition) | {"name": (name.ja, name.en)}, sort_keys=True).encode()


def files_in(folder: Path) -> list[Path]:
    """Those of the data folder that may be editions. Only the first `MOST_FILES` are offered."""
    beside = [path for path in folder.glob("*") if not path.name.lower().startswith("settings.toml")]
    paths = [path for path in beside if TOML_NAME.search(path.name)] + [
        path
        for path in folder.glob("editions/*")
        if TOML_NAME.search(path.name) or (path.suffix.lower() in MISNAMED and path.is_file())
    ]
    shown = (
        path for path in paths if not path.name.startswith(HIDDEN) and not path.name.endswith(("~", "#"))
    )
    return sorted(shown, key=lambda path: (path.suffix.lower() != ".toml", path))


def free_name(path: Path) -> Path:
    """The path itself, or else with the first number that no file has."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))


def check_room(folder: Path) -> None:
    """One more file would hide itself from set-up, or hide another."""
    if len(files_in(folder)) >= MOST_FILES:
        raise Refusal("sent.refuse.full", most=MOST_FILES)


def remove(folder: Path, path: Path) -> None:
    """Set-up stops offering one of `files_in`. The file is kept, and each game holds its own copy."""
    files.make_folder(folder / "editions")
    _move(path, folder / REMOVED)


def removed_in(folder: Path) -> list[Path]:
    return sorted(path for path in (folder / REMOVED).glob("*") if not path.name.startswith(HIDDEN))


def restore(folder: Path, path: Path) -> None:
    """Set-up offers one of `removed_in` again."""
    check_room(folder)
    _move(path, folder / "editions")


def _move(path: Path, to: Path) -> None:
    files.make_folder(to)
    try:
        files.put_in_place(path, free_name(to / path.name))
    except OSError as error:
        raise Refusal("file.unwritable", cause=error.strerror) from None


def in_folder(folder: Path, game: str) -> list[EditionChoice]:
    """The shipped edition, this game's others, and every file that is too broken to say whose it is."""
    found = [EditionChoice(None, shipped(game), None)]
    paths = files_in(folder)
    found += filter(None, (_examine(path, game, _digest(path)) for path in paths[:MOST_FILES]))
    for path in paths[MOST_FILES : MOST_FILES + 1]:
        fault = Message("edition.too_many", {"path": path.name, "most": MOST_FILES})
        found.append(EditionChoice(path, None, fault))
    return found


@lru_cache(maxsize=MOST_FILES * len(GAMES))
def _examine(path: Path, game: str, digest: bytes | None) -> EditionChoice | None:
    """None for another game's file. The digest is the cache's key: a file's time may not change with it."""
    try:
        return EditionChoice(path, load(path, game)[1], None)
    except Refusal as refusal:
        fault = refusal.message.values["fault"]
        if fault.key == "edition.other_game":
            return None
        return EditionChoice(path, None, Message("file.fault", {"path": path.name, "fault": fault}))


def _simplified(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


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
