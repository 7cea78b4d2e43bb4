"""Makes text fit its place: first smaller, and only then cut short."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from companion.kiosk.render.lettering import Font, characters, measure, wrap
from companion.kiosk.render.theme import Colour

SMALLEST = 14  # what can be read from a seat
LARGE = 20  # the least for prices, money, scores and the prompt


class Span(NamedTuple):
    text: str
    colour: Colour | None = None
    bold: bool = False
    scale: float = 1.0
    gives_way: bool = False  # is cut short before the line gets small, as a long name should be


class Type(NamedTuple):
    """A font on a screen with `unit` pixels to the layout's unit."""

    font: Font
    unit: float

    def size_of(self, span: Span, size: float) -> float:
        return max(SMALLEST, size * span.scale)

    def pixels(self, span: Span, size: float) -> int:
        return round(self.size_of(span, size) * self.unit)

    def width(self, span: Span, size: float) -> float:
        return measure(self.font, span.text, self.pixels(span, size), span.bold) / self.unit

    def lines(self, span: Span, size: float, width: float) -> tuple[str, ...]:
        return wrap(self.font, span.text, self.pixels(span, size), span.bold, width * self.unit)


class Line(NamedTuple):
    spans: tuple[Span, ...]
    widths: tuple[float, ...]
    size: float
    cut: bool  # something was lost that should not give way


@lru_cache(maxsize=1000)
def fit_line(type: Type, given: tuple[Span, ...], size: float, room: float, least: float) -> Line:
    size = max(size, least)
    widths = tuple([type.width(span, size) for span in given])
    return (
        Line(given, widths, size, False) if sum(widths) <= room else _squeeze(type, given, size, room, least)
    )


def _squeeze(type: Type, given: tuple[Span, ...], size: float, room: float, least: float) -> Line:
    spans = list(given)

    def too_wide() -> bool:
        return sum(type.width(span, size) for span in spans) > room

    yielding = [index for index, span in enumerate(spans) if span.gives_way]
    floor = max(least, size * 0.8) if yielding else least
    while size > floor and too_wide():
        # Straight to about the right size, since each size loads its letters anew.
        fitting = ceil(size * room / sum(type.width(span, size) for span in spans))
        size = max(floor, min(size - 1, fitting))
    cut = too_wide() and not yielding
    while too_wide():
        index = max(yielding or range(len(spans)), key=lambda index: len(spans[index].text))
        text = characters(type.font, spans[index].text.removesuffix("…"))
        if len(text) <= 2:
            break
        # Most of the excess at once, since each try is measured anew.
        excess = sum(type.width(span, size) for span in spans) - room
        letters = max(1, int(0.7 * len(text) * excess / max(1, type.width(spans[index], size))))
        kept = "".join(text[: max(len(text) // 2, 2, len(text) - letters)])
        spans[index] = spans[index]._replace(text=kept.rstrip() + "…")
    while size > least and too_wide():
        size = max(least, size - 1)
    return Line(tuple(spans), tuple(type.width(span, size) for span in spans), size, cut or too_wide())


@lru_cache(maxsize=250)
def fit_paragraph(
    type: Type, span: Span, size: float, leading: float, width: float, height: float, least: float
) -> tuple[tuple[str, ...], float]:
    """The lines and their size. What finds no line is left on the last, to be cut there."""
    size = max(size, least)
    while True:
        lines = type.lines(span, size, width)
        room = max(1, int((height + size * (leading - 1)) / (size * leading)))
        narrow = all(type.width(span._replace(text=line), size) <= width for line in lines)
        if size <= least or (len(lines) <= room and narrow):
            break
        size = max(least, size - 1)
    return (lines if len(lines) <= room else (*lines[: room - 1], " ".join(lines[room - 1 :]))), size
