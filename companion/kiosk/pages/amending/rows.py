"""The preview's rows, each as tall as its text needs."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Press, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect

LEADING = 1.3
LARGEST = 24
KEY = 96
NAME = 170
SPACE = Span("     ")


class Row(NamedTuple):
    lines: list[list[Span]]
    size: float
    pitch: float  # from line to line
    who: Sequence[Span] = ()  # beside the lines
    key: tuple[str, str, Press] | None = None  # its name, its label and what it does

    @property
    def height(self) -> float:
        return max(len(self.lines) * self.pitch + (8 if self.who else 0), TOUCH if self.key else 0)


def text_row(
    p: Painter,
    width: float,
    spans: Sequence[Span],
    size: float = 18,
    key: tuple[str, str, Press] | None = None,
) -> Row:
    width -= KEY + GAP if key else 0
    size = max(size, LARGEST) if p.large else size
    lines = [[span._replace(text=text)] for span in spans for text in p.lines(span, size, width)]
    return Row(lines, size, _pitch(p, size), key=key)


def player_row(p: Painter, width: float, who: Sequence[Span], spans: Sequence[Span]) -> Row:
    """As many of the figures on a line as fit."""
    lines, left = list[list[Span]](), 0.0
    for span in spans:
        needs = p.width(span, LARGE)
        if needs > left:
            lines.append([])
            left = width - _name_width(p) - 28
        lines[-1] += [SPACE, span] if lines[-1] else [span._replace(gives_way=True)]
        left -= needs + p.width(SPACE, LARGE)
    return Row(lines, LARGE, _pitch(p, LARGE), who)


def _pitch(p: Painter, size: float) -> float:
    return max(size * LEADING, size + p.ruby + 1)


def _name_width(p: Painter) -> float:
    return NAME * (0.6 if p.portrait else 1)


def paged(rows: Sequence[Row], height: float) -> list[list[Row]]:
    pages, left = list[list[Row]](), 0.0
    for row in rows:
        if row.height > left:
            pages.append([])
            left = height
        pages[-1].append(row)
        left -= row.height + GAP
    return pages


def draw_rows(p: Painter, rect: Rect, rows: Sequence[Row]) -> None:
    for cell, row in zip(rect.rows(*[row.height for row in rows], None), rows, strict=False):
        words = cell
        if row.key:
            words, key = cell.cols(None, KEY)
            p.key(key.middle(KEY, TOUCH), *row.key, size=16)
        if row.who:
            p.box(cell, theme.SUNKEN)
            name, words = cell.inset(8, 4).cols(_name_width(p), None, gap=12)
            p.text(name, row.who, LARGE)
        lines = words.middle(words.w, len(row.lines) * row.pitch).grid(len(row.lines), 1, gap=0)
        for line, spans in zip(lines, row.lines, strict=True):
            p.text(line, spans, row.size, least=row.size, grows=bool(row.who))
