"""Breaks text into lines and fits it to a box. Sizes are in millimetres, and text is never markup."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache, partial

from companion.typeset import breaks, shaping

REGULAR, BOLD = "regular", "bold"
LEADING = 1.3
PARAGRAPH = 0.5
ARROW = re.compile(r"([▲▼][\d,]*\d|[+−]\d+段)")


class Lettering(ABC):
    """Each backend measures text in its own way."""

    def __init__(self) -> None:
        # Fitting a text tries many sizes, and each would ask again.
        self.measure = lru_cache(maxsize=4000)(self._measure)
        self._words = lru_cache(maxsize=4000)(self._split)

    @abstractmethod
    def _measure(self, text: str, font: str) -> float:
        """The width at size 1."""

    @abstractmethod
    def falls_back(self, text: str, font: str) -> bool:
        """Whether the text is left to `shaping`, because the main font cannot draw it alone."""

    def wrap(self, text: str, font: str, size: float, width: float) -> list[str]:
        room = width / size
        lines = []
        for paragraph in text.split("\n"):
            lines += breaks.fill(self._pieces(paragraph, font, room), partial(self.measure, font=font), room)
        return lines

    def height(self, text: str, font: str, size: float, width: float) -> float:
        return (len(self.wrap(text, font, size, width)) * LEADING + text.count("\n") * PARAGRAPH) * size

    def fit(self, text: str, font: str, size: float, width: float, tall: float) -> float:
        """The largest size, up to `size`, at which it fits. It shrinks a little to keep a phrase whole."""
        phrases = [phrase for paragraph in text.split("\n") for phrase in self._phrases(paragraph)]
        longest = max((self.measure(phrase.rstrip(), font) for phrase in phrases), default=0)
        if 0.7 * size * longest < width < size * longest:
            size = 0.99 * width / longest
        while self.height(text, font, size, width) > tall:
            size *= 0.98
        return size

    def _pieces(self, paragraph: str, font: str, room: float) -> Iterator[str]:
        """Phrases. One that is too long for a line comes as words, and such a word as letters."""
        for phrase in self._phrases(paragraph):
            for word in [phrase] if self.measure(phrase.rstrip(), font) <= room else self._words(phrase):
                yield from [word] if self.measure(word.rstrip(), font) <= room else self._letters(word, font)

    def _letters(self, word: str, font: str) -> list[str]:
        return shaping.graphemes(word) if self.falls_back(word, font) else list(word)

    def _phrases(self, paragraph: str) -> Iterator[str]:
        for clause in re.split("(?<=[,:] )|(?<=[、。：])", paragraph):
            # A stock stays with its arrow, or the arrow would seem to be the next stock's.
            yield from [clause] if ARROW.search(clause) else self._words(clause)

    def _split(self, clause: str) -> list[str]:
        """Words or Japanese phrases. No line starts with a closing mark, and foreign words stay whole."""

        def belong_together(before: str, after: str) -> bool:
            pair = before[-1] + after[0]
            return after[0] in "、。：）」" or (" " not in pair and self.falls_back(pair, REGULAR))

        return breaks.phrases(clause, belong_together)
