"""How often each face came up, and what that says of the die."""

from companion.dice.fairness import Histogram
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.text import Words


def draw_histogram(p: Painter, rect: Rect, w: Words, histogram: Histogram) -> None:
    chart, verdict, explanation = rect.rows(None, 24, 36 if p.portrait else 20, gap=2)
    p.box(chart, theme.SUNKEN)
    tallest = max(max(seen, expected) for _, seen, expected in histogram.bars) or 1
    cells = chart.inset(6, 4).grid(len(histogram.bars))
    # Counts that are too long to stand side by side are left out.
    counted = all(p.width(Span(str(seen)), 14) <= cells[0].w for _, seen, _ in histogram.bars)
    for cell, (label, seen, expected) in zip(cells, histogram.bars, strict=True):
        _, column, foot = cell.rows(16, None, 20, gap=0)
        floor, scale = column.y + column.h, column.h / tallest
        bar = Rect(column.x, floor - seen * scale, column.w, seen * scale).inset(3, 0)
        p.box(bar if seen else bar._replace(y=floor - 1, h=1), theme.BLUE if seen else theme.LINE, 0)
        if histogram.rolls:  # the level that a fair die would keep to
            p.box(Rect(column.x - 2, floor - expected * scale - 1, column.w + 4, 2), theme.GOLD, 0)
        if seen and counted:
            top = floor - max(seen, expected) * scale
            p.text(column._replace(y=top - 17, h=16), str(seen), 14, theme.MUTED, "centre")
        p.text(foot, str(label), 15, align="centre", bold=True)
    p.text(verdict, w.say(histogram.verdict), 18, theme.BAD if histogram.suspect else theme.TEXT, bold=True)
    p.paragraph(explanation, w.say(histogram.explanation), 14, theme.MUTED)
