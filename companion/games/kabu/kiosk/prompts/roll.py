"""The roll's keys: one for each result, which says what that result would bring."""

from functools import partial

from companion.core import D12, Roll
from companion.games.kabu import KabuGame
from companion.games.kabu.effects import gist
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.prompts import corner
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.view import KabuView, Landing
from companion.kiosk.board.chance import roll_key
from companion.kiosk.board.frame import Board
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import GAP, TOUCH, Rect, stack
from companion.kiosk.render.theme import Colour

USUAL = 650  # the width of the keys at 800×480
COLOURS = {"settlement": theme.GOLD, "finish": theme.GOLD, "sale": colours.FAIR, "nothing": theme.MUTED}


def keys_height(p: Painter) -> float:
    return stack(2, 84) + GAP + TOUCH if p.portrait else stack(2)


def draw_roll(board: Board[KabuGame], p: Painter, rect: Rect, view: KabuView) -> None:
    w, ordinary = board.w, board.play.die == D12
    auto, keys = board.ask(
        p, rect, view.turn, w("kabu.ask.roll"), _detail(board, view), 0 if p.portrait else 140
    )
    keys, rest = corner.split(p, keys)
    readers = "\n".join(map(w.say, board.host.services.reader_states[:2]))
    die = corner.draw_caption(p, rest, readers or ("" if p.large else w(f"{board.play.die.wording}.name")))
    p.icon(die.inset(3), "die", colours.RAIL)
    landings = sorted(view.landings, key=lambda landing: landing.faces) if ordinary else view.landings
    if p.portrait:
        *cells, auto = keys.grid(len(landings) + 1, 4)
    else:
        cells = keys.cols(*[_width(each, ordinary, max(1, keys.w / USUAL)) for each in landings], gap=1)
    for cell, landing in zip(cells, landings, strict=True):
        marks = landing.faces if ordinary else (landing.result,)
        _key(
            p,
            cell.inset(0 if p.portrait else 1.5, 0),
            marks,
            _lines(board, view, landing),
            COLOURS.get(landing.finds, theme.TEXT),
        )
        for half, mark, face in zip(cell.grid(len(marks), gap=0), marks, landing.faces, strict=False):
            p.touch(half, f"face.{mark}", partial(board.answer, Roll(face)))
    roll_key(board, p, auto)


def _width(landing: Landing, ordinary: bool, stretch: float) -> float | None:
    if landing.finds == "sale":
        return 64 * stretch
    return 2 * TOUCH * stretch if ordinary and landing.faces[1:] else None


def _detail(board: Board[KabuGame], view: KabuView) -> str | list[Span]:
    play = board.play
    if board.chores():
        return board.detail()
    if any(isinstance(entry.fact, facts.Liquidated | facts.NothingToSell) for entry in play.recent()):
        return board.news()
    if at_risk := [play.edition.stock(stock.id).name for stock in view.stocks if stock.sudden_death]:
        return [Span(board.w("kabu.ask.sudden_death", stocks=at_risk), colours.FAIR, gives_way=True)]
    return board.news() if play.head.corrects else ""


def _lines(board: Board[KabuGame], view: KabuView, landing: Landing) -> tuple[str, ...]:
    w, steps = board.w, landing.position - view.position
    way = w("kabu.lands.go" if steps else "kabu.lands.stay", steps=steps)
    if landing.tile is None:
        return (way, w(f"kabu.lands.{landing.finds}"))
    return (way, *map(w.say, gist(board.play.edition.tile(landing.tile))))


@cached
def _key(p: Painter, rect: Rect, marks: tuple[int, ...], lines: tuple[str, ...], colour: Colour) -> None:
    p.box(rect, theme.mix(theme.PANEL, theme.KEY, 0.6))
    numbers, words = rect.rows(min(42, rect.h - 52), None, gap=1)
    for cell, mark in zip(numbers.grid(len(marks), gap=2), marks, strict=True):
        p.box(cell, colours.RAIL)
        p.text(cell, str(mark), 26, align="centre", bold=True)
    if p.large:  # what it brings, without the way there
        p.paragraph(words, "\n".join(lines[1:]), 20, colour, "centre", leading=1.1)
        return
    way, *rows = words.inset(-1, 2).grid(3, 1, gap=0)
    p.text(way, lines[0], 14, theme.MUTED, "centre")
    if len(lines) == 2 and p.width(Span(lines[1]), 14) > way.w:
        lines = (lines[0], *p.lines(Span(lines[1]), 15, way.w))
    for row, line in zip(rows, lines[1:], strict=False):
        p.text(row, line, 15, colour, "centre")
