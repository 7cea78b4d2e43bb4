"""A comparison's figures, a page at a time, each with a bar and a whisker for its uncertainty."""

from companion.kiosk.pages.stored import pages
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.playtest.report import Comparison, Line
from companion.text import Words

COLOURS = (theme.BLUE, theme.ORANGE)  # of A and B
HEADING = 26

Group = tuple[str, list[Line]]


def draw_figures(p: Painter, rect: Rect, w: Words, comparison: Comparison, turner: pages.Pages) -> None:
    table, bar = rect.rows(None, 84 if p.portrait else TOUCH)
    finding, keys = bar.cols(None, pages.WIDTH, gap=8)
    counts = w("past.counts", a=comparison.games[0], b=comparison.games[1])
    p.paragraph(finding.inset(4, 0), f"{comparison.finding(w)}\n{counts}", 16, theme.GOLD)
    p.box(table, theme.PANEL)
    inner, height = table.inset(10, 4), 62 if p.portrait else 36
    y = inner.y
    for heading, lines in turner.turned(
        p, keys.middle(keys.w, TOUCH), _paged(comparison.groups(w), inner.h, height)
    ):
        _heading(p, inner._replace(y=y, h=HEADING), heading)
        y += HEADING
        for line in lines:
            _line(p, inner._replace(y=y, h=height), line)
            y += height


def _paged(groups: list[Group], room: float, height: float) -> list[list[Group]]:
    """Groups that hold a difference come first. One is split only if it is longer than a page."""
    groups = sorted(groups, key=lambda group: not any(line.differs for line in group[1]))
    most = int((room - HEADING) // height)
    parts = [
        (heading, lines[at : at + most]) for heading, lines in groups for at in range(0, len(lines), most)
    ]
    return pages.packed(parts, lambda part: HEADING + height * len(part[1]), room)


def _cells(p: Painter, rect: Rect) -> list[Rect]:
    """For the label, A, B, the chart and the verdict."""
    if not p.portrait:
        return rect.cols(None, 168, 168, 80, 122, gap=8)
    top, bottom = rect.rows(26, None, gap=0)
    label, verdict = top.cols(None, 190)
    return [label, *bottom.cols(None, None, 96, gap=8), verdict]


def _heading(p: Painter, rect: Rect, text: str) -> None:
    if p.portrait:
        p.text(rect, text, 16, theme.GOLD, bold=True)
        return
    label, *sides = _cells(p, rect)
    p.text(label._replace(w=label.w + 70), text, 16, theme.GOLD, bold=True)
    for cell, letter, colour in zip(sides, "AB", COLOURS, strict=False):
        p.text(cell, letter, 16, colour, "centre", bold=True)


def _line(p: Painter, rect: Rect, line: Line) -> None:
    p.box(rect._replace(h=1), theme.KEY, 0)
    label, a, b, chart, verdict = _cells(p, rect)
    p.text(label, [Span(line.label, gives_way=True)], 16)
    for cell, letter, figure, colour in zip((a, b), "AB", (line.a, line.b), COLOURS, strict=True):
        side = Span(f"{letter} " if p.portrait else "", colour, scale=0.7)
        spans = [
            side,
            Span(figure.value, colour, True),
            Span(f" {figure.uncertainty}", theme.MUTED, scale=0.7),
        ]
        p.text(cell, spans, 20, align="left" if p.portrait else "centre")
    p.paragraph(
        verdict, line.verdict, 15, theme.GOLD if line.differs else theme.MUTED, "right", line.differs, 1.1
    )
    for bar, estimate, colour in zip(
        chart.middle(chart.w, 22).grid(2, 1), (line.row.a, line.row.b), COLOURS, strict=True
    ):
        if estimate:
            p.box(_between(bar, line, 0, estimate.value), colour, 0)
        if estimate and estimate.interval:
            p.box(_between(bar.middle(bar.w, 3), line, *estimate.interval), theme.WHITE, 0)


def _between(rect: Rect, line: Line, *values: float) -> Rect:
    low, high = sorted(map(line.along, values))
    return rect._replace(x=rect.x + rect.w * low, w=max(1, rect.w * (high - low)))
