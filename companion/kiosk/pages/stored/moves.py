"""A finished game, move by move. It is read from the journal, and the Table never hears of it."""

from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from companion.kiosk.pages.stored.job import Job
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import PLAIN, PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.play.play import Play
from companion.table.stored import archive
from companion.table.telling import story
from companion.text import Words


def _positions(folder: Path, id: int) -> Generator[list[Play], None, None]:
    """The game after each move. It is over, so nothing is hidden."""
    play = archive.read_game(folder, id)
    options = replace(play.table_options, hidden=play.hidden, guided=False)
    play = replace(play, table_options=options, redo=None, auto_passing={})
    yield [replace(play, head=move) for move in play.head.back()][::-1]


class MovesPage(Screen):
    def __init__(self, host: Host, id: int) -> None:
        super().__init__(host)
        self._job = Job(_positions(host.device.files.folder, id))
        self._at = self._line = 0  # the move, and the first line of its story that is shown

    def refresh(self) -> bool:
        return self._job.has_news()

    def draw(self, p: Painter, area: Rect) -> None:
        w, plays = self.w, self._job.latest
        if not plays:
            _, body = self.page(p, area, w("past.step"))
            text = w.say(self._job.fault) if self._job.fault else w("past.loading")
            p.paragraph(body, text, LARGE, theme.MUTED, "centre")
            return
        play = plays[self._at]
        then = self.host.showing(play)
        then.words = Words(w.lang, story.names_at(play, play.head))
        board = part_of(play.game.name).board(then)
        bar, body = self.page(p, area, "", spare=area.w - 84)
        if p.portrait:
            heading, (body, keys) = bar, body.rows(None, TOUCH)
        else:
            heading, keys = bar.cols(None, 456)
        move, period = heading.rows(26, None, gap=0)
        p.text(move, w("past.move", move=self._at, moves=len(plays) - 1), 22, bold=True)
        p.text(period, [Span(_period(board), gives_way=True)], 15, theme.MUTED)
        most = 8 if p.portrait else 2 if play.over else 5  # lines of the story; the results need the room
        size = LARGE if p.large else 16
        pitch = size + 5
        most = max(2, most * 16 // size)
        position, panel = body.rows(None, most * pitch + 12)
        with p.still(unless=False):
            board.draw_position(p, position)
        p.box(panel, theme.PANEL, 10)
        inner = panel.inset(12, 6)
        lines = list(_story(board, p, size, inner.w - 24))
        for index, line in enumerate(lines[self._line :][:most]):
            p.text(inner._replace(y=inner.y + index * pitch, h=pitch), [line], size, grows=False)
        if unread := len(lines) > self._line + most:
            p.text(inner._replace(y=inner.y + inner.h - pitch, h=pitch), "▼", 16, theme.GOLD, "right")
        self._keys(p, keys, plays, self._line + most if unread else 0)

    def _keys(self, p: Painter, rect: Rect, plays: list[Play], unread: int) -> None:
        """Next reads on through a long story before it goes to the next move."""
        at, last = self._at, len(plays) - 1
        periods = [play.head.prompt.period for play in plays]
        stops = [0, *(index for index in range(1, last) if periods[index] != periods[index - 1]), last]
        goals = (  # each key's name, sign, move and line
            ("first", "|◀", 0, 0),
            ("earlier", "◀◀", max((stop for stop in stops if stop < at), default=0), 0),
            ("previous", "◀", at if self._line else max(0, at - 1), 0),
            ("next", "▶", at if unread else min(last, at + 1), unread),
            ("later", "▶▶", min((stop for stop in stops if stop > at), default=last), 0),
            ("last", "▶|", last, 0),
        )
        for cell, (name, sign, move, line) in zip(rect.grid(len(goals)), goals, strict=True):
            press = partial(self._go, move, line) if (move, line) != (at, self._line) else None
            look = PRIMARY if name == "next" else PLAIN
            p.key(cell, name, sign, press, self.w(f"past.key.{name}"), look, 22, repeats=True)

    def _go(self, at: int, line: int) -> None:
        self._at, self._line = at, line


def _period(board: Screen) -> str:
    """The round or the turn that the game is in."""
    opening = next((entry for entry in board.play.ledger() if entry.opens), None)
    if not opening:
        return ""
    return board.w(f"{board.play.game.name}.period", **{"period": opening.opens, **opening.fact.values})


def _story(board: Screen, p: Painter, size: int, width: float) -> Iterator[Span]:
    play = board.play
    for beat in story.telling(play, play.head):
        w = Words(board.w.lang, beat.names or play.setup.players)
        spans = [Span(w.say(beat.title), theme.GOLD if beat.opens else theme.TEXT, bold=True)]
        for phrases in ([*map(w.say, beat.details)], [*map(w.effect, beat.effects)]):
            if phrases:
                spans.append(Span(" · ".join(phrases), theme.MUTED))
        for span in spans:
            yield from (span._replace(text=line) for line in p.lines(span, size, width))
