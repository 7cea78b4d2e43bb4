"""The stocks on the board, and as a strip of keys while a moment has the board."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from companion.art.gallery import Gallery
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.ladders import WIDTH, Placed, draw_rails
from companion.games.kabu.kiosk.words import change_in_brief
from companion.games.kabu.rules.edition import Ladder, Stock
from companion.games.kabu.rules.state import Markers
from companion.games.kabu.rules.view import StockView
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.text import Words

LINE = 14  # the least height of a line of holders, or of a note


class Listing(NamedTuple):
    stock: Stock
    ladder: Ladder
    view: StockView
    bankrupt: bool  # this turn


def cells(p: Painter, rect: Rect, names: Sequence[str]) -> list[Rect]:
    """A place for each stock. A column is a little wider than the others if its name needs that."""
    if p.portrait:
        return rect.grid(len(names), min(len(names), 3))
    even = rect.grid(len(names), gap=3)[0].w
    wanted = [max(even, min(even + 12, p.width(Span(short_name(p, name, 0)), 14) + 4)) for name in names]
    share = even * len(names) / sum(wanted)
    return rect.cols(*[width * share for width in wanted], gap=3)


def prices_fit(p: Painter, cells: Sequence[Rect], prices: Sequence[int]) -> bool:
    """Whether each fits one line of its cell. If any does not, all are drawn alike, to be compared."""
    return all(_fits(p, f"{price:,}", cell.inset(2)) for cell, price in zip(cells, prices, strict=True))


@cached
def draw_stock(
    p: Painter,
    rect: Rect,
    w: Words,
    art: Gallery,
    listing: Listing,
    holders: tuple[Span, ...],
    chosen: bool,
    one_line: bool,
) -> Rect | None:
    """`holders` has a line for each seat. Returns the ladder's place, if there is room for one."""
    stock, ladder, view, bankrupt = listing
    _panel(p, rect, stock, bankrupt, chosen)
    figures = [f"{view.price:,}"]
    if not one_line and view.price >= 1000:
        figures = [figures[0][:-3], figures[0][-3:]]
    badge, name, price, note, rungs = (
        _row(p, rect, holders) if p.portrait else _column(p, rect, holders, one_line)
    )
    p.picture(badge._replace(y=badge.y + 1), art, f"stock.{stock.id}")
    if name:
        short = short_name(p, w.show(stock.name), name.w if p.portrait else 0)
        p.text(name, [Span(short, gives_way=True)], 14, align="centre")
    for line, text in zip(price.grid(len(figures), 1, gap=0), figures, strict=True):
        p.text(line, text, 21 if one_line else 18, align="centre", bold=True)
    if note:
        _note(p, note, w, listing)
    if rungs:
        placed = Placed(rungs, ladder, view.markers, view.markers)
        draw_rails(p, placed, view.markers if bankrupt else view.before, view.sudden_death)
    if view.sudden_death:
        _flag(p, rect, "!")
    return rungs


class _Layout(NamedTuple):
    badge: Rect
    name: Rect | None
    price: Rect
    note: Rect | None
    rungs: Rect | None


def _column(p: Painter, rect: Rect, holders: tuple[Span, ...], one_line: bool) -> _Layout:
    """Lays out a tall cell, and draws its holders."""
    badge, name, middle, price, note = rect.inset(2, 5).rows(32, 17, None, 23 if one_line else 36, 18, gap=0)
    rungs = None
    if middle.h > 40:
        side, held = middle.cols(WIDTH, None, gap=0)
        rungs = side.inset(0, 4)
        _holders(p, held.inset(1, 0), holders)
    return _Layout(badge, name.inset(-2, 0), price, note, rungs)


