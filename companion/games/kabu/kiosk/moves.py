"""In a card's moment: the ladders of the stocks that it moved, with their markers travelling."""

from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.ladders import WIDTH, Placed, draw_markers, draw_rails
from companion.games.kabu.kiosk.market import short_name
from companion.games.kabu.rules.edition import Stock
from companion.games.kabu.rules.state import Markers
from companion.games.kabu.story.beats import CardPlayed
from companion.kiosk.render import motion, theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen

COLOURS = {"price": colours.PRICE, "fair": colours.FAIR}


def draw_moves(screen: Screen[KabuGame], p: Painter, rect: Rect, beat: CardPlayed) -> None:
    edition, ladders = screen.play.edition, []
    moved = [stock for stock in edition.stocks if beat.before[stock.id] != beat.after[stock.id]]
    with p.animated(rect, motion.appear(0.3)):
        for cell, stock in zip(rect.grid(len(moved), gap=3), moved, strict=True):
            before, after = beat.before[stock.id], beat.after[stock.id]
            p.box(cell, theme.PANEL)
            rungs = (_in_full if cell.w > 280 and cell.h > 85 else _in_brief)(
                screen, p, cell, stock, before, after
            )
            ladders.append(Placed(rungs, edition.sectors[stock.sector], after, before))
            draw_rails(p, ladders[-1], before)
        draw_markers(p, tuple(ladders), 0.65)


def _in_full(
    screen: Screen[KabuGame], p: Painter, rect: Rect, stock: Stock, before: Markers, after: Markers
) -> Rect:
    """Returns the ladder's place."""
    w, edition, wide = screen.w, screen.play.edition, rect.w > 400
    rungs, words = rect.inset(8 if wide else 4, 8).cols(1.4 * WIDTH, None, gap=16 if wide else 4)
    title, *rows = words.middle(words.w, 130).grid(3, 1, gap=0)
    badge, name = title.cols(title.h, None, gap=8)
    screen.picture(p, badge.middle(32, 32), f"stock.{stock.id}")
    size = 24 if wide else 18
    p.text(name, [Span(short_name(p, w.show(stock.name), name.w, size), bold=True, gives_way=True)], size)
    for row, marker, old, new in zip(rows, Markers._fields, before, after, strict=True):
        was, now = edition.yen(stock, old), edition.yen(stock, new)
        label, figures = row.cols(104 if wide else 76, None, gap=2)
        p.text(label, w(f"kabu.{marker}"), 18 if wide else 14, COLOURS[marker])
        spans = [Span(w.show(now, "yen"), bold=True)]
        if now != was:
            spans.append(Span(f" {w.show(now - was, 'arrow')}", colours.of_change(now - was), True, 0.85))
            if rect.w > 500:
                spans.insert(0, Span(f"{w.show(was, 'yen')} → ", theme.MUTED, scale=0.85))
        p.text(figures, spans, 28 if wide else 21)
    return rungs


def _in_brief(
    screen: Screen[KabuGame], p: Painter, rect: Rect, stock: Stock, before: Markers, after: Markers
) -> Rect:
    """The new price, or in orange the new fair price if only that moved. Returns the ladder's place."""
    edition, index = screen.play.edition, 0 if before.price != after.price else 1
    if rect.w < 60:  # the strip above has the prices
        badge, rungs = rect.inset(1, 3).rows(26, None)
        screen.picture(p, badge, f"stock.{stock.id}")
        return rungs.middle(WIDTH, rungs.h).inset(0, 4)
    top, figure = rect.inset(1, 3).rows(None, 22, gap=2)
    rungs, side = top.middle(84, top.h).cols(WIDTH, None, gap=0)
    badge, arrow = side.middle(side.w, 76).rows(None, 30)
    screen.picture(p, badge.middle(32, 32), f"stock.{stock.id}")
    steps = after[index] - before[index]
    p.icon(arrow.middle(24, 24), "up" if steps > 0 else "down", colours.of_change(steps), "kabu")
    yen = edition.yen(stock, after[index])
    p.text(figure, f"{yen:,}", 20, colours.FAIR if index else theme.TEXT, "centre", bold=True)
    return rungs.inset(0, 4)
