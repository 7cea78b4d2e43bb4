"""Places readings (furigana) over a line of text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.kiosk.render.fitting import Span, Type
from companion.text.readings import Glossary
from companion.typeset import shaping

SPACE = 2  # between two readings


class Ruby(NamedTuple):
    kana: str
    x: float  # from the start of the line
    width: float
    span: Span  # that holds its word


def over(type: Type, glossary: Glossary, spans: Sequence[Span], size: float, small: float) -> Iterator[Ruby]:
    """Each is centred on its word, and of the size `small`."""
    left = 0.0
    for span in spans:
        for start, end, kana in glossary.find(span.text):
            edges = [type.measure(span, span.text[:index], size) / type.unit for index in (start, end)]
            width = shaping.width(type.font.regular, kana) * round(small * type.unit) / type.unit
            yield Ruby(kana, left + (sum(edges) - width) / 2, width, span)
        left += type.width(span, size)


def spread(rubies: Sequence[Ruby], left: float, right: float) -> list[Ruby] | None:
    """Moved apart, and to within these edges. None if one would have to leave its word."""
    placed, edge = [], left
    for ruby in rubies:
        placed.append(ruby := ruby._replace(x=max(ruby.x, edge)))
        edge = ruby.x + ruby.width + SPACE
    edge = right
    for index, ruby in reversed(list(enumerate(placed))):
        placed[index] = ruby._replace(x=min(ruby.x, edge - ruby.width))
        edge = placed[index].x - SPACE
    near = all(abs(now.x - was.x) <= was.width / 2 for now, was in zip(placed, rubies, strict=True))
    return placed if near and edge + SPACE >= left - 0.01 else None
