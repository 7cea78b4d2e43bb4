"""A finished game's analysis: the chart with its turning points, and a review for each player."""

from functools import partial

from companion.analysis import display
from companion.analysis.results import Analysis
from companion.analysis.service import Status
from companion.core import Message
from companion.kiosk.board.chart import Series, draw_chart
from companion.kiosk.pages.analysis.position import PositionPage
from companion.kiosk.pages.stored.job import Job
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.play.play import Play
from companion.table.stored import archive

FLAG = 12  # the radius of a turning point's mark
POINT = 56  # the height of its key
LABEL = 22


class AnalysisPage(Screen):
    """Of the game on the table, or else of the stored game with that id."""

    def __init__(self, host: Host, id: int | None = None) -> None:
        super().__init__(host)
        folder = host.device.files.folder
        self._stored = None if id is None else Job(archive.read_game(folder, each) for each in [id])
        self._game = self.play.id if id is None else id
        self._seat: int | None = None  # whose review is open
        self._status: Status = 0.0

    @property
    def _play(self) -> Play | None:
        return self._stored.latest if self._stored else self.host.snapshot.play

    @property
    def finished(self) -> bool:
        """A phone may undo the end, or start the next game."""
        play = self._play
        return not self._stored and not (play and play.id == self._game and play.over)

    def _ask(self) -> Status:
        if play := self._play:
            return self.host.services.analyses.of(play)
        return (self._stored and self._stored.fault) or 0.0

    def refresh(self) -> bool:
        return self._ask() != self._status

    def draw(self, p: Painter, area: Rect) -> None:
        self._status = status = self._ask()
        _, body = self.page(p, area, self.w("analysis.title"))
        if not (isinstance(status, Analysis) and (play := self._play)):
            self._waiting(p, body, status)
            return
        game = Screen(self.host.showing(play))
        across = 3 if p.portrait else len(play.people) + 1
        body, tabs = body.rows(None, stack(-(-(len(play.people) + 1) // across)))
        for cell, seat in zip(
            tabs.grid(len(play.people) + 1, across), (None, *range(len(play.people))), strict=True
        ):
            name, label = (
                ("chart", self.w("analysis.chart")) if seat is None else (f"review.{seat}", game.seat(seat))
            )
            look = CHOSEN if seat == self._seat else PLAIN
            p.key(cell, name, label, partial(setattr, self, "_seat", seat), look=look)
        if self._seat is None:
            self._chart(p, body, game, status)
        else:
            self._review(p, body, game, status, self._seat)

    def _waiting(self, p: Painter, rect: Rect, status: Status) -> None:
        words, bar = rect.middle(420, 110).rows(None, 14, gap=12)
        text = self.w.say(status) if isinstance(status, Message) else self.w("analysis.working")
        p.paragraph(words, text, LARGE, theme.MUTED, "centre")
        if isinstance(status, float):
            p.box(bar, theme.KEY, 7)
            p.box(bar._replace(w=max(bar.h, bar.w * status)), theme.GOLD, 7)

    def _chart(self, p: Painter, rect: Rect, game: Screen, analysis: Analysis) -> None:
        points, w, across = analysis.turning_points, game.w, 1 if p.portrait else 2
        panel, keys = rect.rows(None, stack(max(1, -(-len(points) // across)), POINT))
        p.box(panel, theme.PANEL)
        title, marks, chart = panel.inset(10, 6).rows(LABEL, 2 * FLAG, None, gap=0)
        p.text(title, w("analysis.chances"), 16, theme.MUTED)
        series = [
            Series(curve, mark.colour, mark.shape)
            for curve, mark in zip(display.curves(analysis), game.marks, strict=False)
        ]
        plot = draw_chart(p, chart, series, lambda chance: f"{chance}%")
        if not points:
            p.paragraph(keys, w("analysis.no_turning_points"), 18, theme.MUTED, "centre")
        spots = [plot.x + plot.w * flag / len(analysis.periods) for flag in display.flags(analysis)]
        cells = zip(points, spots, _apart(spots, 2 * FLAG), keys.grid(len(points), across), strict=True)
        for number, (point, x, beside, key) in enumerate(cells, 1):
            heading = point.when if p.large else Message("analysis.point", {"point": point})
            look = partial(
                self._look, game, point.at, point.when, Message("analysis.swing.full", {"point": point})
            )
            p.line([(beside, marks.y + FLAG), (x, plot.y), (x, plot.y + plot.h)], theme.GOLD, 0.5)
            _flag(p, beside, marks.y + FLAG, number)
            if all(abs(x - other) >= TOUCH for other in spots if other != x):
                p.touch(
                    Rect(x - TOUCH / 2, marks.y, TOUCH, plot.y + plot.h - marks.y), f"flag.{number}", look
                )
            p.key(key, f"point.{number}", "", look)
            flag, words, arrow = key.inset(8, 4).cols(2 * FLAG, None, 14, gap=8)
            _flag(p, *flag.centre, number)
            top, bottom = words.rows(None, 20, gap=0)
            p.text(top, [Span(w.say(heading), bold=True, gives_way=True)], 18)
            p.text(bottom, [Span(w.say(point.text), game.marks[point.seat].colour, gives_way=True)], 16)
            p.text(arrow, "▶", 14, theme.MUTED)

    def _review(self, p: Painter, rect: Rect, game: Screen, analysis: Analysis, seat: int) -> None:
        best, costliest, *rest = display.review_lines(analysis.reviews[seat])
        first, second, others = rect.rows(rect.h * 0.28, rect.h * 0.36, None)
        cells = (first, second, *others.grid(len(rest), 1 if p.portrait else None))
        colours = (game.tint(1), game.tint(-1), theme.MUTED, theme.GOLD)
        for index, (line, cell, colour) in enumerate(
            zip((best, costliest, *rest), cells, colours, strict=False)
        ):
            label, text = cell.inset(12, 6).rows(LABEL, None, gap=0)
            heading = Message("analysis.line", {"label": game.w.player(seat), "text": line.label})
            if line.at is None:
                p.box(cell, theme.PANEL)
            else:
                p.key(cell, f"line.{index}", "", partial(self._look, game, line.at, heading, line.text))
                p.text(label, f"{game.w('analysis.look')} ▶", 15, theme.MUTED, "right")
            p.text(label, game.w.say(line.label), 18, colour, bold=True)
            p.paragraph(text, game.w.say(line.text), 20)

    def _look(self, game: Screen, at: int, heading: Message, text: Message) -> None:
        self.host.open(PositionPage(self, display.position(game.play, at), heading, text))


def _apart(spots: list[float], least: float) -> list[float]:
    """Moved left as far as keeps them from touching."""
    moved = spots.copy()
    for index in reversed(range(len(moved) - 1)):
        moved[index] = min(moved[index], moved[index + 1] - least)
    return moved


def _flag(p: Painter, x: float, y: float, number: int) -> None:
    p.disc(x, y, FLAG, theme.GOLD)
    p.text(Rect(x - FLAG, y - FLAG, 2 * FLAG, 2 * FLAG), str(number), 16, theme.INK, "centre", bold=True)
