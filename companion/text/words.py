"""Turns messages and ledger entries into sentences.

Each package has its wording in a `text.toml`, and one file holds all the keys with the same first word.
A game's keys get the game's name before them. A gap is `{value}` or `{value:form}`:

    name       a seat's player                yen    ¥1,000
    +          +3 or −3                       +yen   +¥1,000
    arrow      ▲3 or ▼3; as + in Japanese     th     3rd
    one|many   the word that fits the count   円     1,000円 or 3万円
    @a.b       the wording of a.b.VALUE       count  how many it holds
    and FORM   a list in a sentence: A, B and C
    さん       a seat's player or a name in a Japanese sentence, where bare kana would run into a particle
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from pathlib import Path
from string import Formatter
from typing import Any, Literal, get_args

from companion.core import Entry, Fact, Message, Name
from companion.core.beats import Effect
from companion.core.registry import GAMES, folder_of

Language = Literal["ja", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

# Controls, line separators and direction overrides, which a terminal or a browser would obey.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
LINE_BREAK = re.compile(" *[\t\n\r\u2028\u2029][ \t\n\r]*")
HONORIFICS = ("さん", "ちゃん", "くん", "君", "さま", "様")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("?", text)


def wording_files(game: str | None = None) -> list[Path]:
    if game:
        return sorted(Path(str(folder_of(game))).rglob("text.toml"))
    packages = (folder for folder in Path(__file__).parents[1].iterdir() if folder.name != "games")
    return sorted(source for folder in packages for source in folder.rglob("text.toml"))


@cache
def catalogue(game: str | None = None) -> dict[str, dict[str, str]]:
    """Each key's wording in each language: one game's, or else the shared ones."""
    tables = (tomllib.loads(source.read_text("utf-8")) for source in wording_files(game))
    return dict(pair for table in tables for pair in _flatten(table, f"{game}." if game else ""))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, str]]]:
    for key, value in table.items():
        if isinstance(value.get("en"), str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


@cache
def _template(key: str, lang: Language) -> list[tuple[str, str, str, str]]:
    """Each piece of plain text, with the name, the dotted attributes and the form of the gap after it."""
    game = key.partition(".")[0]
    pieces = Formatter().parse(catalogue(game if game in GAMES else None)[key][lang])
    return [(text, *(gap or "").partition(".")[::2], form or "") for text, gap, form, _ in pieces]


@dataclass(frozen=True)
class Words:
    """One language, and the names of one game's players."""

    lang: Language
    players: Sequence[str] = ()

    def __call__(self, key: str, /, **values: Any) -> str:
        return self._fill(key, values)

    def _fill(self, key: str, values: Mapping[str, Any]) -> str:
        line = ""
        for text, name, path, form in _template(key, self.lang):
            line += text
            if name:
                line += self.show(attrgetter(path)(values[name]) if path else values[name], form)
        return line

    def say(self, what: Message | Fact | Entry) -> str:
        if not isinstance(what, Entry):
            return self._fill(what.key, what.values)
        if what.figure:
            return self("change.line", change=self.change(what), reason=what.fact)
        return self.say(what.fact)

    def change(self, entry: Entry) -> str:
        assert entry.figure and entry.change
        values = {
            "seat": entry.figure.seat,
            "of": entry.figure.of,
            "delta": entry.delta,
            "after": entry.after,
        }
        return self(entry.change.key, **values | entry.change.values)

    def effect(self, effect: Effect) -> str:
        return self("story.effect", seat=effect.seat, text=effect.text)

    def player(self, seat: int) -> str:
        return printable(self.players[seat]) if seat >= 0 else self("game.virtual")

    def show(self, value: Any, form: str = "") -> str:
        if form == "さん" and isinstance(value, (int, str)):
            name = self.show(value, "name")
            return name if value == -1 or name.endswith(HONORIFICS) else f"{name}さん"
        if isinstance(value, int):
            if form == "arrow" and self.lang == "ja":  # Japanese accounts write a loss with ▲
                form = "+"
            return self.player(value) if form == "name" else _number(value, form.partition("@")[0])
        if isinstance(value, (list, tuple)):
            if form == "count":
                return str(len(value))
            items = [self.show(item, form.removeprefix("and").strip()) for item in value]
            if form.startswith("and"):
                items[-2:] = [self("list.and").join(items[-2:])]
            return self("list.comma").join(items)
        if isinstance(value, (Message, Fact, Entry)):
            return self.say(value)
        if form.startswith("@"):
            return self(f"{form[1:]}.{value}")
        if isinstance(value, Name):
            name = (value.ja or value.en) if self.lang == "ja" else (value.en or value.ja)
            value = LINE_BREAK.sub(" ", name).strip()  # each place wraps a name to its own width
        return printable(str(value))


def _number(value: int, form: str) -> str:
    match form:
        case "yen":
            return f"{'−' if value < 0 else ''}¥{abs(value):,}"
        case "円":
            return f"{value // 10_000:,}万円" if value and not value % 10_000 else f"{value:,}円"
        case "+":
            return f"{'−' if value < 0 else '+'}{abs(value):,}"
        case "+yen":
            return f"{'−' if value < 0 else '+'}¥{abs(value):,}"
        case "arrow":
            return f"{'▼' if value < 0 else '▲'}{abs(value):,}"
        case "th":
            return f"{value}{({1: 'st', 2: 'nd', 3: 'rd'}).get(value, 'th')}"
    one, plural, many = form.partition("|")
    return (one if abs(value) == 1 else many) if plural else format(value, form)
