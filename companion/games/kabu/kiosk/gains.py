"""In a moment: who lost and gained what."""

from collections.abc import Mapping, Sequence
from math import ceil

from companion.games.kabu.kiosk import colours
from companion.games.kabu.story.beats import WorthChange
from companion.kiosk.render import motion, theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.screen import Screen

CHIP, LINE = 30, 22
LOT = 68  # a badge, and the change in a holding


def draw_rows(screen: Screen, p: Painter, rect: Rect, changes: Sequence[WorthChange], delay: float) -> None:
    """The hardest hit first."""
    w, count = screen.w, len(changes)
    if rect.h < 26 * count:
        draw_chips(screen, p, rect.middle(rect.w, chips_height(p, count)), changes, delay)
        return
    rows = rect.middle(rect.w, stack(count, 46)).grid(count, 1, gap=3)
    ranked = sorted(changes, key=lambda change: (change.gain > 0, -abs(change.gain)))
    for index, (row, change) in enumerate(zip(rows, ranked, strict=True)):
        who, what, gain, worth = row.inset(8, 1).cols(
            104 if p.portrait else 118, None, 112, 0 if p.portrait or p.large else 150, gap=6
        )
        with p.animated(row, motion.extend(row.w, delay + 0.25 * index, 0.3)):
            p.box(row, theme.PANEL)
            p.text(who, screen.seat(change.seat), LARGE)
            _what(screen, p, what, change)
            p.text(gain, w.show(change.gain, "arrow"), 24, colours.of_change(change.gain), "right", bold=True)
            if worth.w:
                label = Span(f"{w('kabu.board.worth')} ", theme.MUTED, scale=0.7)
                p.text(worth, [label, Span(w.show(change.worth, "yen"))], LARGE, align="right")


def _what(screen: Screen, p: Painter, rect: Rect, change: WorthChange) -> None:
    w, lots = screen.w, change.shares
    if not lots:
        before, after = change.cash
        figures, label = Span(f"{before:,} → {after:,}"), Span(f"{w('kabu.board.cash')} ")
        fits = p.width(label, 14) + p.width(figures, 14) <= rect.w
        p.text(rect, [label, figures] if fits else [figures], 18, theme.MUTED, "centre")
    elif len(lots) * LOT > rect.w:
        gained = sum(new - old for old, new in lots.values())
        p.text(rect, w("kabu.moment.stocks", count=len(lots), shares=gained), 18, align="centre")
    else:
        cells = rect.middle(max(150, len(lots) * 84), rect.h).grid(len(lots), gap=0)
        for cell, (id, (old, new)) in zip(cells, lots.items(), strict=True):
            badge, shares = cell.cols(24, None, gap=2)
            screen.picture(p, badge, f"stock.{id}")
            whole = w("kabu.moment.shares", before=old, after=new)
            p.text(shares, whole if len(lots) == 1 else w.show(new - old, "+"), LARGE)


def chips_height(p: Painter, count: int) -> float:
    return stack(ceil(count / 3) if p.portrait else 1, 2 * LINE if _stacked(p, count) else CHIP)


def _stacked(p: Painter, count: int) -> bool:
    """Whether the names go above the amounts, for want of room beside them."""
    return count > (2 if p.portrait else 3)


def draw_chips(screen: Screen, p: Painter, rect: Rect, changes: Sequence[WorthChange], delay: float) -> None:
    count = len(changes)
    cells = rect.grid(count, min(3, count)) if p.portrait else rect.middle(count * 220, rect.h).grid(count)
    with p.animated(rect, motion.pop(delay)):
        for cell, change in zip(cells, changes, strict=True):
            p.box(cell, theme.SUNKEN)
            gain = Span(screen.w.show(change.gain, "arrow"), colours.of_change(change.gain), bold=True)
            inner, stacked = cell.inset(6, 1), _stacked(p, count)
            who, amount = (
                inner.rows(19, None, gap=0) if stacked else inner.cols(None, p.width(gain, LARGE) + 1)
            )
            p.text(who, screen.seat(change.seat), 17, align="centre" if stacked else "left")
            p.text(amount, [gain], LARGE, align="centre", least=LARGE)


def draw_badges(screen: Screen, p: Painter, rect: Rect, captions: Mapping[str, str], delay: float) -> None:
    """Some stocks, each with a few words."""
    if not captions:
        return
    count = len(captions)
    across = min(count, 2 if p.portrait else 3 if count <= 9 else 4)
    cells = rect.middle(across * 200, stack(ceil(count / across), 60)).grid(count, across)
    with p.animated(rect, motion.pop(delay)):
        for cell, (id, caption) in zip(cells, captions.items(), strict=True):
            p.box(cell, theme.PANEL)
            badge, words = cell.inset(6, 3).cols(min(44, cell.h - 6), None, gap=8)
            screen.picture(p, badge, f"stock.{id}")
            p.text(words, caption, 22, bold=True)
