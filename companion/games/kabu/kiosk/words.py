"""Text from an edition, which may be of any length."""

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour

LEADING = 1.15


@cached
def draw_words(
    p: Painter, rect: Rect, text: str, sizes: tuple[int, ...], colour: Colour = theme.TEXT, bold: bool = False
) -> None:
    """At the first of the sizes that fits. At the last it may end in an ellipsis: the Log has all of it."""
    for size in sizes:
        lines, room = p.lines(Span(text, bold=bold), size, rect.w), max(1, int(rect.h / (size * LEADING)))
        if len(lines) <= room:
            break
    else:
        lines = (*lines[: room - 1], text[max(0, text.rfind(lines[room - 1])) :])
    rows = rect.middle(rect.w, len(lines) * size * LEADING).grid(len(lines), 1, gap=0)
    for row, line in zip(rows, lines, strict=True):
        p.text(row, [Span(line, bold=bold, gives_way=True)], size, colour, least=size)
