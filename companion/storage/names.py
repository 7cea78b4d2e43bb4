"""Players' names: which are allowed, and which are the same person's."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from companion.core import Refusal
from companion.core.cast import FACES
from companion.text import LANGUAGES, Words

LONGEST_NAME = 64
FILLERS = "\u115f\u1160\u2800"  # Hangul fillers and the Braille blank, which Unicode counts as visible
SELECTORS = (range(0xFE00, 0xFE10), range(0xE0100, 0xE01F0))  # they only pick a shape for a letter


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if _is_visible(letter))


@cache
def default_names() -> dict[str, int]:
    """In every language, each with its number."""
    return {Words(lang)("game.player", number=number): number for lang in LANGUAGES for number in range(1, 6)}


def is_nobody(name: str) -> bool:
    """Whether it stands for anyone at all, as "Player 2" does, and so is never remembered."""
    return not name_key(name) or is_taken(name, [*default_names(), *FACES])


def is_taken(name: str, others: Iterable[str]) -> bool:
    return name_key(name) in map(name_key, others)


def check_name(name: str) -> None:
    """What every name must pass, those of stored games and records included."""
    if not name.strip() or len(name) > LONGEST_NAME:
        raise Refusal("record.name", most=LONGEST_NAME)
    if any("\ud800" <= letter <= "\udfff" for letter in name):  # stray bytes on the command line
        raise Refusal("record.name_encoding")


def check_new_name(name: str, others: Iterable[str] = ()) -> None:
    """For a name that is being typed, which must also tell its player from the `others`."""
    if all(unicodedata.category(letter).startswith("M") for letter in name_key(name)):
        raise Refusal("seat.blank_name")
    check_name(name)
    if is_taken(name, FACES):
        raise Refusal("coach.name_taken", name=name)
    if is_taken(name, others):
        raise Refusal("seat.same_name", name=name)


def _is_visible(letter: str) -> bool:
    blank = unicodedata.category(letter) in ("Cc", "Cf", "Zs", "Zl", "Zp") or letter in FILLERS
    return not blank and not any(ord(letter) in selectors for selectors in SELECTORS)
