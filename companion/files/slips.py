"""Explains, in the reader's language, the slips that people make in typing TOML and JSON."""

import math
import re
from itertools import pairwise

from companion.core import Message, Refusal

SHOWN = 40  # characters on each side of a slip
NUMBERS = re.compile(r"\[[\d\s,_]*+\]")
GROUPED = r"(?<!\d)\d{1,3}(?:,\d{3}(?!\d))++"

# Each is tried on the parser's complaint, a newline, and then the line with \0 where the parser stopped.
ADVICE = {
    "plain_text": r"\n\0?\{\0?\\rtf",
    "fence": r"\n\0```",
    "twice": r"^(Cannot (overwrite|declare|mutate|redefine)|Duplicate)",
    "curly_quote": r"\n.*[“”„‘’«»「」『』]",
    "backslash": r"^(Unescaped|Invalid (hex|\\))",
    "cut_short": r"^Unterminated string starting",
    "open_quote": r"^(Illegal character|Unterminated string|Invalid control|Found invalid char|Expected \"')",
    "comment": r"\0(//|/\*|;|※)|^(Expecting|Extra).*\n.*\0#",
    "wide_comma": r"\0[、､]",
    "number": (
        r"\0[¥￥$\\+]\s*\d|\d\0[^\s,\]}\"]|\d \0[^\W\d]"  # with a sign, a unit or a leading zero
        r"|\d([, ]\0|\0[, ])\d{3}(?!\d)|\d,\d{3}\s?\0"  # with its thousands set apart
    ),
    "true_false": r"(?i)[=:]\s*\0(true|false|yes|no|on|はい|いいえ)\b",
    "one_line": r"^(Unclosed inline table|Invalid initial character).*\n.*\{[^}]*\0\s*(#.*)?$",
    "last_comma": r"^Illegal trailing|^(Expecting|Invalid initial).*\n.*\0[\]}]",
    "equals": r"^Expected '='|^Invalid statement.*\n\s*\0\w",
    "quotes": r"^(Invalid value|Expecting (value|property)).*\n.*\0['\w/]",
    "comma": r"^(Unclosed|Expecting ',')",
    "no_value": r"[=:,]\s*\0\s*([#,].*)?$",
}


def syntax_refusal(format: str, text: str, error: Exception) -> Refusal:
    cause = str(error)
    if not text.strip():
        return Refusal("file.empty")
    if place := re.search(r"line (\d+),? column (\d+)", cause):
        number, column = int(place[1]), int(place[2]) - 1
    elif "end of document" in cause:
        *earlier, last = text.rstrip().split("\n")
        number, column = len(earlier) + 1, len(last)
    else:
        return Refusal("file.syntax", format=format, cause=cause[:200])
    before, after = _around(text, number, column)
    marked = f"{cause[:200]}\n{before}\0{after}"
    advice = next((key for key, pattern in ADVICE.items() if re.search(pattern, marked)), "other")
    return _refusal(number, before + after, Message(f"file.advice.{advice}", {"format": format}))


def check_thousands(text: str, bare: str) -> None:
    """Refuse `[1,600, 1800]`, which a parser reads as 1, 600 and 1800. `bare` has its strings blanked out.

    Lists are also written with no spaces, so the commas count as separators of thousands only where the
    numbers then rise more evenly.
    """
    for found in NUMBERS.finditer(bare):
        if first := re.search(GROUPED, found[0]):
            joined = re.sub(GROUPED, lambda number: number[0].replace(",", ""), found[0])
            if _largest_step(joined) < _largest_step(found[0]):
                lines = text[: found.start() + first.start()].split("\n")
                shown = "".join(_around(text, len(lines), len(lines[-1])))
                values = {"typed": first[0][:SHOWN], "number": first[0][:SHOWN].replace(",", "")}
                raise _refusal(len(lines), shown, Message("file.advice.thousands", values))


def _largest_step(numbers: str) -> float:
    """As a ratio. It is infinite unless they rise."""
    steps = list(pairwise(map(float, re.findall(r"\d+", numbers.replace("_", "")))))
    return max(((high + 1) / (low + 1) if high > low else math.inf for low, high in steps), default=math.inf)


def _around(text: str, number: int, column: int) -> tuple[str, str]:
    line = text.split("\n", number)[number - 1].replace("\t", " ")
    before, after = line[:column].lstrip(), line[column:].rstrip()
    return (
        f"…{before[-SHOWN:]}" if len(before) > SHOWN else before,
        f"{after[:SHOWN]}…" if len(after) > SHOWN else after,
    )


def _refusal(number: int, line: str, advice: Message) -> Refusal:
    return Refusal("file.slip", number=number, line=line.strip(), advice=advice)
