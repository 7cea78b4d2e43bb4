"""The stocks on the board, and as a strip of keys while a moment has the board."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from companion.art.gallery import Gallery
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.ladders import WIDTH, Placed, draw_black_zone, draw_rails
from companion.games.kabu.kiosk.words import change_in_brief
from companion.games.kabu.rules.edition import SECTORS, Edition, Ladder, Sector, Stock
from companion.games.kabu.rules.state import Markers
from companion.games.kabu.rules.view import StockView
from companion.kiosk.board.chart import Series, draw_sparkline
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.text import Words

ACROSS = 3  # upright
CHART = 46


class Past(NamedTuple):
    """For a display with room for a chart."""

    lines: tuple[Series, ...]
    crashes: tuple[int, ...]


class Listing(NamedTuple):
    stock: Stock
    ladder: Ladder
    view: StockView
    bankrupt: bool  # this turn
    past: Past | None


class Form(NamedTuple):
    """How all the stocks write their figures. They do so alike, to be compared."""

    one_line: bool  # for the price
    fair: str  # a key under "kabu.board", if any fits


def listed(edition: Edition) -> list[Stock]:
    """In the board's order, which keeps each sector together."""
    return sorted(edition.stocks, key=lambda stock: SECTORS.index(stock.sector))


def cells(p: Painter, rect: Rect, names: Sequence[str]) -> list[Rect]:
    """A place for each stock. A column is a little wider than the others if its name needs that."""
    count = len(names)
    if p.portrait:  # downwards, so that a sector's name heads its stocks
        down = ceil(count / ACROSS)
        return [cell for column in rect.grid(ceil(count / down)) for cell in column.grid(down, 1)][:count]
    even = rect.grid(count, gap=3)[0].w
    if p.large:  # it shows no names
        return rect.grid(count, gap=3)
    wanted = [max(even, min(even + 12, p.width(Span(short_name(p, name, 0)), 14) + 4)) for name in names]
    share = even * count / sum(wanted)
    return rect.cols(*[width * share for width in wanted], gap=3)


def prices_fit(p: Painter, cells: Sequence[Rect], prices: Sequence[int]) -> bool:
    """Whether each fits one line of its cell."""
    return all(_fits(p, f"{price:,}", cell.inset(2)) for cell, price in zip(cells, prices, strict=True))


def form_of(p: Painter, w: Words, cells: Sequence[Rect], views: Sequence[StockView]) -> Form:
    room = min(cell.w for cell in cells) - (WIDTH + 12 if p.portrait else 4)
    longest = max(view.fair for view in views)
    keys = (
        key
        for key, size in (("fair_named", p.smallest), ("fair_marked", p.smallest), ("fair_bare", SMALLEST))
        if p.width(Span(w(f"kabu.board.{key}", yen=longest)), size) <= room
    )
    return Form(prices_fit(p, cells, [view.price for view in views]), next(keys, ""))


def draw_sectors(
    p: Painter, rect: Rect, w: Words, cells: Sequence[Rect], listings: Sequence[Listing], form: Form
) -> None:
    """Each sector's name above its stocks, with a key to its ladder as far as there is room."""
    placed = [(cell, each.stock.sector, each.ladder) for cell, each in zip(cells, listings, strict=True)]
    _sectors(p, rect, w, tuple(placed), form)


@cached
def _sectors(
    p: Painter, rect: Rect, w: Words, placed: tuple[tuple[Rect, Sector, Ladder], ...], form: Form
) -> None:
    runs = [list(run) for _, run in groupby(placed, key=lambda each: each[0].x if p.portrait else each[1])]
    bands = [rect._replace(x=run[0][0].x, w=run[-1][0].x + run[-1][0].w - run[0][0].x) for run in runs]
    names_fair = max(bands, key=lambda band: round(band.w / 20)) if form.fair != "fair_named" else None
    for band, run in zip(bands, runs, strict=True):
        sectors = {sector: ladder for _, sector, ladder in run}
        names = [
            Span(f"{w(f'kabu.board.{sector}')} ", colours.SECTORS[sector], True, gives_way=True)
            for sector in sectors
        ]
        room = band.cols(p.text(band.inset(2, 0), names, 16), None, gap=8)[1]
        if band is names_fair:
            labels = (Span(f"▶{w(key)}") for key in ("kabu.fair", "kabu.board.fair_short"))
            label = [each for each in labels if p.width(each, p.smallest) <= room.w][:1]
            room = room.cols(p.text(room, label, p.smallest, colours.FAIR), None)[1]
        if len(sectors) == 1 and not p.large:
            _zones(p, room, w, *sectors.popitem())


