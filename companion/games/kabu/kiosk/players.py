"""A player's panel: cash, worth, and what this turn has done to the worth."""

from collections.abc import Sequence

from companion.games.kabu.kiosk import colours
from companion.kiosk import theme
from companion.kiosk.paint import Painter, Span, part
from companion.kiosk.rect import Rect
from companion.text import Words

HEIGHT = 70


def name_in(p: Painter, name: Sequence[Span], width: float) -> Sequence[Span]:
    """Where too little of a name would be left, the player's shape stands alone."""
    return (
        name
        if width >= min(62, sum(p.width(span, 14) for span in name))
        else [name[0]._replace(text=name[0].text.strip())]
    )


@part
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
    change = Span(w.show(gain, "arrow") if gain and money else "", colours.of_change(gain), bold=True)
    used = p.text(top, [change], 16 if narrow else 20, align="right")
    tag = [Span(f" {status}", theme.TEXT, True, 0.75, gives_way=True)] if status else []
    room = top.cols(None, used, gap=2)[0]
    p.text(room, [*name_in(p, name, room.w - sum(p.width(span, 14) for span in tag)), *tag], 18)
    if not money:
        p.text(rows[0]._replace(h=40), w("kabu.board.hidden"), 16, theme.MUTED, "centre")
        return
    for row, label, yen in zip(rows, (w("kabu.board.cash"), w("kabu.board.worth")), money, strict=True):
        used = p.text(row, w.show(yen, "yen"), 20, align="right", bold=row is rows[1])
        if p.width(Span(label), 14) + used <= row.w:
            p.text(row, label, 14, theme.MUTED)
