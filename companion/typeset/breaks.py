"""Line breaks, for the kiosk and the print kit."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

JAPANESE = re.compile("[\u3000-\u9fff]")


def phrases(text: str, belong_together: Callable[[str, str], object]) -> list[str]:
    """The pieces between which a line may break: words, or Japanese phrases."""
    found: list[str] = []
    for word in re.findall("[^ ]+ *", text):
        for phrase in budoux_parser().parse(word) if JAPANESE.search(word) else [word]:
            if found and belong_together(found[-1], phrase):
                found[-1] += phrase
            else:
                found.append(phrase)
    return found


def fill(pieces: Iterable[str], measure: Callable[[str], float], room: float, slack: float = 0) -> list[str]:
    """It sums the pieces' widths, each with `slack` more, because pieces recur and lines do not."""
    lines, line, used = [], "", 0.0
    for piece in pieces:
        if line and used + measure(piece.rstrip()) > room:
            lines.append(line.rstrip())
            line, used = "", 0
        line += piece
        used += measure(piece) + slack
    return [*lines, line.rstrip()]


@cache
def budoux_parser() -> Any:
    import budoux

    return budoux.load_default_japanese_parser()