def _zones(p: Painter, rect: Rect, w: Words, sector: Sector, ladder: Ladder) -> None:
    for zone, steps in (("black", ladder.black), ("orange", ladder.orange * (sector != "volatile"))):
        label = Span(w(f"kabu.board.{zone}"))
        if steps and (width := p.width(label, SMALLEST)) + 16 <= rect.w:
            swatch, words, rect = rect.cols(12, width + 4, None, gap=3)
            p.text(words, [label], SMALLEST, theme.MUTED)
            if zone == "black":
                draw_black_zone(p, swatch.middle(12, 12))
            else:
                p.box(swatch.middle(12, 12), colours.ORANGE_ZONE, 0)


@cached
def draw_stock(
    p: Painter,
    rect: Rect,
    w: Words,
    art: Gallery,
    listing: Listing,
    holders: tuple[Span, ...],
    chosen: bool,
    form: Form,
) -> Rect | None:
    """`holders` has a line for each seat. Returns the ladder's place, if there is room for one."""
    stock, ladder, view, bankrupt, past = listing
    _panel(p, rect, stock, bankrupt, chosen)
    figures = [f"{view.price:,}"]
    if not form.one_line and view.price >= 1000:
        figures = [figures[0][:-3], figures[0][-3:]]
    at = _row(p, rect, holders, bankrupt) if p.portrait else _column(p, rect, holders, form)
    if at.badge:
        p.picture(at.badge, art, f"stock.{stock.id}")
    if at.name:
        short = short_name(p, w.show(stock.name), at.name.w if p.portrait else 0)
        p.text(at.name, [Span(short, gives_way=True)], 14, align="centre")
    for line, text in zip(at.price.grid(len(figures), 1, gap=0), figures, strict=True):
        p.text(line, text, 21 if form.one_line else 18, align="centre", bold=True)
    if at.note:
        _note(p, at.note, w, listing)
    if at.fair and form.fair:
        p.text(at.fair, w(f"kabu.board.{form.fair}", yen=view.fair), 15, colours.FAIR, "centre")
    if at.chart and past:
        chart, terms = at.chart.rows(None, 16, gap=0)
        draw_sparkline(p, chart.inset(4, 4), past.lines, past.crashes)
        pays = Span(w("kabu.board.pays", yen=view.dividend) if view.dividend else "", gives_way=True)
        p.text(terms, [pays], SMALLEST, theme.MUTED, "centre")
    if at.rungs:
        placed = Placed(at.rungs, ladder, view.markers, view.markers)
        draw_rails(p, placed, view.markers if bankrupt else view.before, view.sudden_death)
    if view.sudden_death:
        clear = at.rungs if p.portrait else at.badge  # or else the name or the badge is in the corner
        draw_warning(p, _corner(p, rect if clear else rect._replace(y=rect.y + 18)))
    return at.rungs


class _Layout(NamedTuple):
    badge: Rect | None
    name: Rect | None
    price: Rect
    note: Rect | None
    fair: Rect | None
    rungs: Rect | None
    chart: Rect | None


def _column(p: Painter, rect: Rect, holders: tuple[Span, ...], form: Form) -> _Layout:
    """Lays out a tall cell, and draws its holders."""
    inner, line = Rect(rect.x + 2, rect.y + 5, rect.w - 4, rect.h - 9), p.smallest + 2
    name_h, price_h = (0, 28) if p.large else (16, 22)
    price_h = price_h if form.one_line else 38
    spare = inner.h - name_h - price_h - 2 * line
    chart_h = CHART + 16 if p.roomy and spare > 170 else 0
    least = max(40, SMALLEST * len(holders))  # for the ladder, with the holders beside it
    if ladder := spare - 26 * p.large >= least:
        badge_h = min(40 if p.large else 30, spare - least) if spare - least >= 20 else 0
    elif p.large and spare >= 26 + line:
        badge_h = min(40, spare - line)
    else:
        badge_h = min(40, spare + line)
    badge, name, middle, price, note, fair, chart = inner.rows(
        badge_h, name_h, None, price_h, line, line if spare >= badge_h else 0, chart_h, gap=0
    )
    side, held = middle.cols(WIDTH, None, gap=0)
    if ladder:
        _holders(p, held.inset(1, 0), holders)
    elif p.large and middle.h >= line:
        p.text(middle, holders, 20, align="centre")
    return _Layout(
        badge if badge.h else None,
        name.inset(-2, 0) if name.h else None,
        price,
        note,
        fair if fair.h else None,
        side.inset(0, 4) if ladder else None,
        chart if chart.h else None,
    )


