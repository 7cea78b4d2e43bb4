"""The end of a game: the ranking, how each total came about, and a chart of the whole game."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.kiosk import motion, theme
from companion.kiosk.chart import Series, draw_chart
from companion.kiosk.paint import Painter, Span
from companion.kiosk.rect import Rect, stack
from companion.kiosk.screen import Screen
from companion.table import charts


class Result(NamedTuple):
    place: int
    seat: int
    parts: list[tuple[str, str]]  # caption and amount; they add up to the total
    total: str
    note: str


def draw_results(screen: Screen, p: Painter, area: Rect, results: Sequence[Result], form: str = "") -> None:
    """`form` is how the chart's axis shows a number."""
    w = screen.w
    ranking, chart = (
        area.rows(stack(len(results), 64), None) if p.portrait else area.cols(None, area.w * 0.36)
    )
    ranking = ranking._replace(h=min(ranking.h, stack(len(results), 100)))
    for index, (row, result) in enumerate(zip(ranking.grid(len(results), 1), sorted(results), strict=True)):
        with p.animated(row, motion.pop(0.12 * (len(results) - index))):
            _row(screen, p, row, result)
    p.box(chart, theme.PANEL)
    title, plot = chart.inset(8, 6).rows(20, None)
    p.text(title, w(f"{screen.play.game.name}.standings"), 14, theme.MUTED)
    lines = zip(charts.standings(screen.play), screen.marks, strict=False)
    draw_chart(
        p,
        plot,
        [Series(values, mark.colour, mark.shape) for values, mark in lines],
        lambda value: w.show(value, form),
    )


def _row(screen: Screen, p: Painter, rect: Rect, result: Result) -> None:
    won = result.place == 1
    p.box(rect, theme.PANEL, border=theme.GOLD if won else None)
    place, rest = rect.inset(10, 3).middle(rect.w, 52).cols(42, None, gap=10)
    p.text(
        place,
        screen.w("results.place", place=result.place),
        19,
        theme.GOLD if won else theme.MUTED,
        bold=True,
    )
    top, bottom = rest.rows(None, 19, gap=0)
    who, total = top.cols(None, p.width(Span(result.total, bold=True), 24) + 2)
    p.text(who, [*screen.seat(result.seat), Span(f"  {result.note}", theme.MUTED, scale=0.65)], 19)
    p.text(total, result.total, 24, theme.GOLD if won else theme.TEXT, "right", bold=True)
    parts = [
        span
        for caption, amount in result.parts
        for span in (Span(f"{caption} "), Span(f"{amount}   ", theme.TEXT))
    ]
    p.text(bottom, parts, 14, theme.MUTED)
