"""The time track and the stocks' ladders."""

from math import ceil

from companion.games.kabu.kiosk import colours
from companion.games.kabu.rules.edition import Edition, Ladder
from companion.games.kabu.rules.state import Markers
from companion.games.kabu.rules.view import KabuView, StockView
from companion.kiosk import motion, theme
from companion.kiosk.paint import Painter, Span, part
from companion.kiosk.rect import Rect
from companion.kiosk.theme import Colour
from companion.text import Words


def draw_track(p: Painter, rect: Rect, edition: Edition, view: KabuView) -> None:
    """This lap, ending on the annual settlement. Before a roll, each result marks where it would land."""
    lap_start = (view.year - 1) * edition.squares
    across = ceil(edition.squares / 2)
    start, squares = rect.cols(22, None, gap=3)
    cells = [start, *squares.grid(edition.squares, across, gap=3 if across <= 16 else 1)]
    landings = {landing.position for landing in view.landings if 1 <= landing.result <= 4}
    for offset, cell in enumerate(cells):
        position, square = lap_start + offset, offset % edition.squares
        tile = view.tiles.get(square)
        settlement = square in edition.settlements
        fill = colours.SETTLEMENT if settlement else theme.KEY if tile is None else colours.TILE
        text = "¥" if settlement else "" if tile is None else str(tile)
        colour = theme.TEXT
        if position == view.position:
            fill, text, colour = colours.TIME, text or "▶", theme.INK
        _square(p, cell, text, fill, colour, position in landings)


@part
def _square(p: Painter, rect: Rect, text: str, fill: Colour, colour: Colour, within_reach: bool) -> None:
    p.box(rect, fill, 4, border=theme.GOLD if within_reach else None, line=1.5)
    if rect.w >= 14:
        p.text(rect, text, 13, colour, "centre", bold=True)


@part
def draw_stock(
    p: Painter,
    rect: Rect,
    w: Words,
    ladder: Ladder,
    name: str,
    view: StockView,
    holders: tuple[Span, ...],
    bankrupt: bool,
) -> None:
    """Everything inside one stock's panel. `holders` has a line for each seat."""
    inner, wide = rect.inset(3, 5 if rect.h > 40 else 3), rect.w > 130
    if rect.h < (68 if wide else 140):  # a prompt needs the room
        title, price = inner.cols(None, 52) if wide else inner.rows(None, 20, gap=0)
    else:
        if wide:
            title, below = inner.rows(15, None, gap=0)
            rungs, figures, held = below.cols(42, None, 34, gap=1)
        else:
            title, middle, figures = inner.rows(29, None, 64, gap=0)
            rungs, held = middle.cols(42, None, gap=1)
            if held.w < 30:  # more than nine stocks
                rungs, held = middle.rows(None, 26, gap=0)
                rungs = rungs.middle(42, rungs.h)
        _ladder(p, rungs.inset(0, 4), ladder, view.markers, view.before, view.sudden_death)
        _holders(p, held, holders)
        price, moved, fair, dividend = figures.middle(figures.w, 64).rows(
            min(22, figures.h / 3), None, None, None, gap=0
        )
        _change(p, moved, w, view.price - ladder.ladder[view.before.price], bankrupt)
        p.text(fair, w("kabu.board.fair", yen=view.fair), 12, colours.FAIR, "centre")
        if view.suspended:
            p.text(dividend, w("kabu.board.suspended"), 12, colours.FAIR, "centre", bold=True)
        else:
            text = w("kabu.board.dividend" if view.dividend else "kabu.board.no_dividend", yen=view.dividend)
            p.text(dividend, text, 12, theme.MUTED if view.dividend else theme.FAINT, "centre")
    p.paragraph(title, name, 13, align="centre", leading=1.1)
    p.text(price, f"{view.price:,}", 20, align="centre", bold=True)


@part
def _holders(p: Painter, rect: Rect, holders: tuple[Span, ...]) -> None:
    if rect.h >= 44:
        for row, holder in zip(rect.inset(0, 2).grid(max(4, len(holders)), 1, gap=0), holders, strict=False):
            p.text(row, [holder], min(15, row.h + 1), align="right")
        return
    holding = [holder._replace(gives_way=True) for holder in holders if holder.text]
    for row, some in zip(rect.grid(2, 1, gap=0), (holding[:2], holding[2:]), strict=True):
        p.text(row, some, 13, align="centre")


def _change(p: Painter, rect: Rect, w: Words, yen: int, bankrupt: bool) -> None:
    if bankrupt:
        with p.animated(rect, motion.spin(0.3)):
            p.box(rect, theme.ALARM, 4)
            p.text(rect, w("kabu.story.bankrupt"), 12, align="centre", bold=True)
    elif yen:
        with p.animated(rect, motion.pop(0.3)):
            p.text(rect, w.show(yen, "arrow"), 13, theme.UP if yen > 0 else theme.DOWN, "centre", True)


@part
def _ladder(p: Painter, rect: Rect, ladder: Ladder, now: Markers, before: Markers, at_risk: bool) -> None:
    """As on the game's own board: the fair price on the left, the price on the right."""
    steps = len(ladder.ladder)
    woken = rect.h / steps
    fair_x, price_x = rect.x + 12, rect.x + 26

    def y(step: float) -> float:
        return rect.y + rect.h - (step + 0.5) * woken

    for x, zone, colour in (
        (fair_x, ladder.orange, colours.ORANGE_ZONE),
        (price_x, ladder.black, theme.BLACK),
    ):
        p.box(Rect(x, rect.y, 10, rect.h), theme.KEY, 0)
        if zone:
            zone_rect = Rect(x, y(min(zone, steps) - 0.5), 10, min(zone, steps) * woken)
            p.box(zone_rect, colour, 0, border=theme.LINE if colour == theme.BLACK else None, line=1)
    price, fair = now
    if at_risk:
        p.box(Rect(price_x, y(fair), 10, y(price) - y(fair)), colours.SECTORS["stable"], 0)
    if woken >= 4:
        p.rules(Rect(fair_x, rect.y, 24, rect.h), steps, theme.PANEL)
    # A thin line leads from where each marker stood before the roll.
    for x, old, new, colour in (
        (fair_x, before.fair, fair, colours.FAIR),
        (price_x, before.price, price, colours.PRICE),
    ):
        if old != new:
            p.box(Rect(x + 4, y(max(old, new)), 2, abs(new - old) * woken), colour, 0)
            p.box(Rect(x + 1, y(old) - 1, 8, 2), colour, 0)
    p.polygon(((fair_x - 9, y(fair) - 6), (fair_x + 7, y(fair)), (fair_x - 9, y(fair) + 6)), colours.FAIR)
    p.disc(price_x + 5, y(price), 7.5, theme.PANEL)
    p.disc(price_x + 5, y(price), 6, colours.PRICE)
    if at_risk:
        badge = Rect(rect.x, y(price) - 8, 16, 16)
        p.disc(*badge.centre, 8, colours.SECTORS["stable"])
        p.text(badge, "!", 14, align="centre", bold=True)
