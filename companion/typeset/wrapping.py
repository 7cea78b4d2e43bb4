"""Breaks text into lines and fits it to its place, for the kiosk, the phones' pictures and paper."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from companion.typeset.shaping import graphemes

Measure = Callable[[str, float], float]  # a text's width at a size
Keep = re.Pattern[str] | None  # a clause that has this in it counts as one phrase

LONGEST_WORD = 15  # characters; a shorter word is never broken
SQUEEZE = 0.7  # text shrinks to this share of its size, if that keeps every phrase whole
JAPANESE = re.compile("[\u3000-\u9fff\uff01-\uff60]")
CLAUSE = re.compile("(?<=[,:] )|(?<=[、。：])")
INSIDE_WORD = re.compile("(?<=[・/])(?=[^/ ])")  # where a long one may break
CLOSING = "、。：）」"  # no line starts with one


def wrap(text: str, measure: Measure, size: float, width: float, keep: Keep = None) -> list[str]:
    """Between words or Japanese phrases. Only a line of one short word can be too wide."""

    def fits(piece: str, after: float = 0) -> bool:
        return after + measure(piece.rstrip(), size) <= width

    lines = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for piece in [paragraph] if fits(paragraph) else _pieces(_phrases(paragraph, keep), fits):
            if line and not fits(piece, used):
                lines.append(line.rstrip())
                line, used = "", 0
            line += piece
            used += measure(piece, size)
        lines.append(line.rstrip())
    return lines


def fit(
    text: str,
    measure: Measure,
    sizes: Sequence[float],
    width: float,
    has_room: Callable[[int, float], bool],
    keep: Keep = None,
) -> tuple[list[str], float]:
    """The lines, at the first of the falling `sizes` at which they fit, or else at the last.

    `has_room` says whether so many lines of a size fit from top to bottom.
    """
    wide = [paragraph for paragraph in text.split("\n") if measure(paragraph, sizes[0]) > width]
    phrases = [phrase.rstrip() for paragraph in wide for phrase in _phrases(paragraph, keep)]
    longest = max(phrases, key=lambda phrase: measure(phrase, sizes[0]), default="")
    whole = (size for size in sizes if size >= SQUEEZE * sizes[0] and measure(longest, size) <= width)
    for size in sizes[sizes.index(next(whole, sizes[0])) :]:
        lines = wrap(text, measure, size, width, keep)
        if has_room(len(lines), size) and all(measure(line, size) <= width for line in lines):
            break
    return lines, size


def shorten(text: str, measure: Measure, size: float, width: float) -> str:
    """Cut between whole characters, with an ellipsis. The first two always stay."""
    if measure(text, size) <= width or len(characters := graphemes(text.removesuffix("…"))) <= 2:
        return text
    kept, used = 0, measure("…", size)
    while kept < len(characters) - 1 and (used := used + measure(characters[kept], size)) <= width:
        kept += 1
    return "".join(characters[: max(2, kept)]).rstrip() + "…"


def _pieces(phrases: Sequence[str], fits: Callable[[str], bool]) -> Iterator[str]:
    """Breaking a long name, a path or a run of letters loses less than cutting it."""
    for phrase in phrases:
        if fits(phrase):
            yield phrase
        elif len(words := _words(phrase)) > 1:
            yield from _pieces(words, fits)
        elif len(phrase) <= LONGEST_WORD:
            yield phrase
        elif len(parts := INSIDE_WORD.split(phrase)) > 1:
            yield from _pieces(parts, fits)
        else:
            yield from graphemes(phrase)


def _phrases(paragraph: str, keep: Keep) -> Sequence[str]:
    if not (keep and keep.search(paragraph)):
        return _words(paragraph)
    clauses = CLAUSE.split(paragraph)
    return [phrase for clause in clauses for phrase in ([clause] if keep.search(clause) else _words(clause))]


@lru_cache(maxsize=1000)  # fitting a text tries many sizes
def _words(text: str) -> Sequence[str]:
    found: list[str] = []
    for word in re.findall("[^ ]+ *| +", text):
        phrases = _budoux().parse(word) if JAPANESE.search(word) else [word]
        for part in filter(None, chain.from_iterable(map(CLAUSE.split, phrases))):
            if found and not _may_break(found[-1][-1], part[0]):
                found[-1] += part
            else:
                found.append(part)
    return found


def _may_break(before: str, after: str) -> bool:
    """BudouX knows only Japanese, so it would also split a figure, a Korean name or an emoji."""
    if after in CLOSING or "\u00a0" in (before, after) or unicodedata.category(after) == "Mn":
        return False
    return before == " " or bool(JAPANESE.search(before + after))


@cache
def _budoux() -> Any:
    import budoux

    return budoux.load_default_japanese_parser()
