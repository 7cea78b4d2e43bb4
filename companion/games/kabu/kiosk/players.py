"""A player's panel: cash, worth, and what this turn has done to the worth."""

from typing import NamedTuple

from companion.art.gallery import Gallery
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.words import change_in_brief
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.text import Words

HEIGHT = 70
LOTS = 44  # on a larger display, for the holdings
NAME = 64  # the least room in which a name can be recognised


class Player(NamedTuple):
    name: tuple[Span, ...]
    computer: bool
    status: str
    money: tuple[tuple[str, int], ...]  # captions and yen; none while they are hidden
    lots: tuple[tuple[str, int], ...]  # stocks and shares, the most valuable first
    gain: int
    active: bool


def height(p: Painter) -> float:
    return HEIGHT + LOTS * p.roomy


@cached
def draw_player(p: Painter, rect: Rect, w: Words, art: Gallery, player: Player) -> None:
    p.box(rect, theme.PANEL, border=theme.GOLD if player.active else None)
    inner = rect.inset(5 if rect.w < 180 else 8, 4)
    top, money, lots = inner.rows(26 if p.large else 20, None, LOTS * p.roomy, gap=0)
    _heading(p, top, w, player)
    if not player.money:
        p.text(money, w("kabu.board.hidden"), 16, theme.MUTED, "centre")
        return
    rows = money.grid(len(player.money), 1, gap=0)
    for row, (caption, yen) in zip(rows, player.money, strict=True):
        label, figure = Span(caption), Span(w.show(yen, "yen"), bold=row is rows[-1])
        if (spare := row.w - p.width(figure, LARGE)) >= p.width(label, 14):
            left, row = row.cols(min(spare, p.width(label, p.smallest)), None, gap=0)
            p.text(left, [label], 14, theme.MUTED)
        p.text(row, [figure], LARGE, align="right")
    if lots.h:
        _lots(p, lots, art, player.lots)


def _heading(p: Painter, rect: Rect, w: Words, player: Player) -> None:
    name, gain, narrow = player.name, player.gain if player.money else 0, rect.w < 170 or p.large
    amount = "" if not gain else change_in_brief(w, gain) if narrow else w.show(gain, "arrow")
    change = Span(amount, colours.of_change(gain), bold=True)
    if narrow and amount:
        name = (name[0]._replace(text=name[0].text.strip()), *name[1:])
    room, right = rect.cols(None, p.width(change, LARGE), gap=2)
    p.text(right, [change], LARGE, align="right")
    if player.computer and room.w >= NAME + 22:
        room, icon = room.cols(None, 20, gap=2)
        p.icon(icon, "computer", theme.MUTED)
    tag = Span(f" {player.status}", theme.TEXT, True, 1 if p.large else 0.75)
    p.text(room, (*name, tag) if player.status and NAME + p.width(tag, 18) <= room.w else name, 18)


def _lots(p: Painter, rect: Rect, art: Gallery, lots: tuple[tuple[str, int], ...]) -> None:
    cells = rect.grid(int(rect.w // 28), gap=0)
    if len(lots) > len(cells):
        p.text(cells.pop(), "…", 16, theme.MUTED, "centre")
    for cell, (id, shares) in zip(cells, lots, strict=False):
        badge, count = cell.rows(None, 17, gap=0)
        p.picture(badge.middle(24, 24), art, f"stock.{id}")
        p.text(count, str(shares) if shares < 1000 else "…", 16, align="centre", bold=True)
