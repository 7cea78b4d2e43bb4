"""Text from an edition, which may be of any length."""

from collections.abc import Sequence

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour
from companion.text import Words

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


def draw_phrases(
    p: Painter, w: Words, rect: Rect, phrases: Sequence[str], largest: int, colour: Colour = theme.TEXT
) -> None:
    """As many whole phrases as fit, and at least one. The Log has the rest."""
    if not phrases:
        return
    size = int(p.smallest)
    texts = [w("list.stop").join(phrases[:count]) for count in range(len(phrases), 0, -1)]
    room = max(1, int(rect.h / (size * LEADING)))
    text = next((text for text in texts if len(p.lines(Span(text), size, rect.w)) <= room), texts[-1])
    draw_words(p, rect, text, tuple(range(max(largest, size), size - 1, -1)), colour)


def in_brief(w: Words, yen: int) -> str:
    """Like 2.8k or 4.3万, where there is no room for the exact figure."""
    unit, letter = (10_000, "万") if w.lang == "ja" else (1000, "k") if yen < 10**6 else (10**6, "M")
    count = yen / unit
    return f"{yen:,}" if count < 1 else f"{count:.{1 if count < 9.95 else 0}f}{letter}"


def change_in_brief(w: Words, yen: int) -> str:
    return w.show(yen, "arrow")[0] + in_brief(w, abs(yen))
