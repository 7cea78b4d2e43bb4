"""The end of a game: the ranking, how each total came about, and a chart of the whole game."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.kiosk.board.chart import Series, draw_chart
from companion.kiosk.render import motion, theme
from companion.kiosk.render.fitting import LARGE, SMALLEST
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.screen import Screen
from companion.table.people.wording import thought
from companion.table.telling import charts

MARGIN, PLACE = 8, 52  # across a row
NAME, LINE = 26, 16  # down it


class Result(NamedTuple):
    place: int
    seat: int
    parts: list[tuple[str, str]]  # caption and amount; they add up to the total. The first gives way first
    total: str
    note: str


def draw_results(
    screen: Screen,
    p: Painter,
    area: Rect,
    results: Sequence[Result],
    form: str = "",
    notes: Sequence[str] = (),
) -> None:
    """`form` is how the chart's axis shows a number. `notes` explain the ranking, such as a tie-break."""
    w, count = screen.w, len(results)
    if p.large:
        _large_ranking(screen, p, area, results, notes)
        return
    times = {seat: [(w("thinking.caption"), time)] for seat, time in thought(screen.play).items()}
    results = [each._replace(parts=each.parts + times.get(each.seat, [])) for each in results]
    if p.portrait:
        ranking, side = area.rows(stack(count, max(76, _height(p, results, area.w))), None)
    else:
        ranking, side = area.cols(None, area.w * 0.3)
        if not notes and stack(count, _height(p, results, ranking.w)) > area.h:
            ranking, side = area, side._replace(h=0)  # the chart gives way to the figures
        ranking = ranking._replace(h=min(ranking.h, stack(count, 100)))
    for index, (row, result) in enumerate(zip(ranking.grid(count, 1), sorted(results), strict=True)):
        with p.animated(row, motion.pop(0.08 * index)):
            _row(screen, p, row, result)
    chart = _notes(p, side, notes) if notes else side
    if chart.h < 90:
        return
    p.box(chart, theme.PANEL)
    title, plot = chart.inset(8, 6).rows(20, None)
    p.text(title, w(f"{screen.play.game.name}.standings"), 15, theme.MUTED)
    lines = zip(charts.standings(screen.play), screen.marks, strict=False)
    draw_chart(
        p,
        plot,
        [Series(values, mark.colour, mark.shape) for values, mark in lines],
        lambda value: w.show(value, form).replace("-", "−"),
    )


def _large_ranking(
    screen: Screen, p: Painter, area: Rect, results: Sequence[Result], notes: Sequence[str]
) -> None:
    """Only places, names, thinking times and totals. The Log tells how the totals came about."""
    text = " ".join(notes)
    lines = len(p.lines(Span(text), LARGE, area.w)) if notes else 0
    ranking, below = area.rows(None, min(area.h * 0.3, lines * (1.25 * LARGE + p.ruby)))
    p.paragraph(below, text, LARGE, align="centre")
    rows = ranking._replace(h=min(ranking.h, stack(len(results), 90))).grid(len(results), 1)
    times = thought(screen.play)
    widest = max(p.width(Span(result.total, bold=True), 34) for result in results)
    for row, result in zip(rows, sorted(results), strict=True):
        colour = theme.GOLD if result.place == 1 else theme.TEXT
        p.box(row, theme.PANEL, border=theme.GOLD if result.place == 1 else None)
        place, who, total = row.inset(MARGIN, 2).cols(64, None, widest + 2)
        if time := times.get(result.seat):
            who, spent = who.rows(None, who.h * 0.45, gap=0) if p.portrait else who.cols(None, 200)
            p.text(spent, f"{screen.w('thinking.caption')} {time}", LARGE, theme.MUTED, grows=False)
        p.text(place, screen.w("results.place", place=result.place), 24, colour, bold=True)
        p.text(who, screen.seat(result.seat), 26, least=LARGE)
        p.text(total, result.total, 26, colour, "right", bold=True)


def _notes(p: Painter, rect: Rect, notes: Sequence[str]) -> Rect:
    """Returns the room below them."""
    text = "\n".join(notes)
    lines = len(p.lines(Span(text), 16, rect.w - 20))
    panel, rest = rect.rows(min(rect.h, 16 + (20 + p.ruby) * lines), None)
    p.box(panel, theme.PANEL)
    p.paragraph(panel.inset(10, 6), text, 16)
    return rest


def _height(p: Painter, results: Sequence[Result], width: float) -> float:
    """That the fullest row needs, to stay clear of its border."""
    lines = max(len(_wrapped(p, result.parts, width - 2 * MARGIN - PLACE)) for result in results)
    return NAME + LINE * lines + 8


def _row(screen: Screen, p: Painter, rect: Rect, result: Result) -> None:
    won = result.place == 1
    p.box(rect, theme.PANEL, border=theme.GOLD if won else None)
    place, rest = rect.inset(MARGIN, 4).cols(PLACE, None, gap=0)
    colour = theme.GOLD if won else theme.TEXT
    p.text(place, screen.w("results.place", place=result.place), LARGE, colour, bold=True)
    room = (round(rest.h) - NAME) // LINE
    fitting = (_wrapped(p, result.parts[first:], rest.w) for first in range(len(result.parts) + 1))
    lines = next(each for each in fitting if len(each) <= room)
    top, *rows = rest.middle(rest.w, NAME + 2 + (LINE + 1) * len(lines)).rows(
        None, *[LINE] * len(lines), gap=0
    )
    who, total = top.cols(None, p.width(Span(result.total, bold=True), 24) + 2)
    p.text(who, [*screen.seat(result.seat), Span(f"  {result.note}", theme.MUTED, scale=0.65)], LARGE)
    p.text(total, result.total, 24, colour, "right", bold=True)
    for row, line in zip(rows, lines, strict=True):
        p.text(row, line, SMALLEST, theme.MUTED)


def _wrapped(p: Painter, parts: Sequence[tuple[str, str]], width: float) -> list[list[Span]]:
    """A caption stays with its amount."""
    lines: list[list[Span]] = [[]]
    for caption, amount in parts:
        spans = [Span(f"{caption} "), Span(f"{amount}  ", theme.TEXT)]
        if sum(p.width(span, SMALLEST) for span in (*lines[-1], *spans)) > width:
            lines.append([])
        lines[-1] += spans
    return lines
