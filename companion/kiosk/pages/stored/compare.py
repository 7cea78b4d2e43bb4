"""Choosing two editions, and comparing their played or simulated games."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from companion.autoplay.bots import Bot
from companion.autoplay.comparison import Sample, sample_of
from companion.autoplay.simulator import in_batches
from companion.background.worker_process import WorkerProcess
from companion.core.registry import GAMES, has_part, title
from companion.kiosk.board.pads import Pager
from companion.kiosk.pages.stored import pages
from companion.kiosk.pages.stored.figures import COLOURS, draw_figures
from companion.kiosk.pages.stored.job import Job
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.playtest.editions import Playtest, Tested, known, measured
from companion.playtest.report import Comparison
from companion.storage.record import new_setup
from companion.text import Words, printable

T = TypeVar("T")
SIMULATED = 300  # games of each edition
READ_SECONDS = 600.0


def _read(folder: Path) -> Generator[dict[str, list[Tested]], None, None]:
    with WorkerProcess(READ_SECONDS) as worker:
        yield {game: worker.call(known, folder, game) for game in GAMES}


def _simulate(game: str, sides: Sequence[Tested], seats: int) -> Generator[float | Comparison, None, None]:
    """How far it has got, and only then the result: a verdict that is watched as it wavers would mislead."""
    bots: list[Bot] = ["easy"] * seats
    setups, samples = (
        [replace(new_setup(game, bots), edition=side.edition) for side in sides],
        (Sample(), Sample()),
    )
    for setup, sample in zip(setups, samples, strict=True):
        for batch in in_batches(sample_of, setup, bots, SIMULATED, seed=0, nice=True):
            sample.merge(batch)
            yield sum(each.games for each in samples) / (2 * SIMULATED)
    yield Comparison.of_samples(seats, *samples)


def _replay(folder: Path, sides: Sequence[Tested], seats: int) -> Generator[float | Comparison, None, None]:
    """Only the games that are compared."""
    a, b = (side.among(seats) for side in sides)
    found: list[Playtest] = []
    for batch in measured(folder, a + b):
        found += batch
        yield len(found) / len(a + b)
    in_a = {game.id for game in a}
    one, other = ([each for each in found if (each.stored.id in in_a) == first] for first in (True, False))
    yield Comparison.of_playtests(seats, one, other)


class ComparePage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._editions = Job(_read(host.device.files.folder))
        self._game = next(
            (each.game for each in host.snapshot.stored if each.game in GAMES), next(iter(GAMES))
        )
        self._chosen: list[Tested] = []  # A and B
        self._seats = 0
        self._simulating = False
        self._comparing: Job[float | Comparison] | None = None
        self._pages = pages.Pages()

    def refresh(self) -> bool:
        return self._editions.has_news() | bool(self._comparing and self._comparing.has_news())

    def closed(self) -> None:
        if self._comparing:
            self._comparing.stop()
        self._comparing = None

    def draw(self, p: Painter, area: Rect) -> None:
        w, job = self.w, self._editions
        bar, body = self.page(p, area, w("past.compare"), spare=0 if p.portrait else 480)
        if not job.latest:
            p.paragraph(
                body, w.say(job.fault) if job.fault else w("past.loading"), LARGE, theme.MUTED, "centre"
            )
            return
        editions = job.latest[self._game]
        if not self._chosen:
            self._choose_latest(editions)
        if p.portrait:
            bar, body = body.rows(TOUCH, None)
        game, played, simulation = bar.cols(None, 140, 160)
        p.key(game, "game", w.show(title(self._game)), self._next_game, w("past.change"), size=16)
        if len(editions) < 2:
            p.paragraph(body.inset(30, 0), w("past.one_edition"), LARGE, align="centre")
            return
        for cell, name, simulating in ((played, "played", False), (simulation, "simulated", True)):
            press = (
                partial(self._show, simulating) if has_part(self._game, "bots") or not simulating else None
            )
            p.key(
                cell,
                name,
                w(f"past.{name}"),
                press,
                look=CHOSEN if simulating == self._simulating else PLAIN,
                size=16,
            )
        choices, rest = body.rows(TOUCH, None)
        *sides, seats = choices.cols(None, None, 92)
        for side, cell in enumerate(sides):
            self._side(p, cell, side, editions)
        p.key(seats, "seats", w("past.seats", seats=self._seats), self._next_seats, w("past.change"), size=16)
        self._result(p, rest)

    def _side(self, p: Painter, rect: Rect, side: int, editions: list[Tested]) -> None:
        letter, tested = "AB"[side], self._chosen[side]
        page = ChoicePage(self.host, letter, editions, partial(self._choose, side))
        p.key(rect, f"side.{letter}", "", partial(self.host.open, page))
        badge, words = rect.inset(8, 3).cols(28, None, gap=8)
        p.box(badge.middle(28, 28), COLOURS[side], 6)
        p.text(badge, letter, LARGE, theme.INK, "centre", bold=True)
        _draw_edition(p, words, self.w, tested)

    def _result(self, p: Painter, rect: Rect) -> None:
        if not self._comparing:
            sides, folder = tuple(self._chosen), self.host.device.files.folder
            simulating = self._simulating
            self._comparing = Job(
                _simulate(self._game, sides, self._seats)
                if simulating
                else _replay(folder, sides, self._seats)
            )
        w, job = self.w, self._comparing
        found = job.latest
        if job.fault:
            p.paragraph(rect.inset(30, 0), w.say(job.fault), LARGE, theme.BAD, "centre")
        elif not isinstance(found, Comparison):
            text, track = rect.middle(400, 110).rows(None, 14)
            doing = w("past.simulating", games=SIMULATED) if self._simulating else w("past.loading")
            p.paragraph(text, doing, LARGE, align="centre")
            p.box(track, theme.KEY, 7)
            p.box(track._replace(w=max(14, track.w * (found or 0))), theme.GOLD, 7)
        elif not found.rows:
            p.paragraph(rect.inset(30, 0), w("past.unplayed", seats=self._seats), LARGE, align="centre")
        else:
            draw_figures(p, rect, w, found, self._pages)

    def _choose_latest(self, editions: list[Tested]) -> None:
        """B is the likely new draft: a file that has yet to be played, or else the last played."""
        first, *others = editions
        other = next(iter(others), first)
        self._chosen = [other, first] if other.games or not other.file else [first, other]
        counts = Counter(len(each.players) for side in self._chosen for each in side.games)
        self._seats = max(counts, key=counts.__getitem__, default=GAMES[self._game].usual_seats[-1])

    def _choose(self, side: int, tested: Tested) -> None:
        if tested is self._chosen[1 - side]:
            self._chosen.reverse()
        self._chosen[side] = tested
        self._show(self._simulating)

    def _next_game(self) -> None:
        self._game, self._chosen = _after(list(GAMES), self._game), []
        self._show(simulating=False)

    def _next_seats(self) -> None:
        self._seats = _after(GAMES[self._game].seats, self._seats)
        self._show(self._simulating)

    def _show(self, simulating: bool) -> None:
        self.closed()
        self._simulating, self._pages = simulating, pages.Pages()


def _after(items: Sequence[T], item: T) -> T:
    return items[(items.index(item) + 1) % len(items)]


class ChoicePage(Screen):
    def __init__(
        self, host: Host, letter: str, editions: list[Tested], choose: Callable[[Tested], object]
    ) -> None:
        super().__init__(host)
        self._letter, self._editions, self._choose, self._pager = letter, editions, choose, Pager()

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self.w("past.choose", letter=self._letter))
        for row, (index, tested) in self._pager.cells(p, body, list(enumerate(self._editions)), 1):
            p.key(row, f"edition.{index}", "", partial(self._chosen, tested))
            _draw_edition(p, row.inset(12, 3), self.w, tested, len(tested.games))

    def _chosen(self, tested: Tested) -> None:
        self._choose(tested)
        self.host.back()


def _draw_edition(p: Painter, rect: Rect, w: Words, tested: Tested, games: int | None = None) -> None:
    """Two editions may share a name, so this says where each is from."""
    if tested.file is None:
        source = w("past.as_in_game", id=tested.games[0].id)
    else:
        source = printable(tested.file) or w("setup.built_in")
    name, detail = rect.middle(rect.w, 42).rows(24, None, gap=0)
    p.text(name, [Span(w.show(tested.edition.name), bold=True, gives_way=True)], 18)
    count = Span("" if games is None else f" · {w('past.games', count=games)}")
    p.text(detail, [Span(source, gives_way=True), count], 14, theme.MUTED)