def _row(p: Painter, rect: Rect, holders: tuple[Span, ...], bankrupt: bool) -> _Layout:
    """Likewise a wide one. When it is low, all but the price gives way to the holders."""
    inner, chart = Rect(rect.x + 4, rect.y + 4, rect.w - 8, rect.h - 4.5), None
    if p.roomy and inner.h > 110 + CHART:
        inner, chart = inner.rows(None, CHART + 14, gap=0)
    head = 30 if p.large else 37  # the badge, the name and the price
    lines = min(4, int((inner.h - head) // p.smallest))
    side, words = inner.cols(WIDTH, None) if lines > 1 else (None, inner)
    if lines < 1 or p.large:
        top, *below = words.rows(min(head, words.h - SMALLEST), *[None] * max(1, lines), gap=0)
        (badge, price), name = top.cols(26 if p.large else 22, None, gap=2), None
    else:
        title, price, *below = words.middle(words.w, head + lines * 18).rows(18, 19, *[None] * lines, gap=0)
        badge, name = title.cols(22, None, gap=2)
    held = _in_lines(p, [holder for holder in holders if holder.text], words.w, max(1, len(below) - 1))
    free = below[: len(below) - len(held)]
    for line, spans in zip(below[len(free) :], held, strict=True):
        p.text(line._replace(y=line.y - 2), spans, 14, align="centre")  # clear of a chosen stock's border
    note = free.pop(0) if free and (free[1:] or bankrupt or not side) else None
    return _Layout(badge, name, price, note, next(iter(free), None), side and side.inset(0, 4), chart)


@cached
def draw_ticker(p: Painter, rect: Rect, art: Gallery, stock: Stock, price: str, bankrupt: bool) -> None:
    _panel(p, rect, stock, bankrupt, chosen=False)
    inner = rect.inset(2, 2)._replace(y=rect.y + 4)
    badge, figure = inner.inset(8, 4).cols(40, None) if rect.w > 130 else inner.rows(None, 23, gap=0)
    p.picture(badge, art, f"stock.{stock.id}")
    p.text(figure, price, 20, align="centre", bold=True)
    if bankrupt:
        draw_black_zone(p, _corner(p, rect).inset(2))


def start_of(listing: Listing, came_from: dict[str, Markers]) -> Markers:
    """A stock that is listed anew has not risen to its price, so its markers do not travel there."""
    now = listing.view.markers
    return now if listing.bankrupt else came_from.get(listing.stock.id, now)


def dividend(w: Words, view: StockView) -> str:
    key = "suspended" if view.suspended else "dividend" if view.dividend else "no_dividend"
    return w(f"kabu.board.{key}", yen=view.dividend)


def _panel(p: Painter, rect: Rect, stock: Stock, bankrupt: bool, chosen: bool) -> None:
    fill = theme.BLACK if bankrupt else colours.of_stock(stock.sector)
    if chosen:
        p.box(rect, fill, border=theme.GOLD, line=3)
    else:
        p.box(rect._replace(h=20), colours.SECTORS[stock.sector])
        p.box(rect._replace(y=rect.y + 4, h=rect.h - 4), fill, 7)


def _corner(p: Painter, panel: Rect) -> Rect:
    return Rect(panel.x + (3 if p.portrait else panel.w - 21), panel.y + 7, 18, 18)


def draw_warning(p: Painter, rect: Rect) -> None:
    """A happening would strike here."""
    p.disc(*rect.centre, rect.h / 2 + 1, theme.INK)
    p.disc(*rect.centre, rect.h / 2, theme.GOLD)
    p.text(rect, "!", 16, theme.INK, "centre", bold=True)


def short_name(p: Painter, name: str, width: float, size: float = 14) -> str:
    """With no room for all of it, a company's first word will do: the badge says its trade."""
    return name if p.width(Span(name), size) <= width else (name.split() or [name])[0]


def _fits(p: Painter, text: str, rect: Rect, size: float = SMALLEST) -> bool:
    return p.width(Span(text, bold=True), size) <= rect.w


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
    rows = rect.middle(rect.w, 28 * len(holders)).grid(len(holders), 1, gap=0)
    for row, holder in zip(rows, holders, strict=True):
        fits = p.width(holder, 14) <= row.w
        p.text(row, [holder if fits else holder._replace(text=holder.text[0])], size, align="right")


def _note(p: Painter, rect: Rect, w: Words, listing: Listing) -> None:
    view = listing.view
    if listing.bankrupt:
        p.box(rect, theme.TEXT, 4)
        word = w("kabu.story.bankrupt")
        p.text(rect, word if _fits(p, word, rect) else "×", 15, theme.INK, "centre", bold=True)
    elif yen := view.price - listing.ladder.ladder[view.before.price]:
        exact = w.show(yen, "arrow")
        change = exact if _fits(p, exact, rect, p.smallest) else change_in_brief(w, yen)
        p.text(rect, change, 16, colours.of_change(yen), "centre", bold=True)
    elif view.suspended:
        p.text(rect, w("kabu.board.suspended"), 14, colours.FAIR, "centre")
