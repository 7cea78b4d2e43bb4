"""A bond on a key or in the fund: its picture, its name and what it brings, in the room that there is."""

from math import ceil

from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.sizes import TILE, TOKEN
from companion.games.eco.rules.bonds import BondKind
from companion.kiosk.render.fitting import LARGE, SMALLEST
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour
from companion.kiosk.screen import Screen

LINE = 21
NARROWEST = 140  # of a key that says what it brings in large print


def bond_cells(p: Painter, rect: Rect, count: int) -> list[Rect]:
    """A key for each kind. All that an edition may have fit at once, so none costs a second tap."""
    if p.portrait:
        return rect.grid(count, 2 if count <= 6 else 3)
    return rect.grid(count, count if rect.w >= count * NARROWEST else ceil(count / 2))


def name_of(screen: Screen[EcoGame], kind: BondKind) -> Span:
    return Span(screen.w.show(screen.play.edition.kinds[kind].name), bold=True, gives_way=True)


def draw_bond(screen: Screen[EcoGame], p: Painter, rect: Rect, kind: BondKind, lines: list[Span]) -> None:
    inner = rect.inset(5, 4)
    if inner.h < LINE * (1 + len(lines)):
        tints = {line.colour for line in lines}
        text = screen.w("list.comma").join([line.text for line in lines])
        draw_brief(screen, p, rect.inset(5, 1), kind, text, tints.pop() if len(tints) == 1 else None)
        return
    if inner.w >= 2.5 * inner.h:
        picture, words = inner.cols(min(inner.h, 84), None, gap=8)
        pitch = min(30, inner.h / (1 + len(lines))) if p.large else 23
        name, below = words.middle(words.w, pitch * (1 + len(lines))).rows(pitch, None, gap=0)
    else:
        top, below = inner.rows(None, max(26 if inner.w < 160 else 42, LINE * len(lines)), gap=1)
        picture, name = top.cols(min(top.h, inner.w - 90), None, gap=4)
    size = TILE if min(picture.w, picture.h) >= TILE else TOKEN
    screen.picture(p, picture.middle(size, size), f"bond.{kind}.small")
    title = name_of(screen, kind)
    p.text(name, [title], LARGE if p.width(title, LARGE) <= name.w else 17, align="centre")
    for row, line in zip(below.grid(len(lines), 1, gap=0), lines, strict=True):
        p.text(row, [line], LARGE, align="centre")


def draw_brief(
    screen: Screen[EcoGame], p: Painter, rect: Rect, kind: BondKind, text: str, tint: Colour | None = None
) -> None:
    """In three small lines at most. What finds no room there gives way."""
    title, comma = name_of(screen, kind), screen.w("list.comma")
    if max(p.width(title, 17), p.width(Span(text), 17)) <= rect.w - TOKEN - 6:
        picture, words = rect.cols(TOKEN, None, gap=6)
        lines, (name, *rows) = [text], words.middle(words.w, 46).grid(2, 1, gap=0)
    else:
        lines = _two_lines(p, text, comma, rect.w)
        top, *rows = rect.middle(rect.w, 54).grid(1 + len(lines), 1, gap=0)
        picture, name = top.cols(top.h, None)
    screen.picture(p, picture, f"bond.{kind}.small")
    cramped = len(lines) > 1
    p.text(name, [title], SMALLEST if cramped else 17)
    for row, line in zip(rows, lines, strict=True):
        p.text(row, [Span(line, tint or colours.KEY.sub, gives_way=cramped)], SMALLEST if cramped else LARGE)


def _two_lines(p: Painter, text: str, comma: str, width: float) -> list[str]:
    """Or one. It breaks between two effects if it can, so that a number stays with its word."""
    effects = text.split(comma)
    for count in range(len(effects), 0, -1):
        lines = [comma.join(part) for part in (effects[:count], effects[count:]) if part]
        if p.width(Span(lines[0]), SMALLEST) <= width:
            return lines
    first, *rest = p.lines(Span(text), SMALLEST, width)
    return [first, " ".join(rest)]
