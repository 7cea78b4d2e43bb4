"""A player's panel: cash, worth, and what this turn has done to the worth."""

from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.words import change_in_brief
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.text import Words

HEIGHT = 70
NAME = 64  # the least room in which a name can be recognised


@cached
def draw_player(
    p: Painter,
    rect: Rect,
    w: Words,
    name: tuple[Span, ...],
    status: str,
    money: tuple[int, int] | None,
    gain: int,
    active: bool,
) -> None:
    """`money` is cash and worth, unless they are hidden."""
    p.box(rect, theme.PANEL, border=theme.GOLD if active else None)
    narrow = rect.w < 180
    top, *rows = rect.inset(5 if narrow else 8, 4).rows(None, 21, 21, gap=0)
    amount = "" if not (gain and money) else change_in_brief(w, gain) if narrow else w.show(gain, "arrow")
    change = Span(amount, colours.of_change(gain), bold=True)
    if narrow and amount:
        name = (name[0]._replace(text=name[0].text.strip()), *name[1:])
    room = top.cols(None, p.text(top, [change], LARGE, align="right"), gap=2)[0]
    tag = Span(f" {status}", theme.TEXT, True, 0.75)
    p.text(room, (*name, tag) if status and NAME + p.width(tag, 18) <= room.w else name, 18)
    if not money:
        p.text(rows[0]._replace(h=40), w("kabu.board.hidden"), 16, theme.MUTED, "centre")
        return
    labels = (Span(w("kabu.board.cash")), Span(w("kabu.board.worth")))
    for row, label, yen in zip(rows, labels, money, strict=True):
        used = p.text(row, w.show(yen, "yen"), 20, align="right", bold=row is rows[1])
        if p.width(label, 14) + used <= row.w:
            p.text(row, [label], 14, theme.MUTED)
