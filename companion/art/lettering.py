"""How the pen sets text. Sizes are in millimetres."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from companion.typeset import shaping, wrapping
from companion.typeset.fonts import Font

REGULAR, BOLD = "regular", "bold"
LEADING = 1.3
PARAGRAPH = 0.5  # ems more between two paragraphs
# A change in price. A stock stays on one line with its arrow, or that would seem to be the next stock's.
ARROW = re.compile(r"([▲▼][\d,]*\d|[+−]\d+段)")
SHRINKING = [0.98**step for step in range(200)]


@dataclass(frozen=True)
class Lettering:
    measure: Callable[[str, str], float]  # a text's width at size 1, in `REGULAR` or `BOLD`

    def wrap(self, text: str, font: str, size: float, width: float) -> list[str]:
        return wrapping.wrap(text, self._in(font), size, width, ARROW)

    def height(self, text: str, font: str, size: float, width: float) -> float:
        return _height(text, len(self.wrap(text, font, size, width)), size)

    def fit(self, text: str, font: str, size: float, width: float, tall: float) -> float:
        """The largest size, up to `size`, at which it fits."""

        def has_room(lines: int, size: float) -> bool:
            return _height(text, lines, size) <= tall

        sizes = [size * share for share in SHRINKING]
        return wrapping.fit(text, self._in(font), sizes, width, has_room, ARROW)[1]

    def _in(self, font: str) -> wrapping.Measure:
        return lambda text, size: self.measure(text, font) * size


def screen_lettering(font: Font) -> Lettering:
    return Lettering(lambda text, weight: shaping.width(font.face(weight == BOLD), text))


def _height(text: str, lines: int, size: float) -> float:
    return (lines * LEADING + text.count("\n") * PARAGRAPH) * size
