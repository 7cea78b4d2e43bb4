"""Readings (furigana) for the terms in Japanese text.

The shared terms are in the `readings.toml` here, and a game's in the one in its folder. Kana in a
term only tell which reading is meant, so `"売り" = "う"` puts う over 売.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.core.registry import folder_of

KANJI = "一-鿿々"
WORD = re.compile(f"[{KANJI}]+")


class Reading(NamedTuple):
    start: int
    end: int
    kana: str


class Glossary(NamedTuple):
    """A term that is part of a player's name has no reading, so no name gets one, however it is cut."""

    game: str
    names: tuple[str, ...] = ()

    def find(self, text: str) -> Iterator[Reading]:
        for found in pattern(self.game).finditer(text):
            kana, word = terms(self.game).get(found[0]), WORD.search(text, *found.span())
            if kana and word and not any(word[0] in name for name in self.names):
                yield Reading(*word.span(), kana)

    def in_kana(self, text: str) -> str:
        for start, end, kana in reversed([*self.find(text)]):
            text = text[:start] + kana + text[end:]
        return text


@cache
def terms(game: str) -> dict[str, str]:
    sources = (folder / "readings.toml" for folder in (Path(__file__).parent, folder_of(game)))
    tables = [tomllib.loads(source.read_text("utf-8")) for source in sources if source.is_file()]
    return {term: kana for table in tables for term, kana in table.items()}


@cache
def pattern(game: str) -> re.Pattern[str]:
    """It matches each term, and other kanji too, so that a lone 金 is not found in 金曜 or 黄金.

    The phone page uses it as well.
    """
    longest_first = sorted(terms(game), key=len, reverse=True)
    words = "|".join(term for term in longest_first if len(term) > 1)
    letters = "".join(term for term in longest_first if len(term) == 1)
    ends = f"(?={words}|[^{KANJI}]|$)"
    return re.compile(f"[{KANJI}]+さん|{words}|[{letters}]{ends}|[{KANJI}]+?{ends}")
