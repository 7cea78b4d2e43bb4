"""The stocks on the board, and as a strip of keys while a moment has the board."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.art.gallery import Gallery
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.ladders import WIDTH, Placed, draw_rails
from companion.games.kabu.rules.edition import Ladder, Stock
from companion.games.kabu.rules.state import Markers
from companion.games.kabu.rules.view import StockView
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.text import Words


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


@cached
def draw_stock(
    p: Painter, rect: Rect, w: Words, art: Gallery, listing: Listing, holders: tuple[Span, ...], chosen: bool
) -> Rect | None:
    """`holders` has a line for each seat. Returns the ladder's place, if there is room for one."""
    stock, ladder, view, bankrupt = listing
    _panel(p, rect, stock, bankrupt, chosen)
    inner, rungs = rect.inset(2, 5), None
    if p.portrait:
        side, words = inner.inset(2, 0).cols(WIDTH, None)
        lines = [21, 21, 16, 15][: max(2, int(inner.h // 17.5))]
        title, price, *more = words.middle(words.w, sum(lines)).rows(*lines, gap=0)
        (badge, name), note = title.cols(22, None, gap=2), more[0] if more else None
        rungs = side.inset(0, 4) if inner.h > 50 else None
        if more[1:]:
            _holders_in_line(p, more[1], holders)
    else:
        badge, name, middle, price, note = inner.rows(32, 17, None, 23, 18, gap=0)
        if middle.h > 50:
            side, held = middle.cols(WIDTH, None, gap=0)
            rungs = side.inset(0, 4)
            _holders(p, held.inset(1, 0), holders)
        name = name.inset(-2, 0)
    p.picture(badge._replace(y=badge.y + 1), art, f"stock.{stock.id}")
    p.text(
        name,
        [Span(short_name(p, w.show(stock.name), name.w if p.portrait else 0), gives_way=True)],
        14,
        align="centre",
    )
    p.text(price, f"{view.price:,}", 21, align="centre", bold=True)
    if note:
        _note(p, note, w, listing)
    if rungs:
        placed = Placed(rungs, ladder, view.markers, view.markers)
        draw_rails(p, placed, view.markers if bankrupt else view.before, view.sudden_death)
    if view.sudden_death:
        _flag(p, rect, "!")
    return rungs


@cached
def draw_ticker(
    p: Painter, rect: Rect, art: Gallery, stock: Stock, price: int | None, bankrupt: bool
) -> None:
    _panel(p, rect, stock, bankrupt, chosen=False)
    inner = rect.inset(2, 2)._replace(y=rect.y + 4)
    badge, figure = inner.inset(8, 4).cols(40, None) if rect.w > 130 else inner.rows(None, 23, gap=0)
    p.picture(badge, art, f"stock.{stock.id}")
    if price is not None:
        p.text(figure, f"{price:,}", 20, align="centre", bold=True)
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


def _holders_in_line(p: Painter, rect: Rect, holders: tuple[Span, ...]) -> None:
    held = [holder for holder in holders if holder.text]
    fits = sum(p.width(holder, 14) for holder in held) <= rect.w
    p.text(rect, held if fits else [each._replace(text=each.text[0]) for each in held], 14, align="centre")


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
        p.text(rect, w.show(yen, "arrow"), 17, colours.of_change(yen), "centre", bold=True)
    elif view.suspended:
        p.text(rect, w("kabu.board.suspended"), 14, colours.FAIR, "centre")
