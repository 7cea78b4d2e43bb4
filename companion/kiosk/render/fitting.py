"""Makes text fit its place: first smaller, and only then cut short."""

from functools import partial
from math import ceil
from typing import NamedTuple

from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour
from companion.typeset import shaping, wrapping
from companion.typeset.fonts import Font

SMALLEST = 14  # what can be read from a seat
LARGE = 20  # the least for prices, money, scores and the prompt
LEAST_ENLARGED = 18  # the least that counts as large text


class Span(NamedTuple):
    text: str
    colour: Colour | None = None
    bold: bool = False
    scale: float = 1.0
    gives_way: bool = False  # is cut short before the line gets small, as a long name should be
    icon: str | None = None  # is drawn in the room of a blank text


class Type(NamedTuple):
    """A font on a screen with `unit` pixels to the layout's unit."""

    font: Font
    unit: float

    def size_of(self, span: Span, size: float) -> float:
        return max(SMALLEST, size * span.scale)

    def pixels(self, span: Span, size: float) -> int:
        return round(self.size_of(span, size) * self.unit)

    def measure(self, style: Span, text: str, size: float) -> float:
        """In pixels."""
        return shaping.width(self.font.face(style.bold), text) * self.pixels(style, size)

    def width(self, span: Span, size: float) -> float:
        """A part of a pixel does not count: a letter's side bearing is wider."""
        return int(self.measure(span, span.text, size)) / self.unit

    def room(self, width: float) -> float:
        """The most pixels that a text of that `width` can measure."""
        return int(width * self.unit + 0.001) + 0.999

    def lines(self, span: Span, size: float, width: float) -> tuple[str, ...]:
        return tuple(wrapping.wrap(span.text, partial(self.measure, span), size, self.room(width)))


class Line(NamedTuple):
    spans: tuple[Span, ...]
    size: float
    cut: bool  # something was lost that should not give way


def fit_line(type: Type, given: tuple[Span, ...], size: float, room: float, least: float) -> Line:
    spans = list(given)

    def excess(size: float) -> float:
        return sum(type.width(span, size) for span in spans) - room - 0.001

    def shrunk(size: float, least: float) -> float:
        return next((each for each in _sizes(size, least) if excess(each) <= 0), least)

    yielding = [index for index, span in enumerate(spans) if span.gives_way]
    size = shrunk(size, max(least, size * 0.8) if yielding else least)
    cut = excess(size) > 0 and not yielding
    while (over := excess(size)) > 0:
        span = spans[index := max(yielding or range(len(spans)), key=lambda index: len(spans[index].text))]
        # By at most a third at a time, so that several long names share the loss.
        wanted = type.room(max(type.width(span, size) - over, type.width(span, size) * 2 / 3))
        if (text := wrapping.shorten(span.text, partial(type.measure, span), size, wanted)) == span.text:
            break
        spans[index] = span._replace(text=text)
    size = shrunk(size, least)
    return Line(tuple(spans), size, cut or excess(size) > 0)


def enlarged(
    type: Type, spans: tuple[Span, ...], size: float, grown: float, rect: Rect, least: float
) -> tuple[tuple[Span, ...], float, float]:
    """The spans, size and least size of a line of large text. It grows from `size` as far as it fits.

    The smallest spans grow first. A player's long name is cut short, sooner than leave its line small.
    """

    def evened(size: float) -> tuple[Span, ...]:
        return tuple(span._replace(scale=max(span.scale, LEAST_ENLARGED / size)) for span in spans)

    def fits(spans: tuple[Span, ...], size: float) -> bool:
        return sum(type.width(span, size) for span in spans) <= rect.w

    most = int(min(grown, rect.h / max(span.scale for span in spans)))
    for each in range(most, LEAST_ENLARGED - 1, -1):
        if each >= min(size, LARGE) and fits(evened(each), each):
            return evened(each), each, least
    if most >= LEAST_ENLARGED and any(span.gives_way and span.bold and span.colour for span in spans):
        line = fit_line(type, spans, max(size, LEAST_ENLARGED), rect.w, max(least, LEAST_ENLARGED))
        if not line.cut:
            return spans, line.size, line.size
    return spans, next((each for each in range(most, int(size), -1) if fits(spans, each)), size), least


def fit_paragraph(
    type: Type,
    span: Span,
    size: float,
    leading: float,
    width: float,
    height: float,
    least: float,
    ruby: float,
) -> tuple[list[str], float, float]:
    """The lines, their size and their height. What finds no line is left on the last, to be cut there.

    Each line has `ruby` above it for readings, unless that would cut the text.
    """

    def rows(size: float) -> int:
        return int(
            height / (size + ruby + 1) if ruby else max(1, (height + size * (leading - 1)) / (size * leading))
        )

    measure, sizes, room = partial(type.measure, span), _sizes(size, least), type.room(width)
    lines, fitted = wrapping.fit(span.text, measure, sizes, room, lambda count, size: count <= rows(size))
    if ruby and len(lines) > rows(fitted):
        return fit_paragraph(type, span, size, leading, width, height, least, 0)
    last = min(len(lines), rows(fitted)) - 1
    return [*lines[:last], " ".join(lines[last:])], fitted, fitted + ruby + 1 if ruby else fitted * leading


def _sizes(size: float, least: float) -> list[float]:
    return [*(size - step for step in range(ceil(size - least))), least]