def _row(p: Painter, rect: Rect, holders: tuple[Span, ...]) -> _Layout:
    """Likewise a wide one. When it is low, the note, the ladder and the name give way to the holders."""
    inner = Rect(rect.x + 4, rect.y + 4, rect.w - 8, rect.h - 4.5)
    lines = min(3, int((inner.h - 37) // LINE))  # below the name and the price
    side, words = inner.cols(WIDTH, None) if lines > 1 else (None, inner)
    if lines < 1:
        top, line = words.rows(None, LINE, gap=0)
        (badge, price), name, below = top.cols(22, None, gap=2), None, [line]
    else:
        title, price, *below = words.middle(words.w, 37 + lines * 18).rows(18, 19, *[None] * lines, gap=0)
        badge, name = title.cols(22, None, gap=2)
    held = _in_lines(p, [holder for holder in holders if holder.text], words.w, len(below))
    note = below.pop(0) if len(held) < len(below) else None
    for line, spans in zip(below, held, strict=False):
        p.text(line._replace(y=line.y - 2), spans, 14, align="centre")  # clear of a chosen stock's border
    return _Layout(badge, name, price, note, side.inset(0, 4) if side else None)


@cached
def draw_ticker(p: Painter, rect: Rect, art: Gallery, stock: Stock, price: str, bankrupt: bool) -> None:
    _panel(p, rect, stock, bankrupt, chosen=False)
    inner = rect.inset(2, 2)._replace(y=rect.y + 4)
    badge, figure = inner.inset(8, 4).cols(40, None) if rect.w > 130 else inner.rows(None, 23, gap=0)
    p.picture(badge, art, f"stock.{stock.id}")
    p.text(figure, price, 20, align="centre", bold=True)
    if bankrupt:
        _flag(p, rect, "×")


def start_of(listing: Listing, came_from: dict[str, Markers]) -> Markers:
    """A stock that is listed anew has not risen to its price, so its markers do not travel there."""
    now = listing.view.markers
    return now if listing.bankrupt else came_from.get(listing.stock.id, now)


def dividend(w: Words, view: StockView) -> str:
    key = "suspended" if view.suspended else "dividend" if view.dividend else "no_dividend"
    return w(f"kabu.board.{key}", yen=view.dividend)


def _panel(p: Painter, rect: Rect, stock: Stock, bankrupt: bool, chosen: bool) -> None:
    sector = colours.SECTORS[stock.sector]
    fill = theme.mix(theme.PANEL, *((colours.CRASH, 0.25) if bankrupt else (sector, 0.09)))
    if chosen:
        p.box(rect, fill, border=theme.GOLD, line=3)
    else:
        p.box(rect._replace(h=20), sector)
        p.box(rect._replace(y=rect.y + 4, h=rect.h - 4), fill, 7)


def _flag(p: Painter, panel: Rect, sign: str) -> None:
    rect = Rect(panel.x + (3 if p.portrait else panel.w - 21), panel.y + 7, 18, 18)
    p.disc(*rect.centre, 9, colours.CRASH)
    p.text(rect, sign, 15, align="centre", bold=True)


def short_name(p: Painter, name: str, width: float, size: float = 14) -> str:
    """With no room for all of it, a company's first word will do: the badge says its trade."""
    return name if p.width(Span(name), size) <= width else (name.split() or [name])[0]


def _fits(p: Painter, text: str, rect: Rect) -> bool:
    return p.width(Span(text, bold=True), SMALLEST) <= rect.w


def _in_lines(p: Painter, holders: list[Span], width: float, most: int) -> list[list[Span]]:
    """On as few lines as will do. If that is too many, only the players' shapes."""
    for count in range(1, most + 1 if holders else 0):
        each = ceil(len(holders) / count)
        lines = [holders[first : first + each] for first in range(0, len(holders), each)]
        if all(sum(p.width(holder, 14) for holder in line) <= width for line in lines):
            return lines
    return [[holder._replace(text=holder.text[0]) for holder in holders]] if holders else []


def _holders(p: Painter, rect: Rect, holders: tuple[Span, ...]) -> None:
    size = min(17, rect.h / len(holders))
    for row, holder in zip(rect.grid(max(4, len(holders)), 1, gap=0), holders, strict=False):
        fits = p.width(holder, 14) <= row.w
        p.text(row, [holder if fits else holder._replace(text=holder.text[0])], size, align="right")


def _note(p: Painter, rect: Rect, w: Words, listing: Listing) -> None:
    view = listing.view
    if listing.bankrupt:
        p.box(rect, theme.ALARM, 4)
        p.text(rect, [Span(w("kabu.story.bankrupt"), bold=True, gives_way=True)], 15, align="centre")
    elif yen := view.price - listing.ladder.ladder[view.before.price]:
        exact = w.show(yen, "arrow")
        change = exact if _fits(p, exact, rect) else change_in_brief(w, yen)
        p.text(rect, change, 17, colours.of_change(yen), "centre", bold=True)
    elif view.suspended:
        p.text(rect, w("kabu.board.suspended"), 14, colours.FAIR, "centre")
