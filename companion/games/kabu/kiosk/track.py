"""The time track: this year as one path, with its settlements and how far the next is."""

from companion.games.kabu.kiosk import colours
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.rules.view import KabuView
from companion.kiosk.render import motion, theme
from companion.kiosk.render.painter import Painter, cached
from companion.kiosk.render.rect import Rect
from companion.text import Words


def draw_track(p: Painter, rect: Rect, w: Words, edition: Edition, view: KabuView, steps: int) -> None:
    """The marker travels the `steps` that it has just taken."""
    squares, last_year = edition.squares, view.year == edition.laps
    here = view.position - (view.year - 1) * squares
    stops = tuple(sorted({square or squares for square in edition.settlements}))
    path, caption = rect.inset(14, 1).rows(28, None, gap=0)
    _path(p, path, squares, here, stops, frozenset(view.tiles), last_year)
    pitch, (_, y) = path.w / squares, path.centre
    x = path.x + here * pitch
    with p.animated(path, motion.travel(-min(steps, here) * pitch, 0), when=steps > 0):
        p.disc(x, y, 11, theme.TEXT)
        p.disc(x, y, 9, colours.TIME)
        p.polygon(((x - 3, y - 4.5), (x + 5, y), (x - 3, y + 4.5)), theme.INK)
    if view.to_settlement:
        ends = view.position + view.to_settlement == edition.finish
        text = w("kabu.board.to_finish" if ends else "kabu.board.to_settlement", steps=view.to_settlement)
        p.text(caption, text, 15, theme.GOLD if ends else theme.MUTED, "centre", bold=ends)


@cached
def _path(
    p: Painter,
    rect: Rect,
    squares: int,
    here: int,
    stops: tuple[int, ...],
    face_up: frozenset[int],
    last: bool,
) -> None:
    pitch, (_, y) = rect.w / squares, rect.centre
    p.box(Rect(rect.x, y - 2, rect.w, 4), theme.KEY, 2)
    if here:
        p.box(Rect(rect.x, y - 2, here * pitch, 4), colours.TIME, 2)
    for square in range(squares) if pitch >= 9 else ():
        colour = colours.TIME if square <= here else theme.TEXT if square in face_up else theme.LINE
        p.disc(rect.x + square * pitch, y, 4.5 if square in face_up else 3.5, colour)
    for stop in stops:
        coin = Rect(rect.x + stop * pitch - 13, y - 13, 26, 26)
        p.disc(*coin.centre, 13, theme.GOLD)
        if last and stop == squares:
            p.icon(coin.inset(5), "flag", theme.INK)
        else:
            p.text(coin, "¥", 17, theme.INK, "centre", bold=True)
