"""Every source of rolls: how it is, what it last read, and how even its rolls are.

While this page is open, readers are on trial and nothing that they read reaches the game.
"""

from collections.abc import Callable
from functools import partial

from companion.kiosk.board.pads import Pager
from companion.kiosk.pages.camera.page import CameraPage
from companion.kiosk.pages.dice.gpio import GpioPage
from companion.kiosk.pages.dice.histogram import draw_histogram
from companion.kiosk.pages.dice.pixels import PixelsPage
from companion.kiosk.pages.dice.serial import SerialPage
from companion.kiosk.pages.dice.status import Status
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen

# Each kind of source, with its own page if it has one. Its words are under `dice.KIND` in the catalogue:
# `name`; `off` and `off_hint` for when there is none; and `page` for the key that opens its page.
KINDS: dict[str, Callable[[Host], Screen] | None] = {
    "serial": SerialPage,
    "gpio": GpioPage,
    "pixels": PixelsPage,
    "camera": CameraPage,
    "tap": None,
    "app": None,
}
ROW = 56


class DicePage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._router = host.services.router
        self._pager = Pager()
        self._readings = {source.id: source.readings for source in self._router.sources}
        self._trial = False
        faulty = [source for source in self._router.sources if source.advice]
        self._chosen = next(
            ((each.id, each.kind) for each in (*faulty, *self._router.sources)), ("tap", "tap")
        )

    def opened(self) -> None:
        self._router.try_out(True)

    def closed(self) -> None:
        self._router.try_out(False)

    def draw(self, p: Painter, area: Rect) -> None:
        banner, body = self.page(p, area, self.w("dice.title"), spare=280 if p.portrait else 542)
        p.paragraph(banner.inset(4, 0), self.w("dice.trying"), 15, theme.GOLD, "right")
        self._select_last_used()
        rows = self._rows()
        id, kind = self._chosen
        chosen = min(rows, key=lambda row: (row.id != id, row.kind != kind))
        listed = stack(3 if len(rows) <= 6 else 4, ROW)
        names, panel = body.rows(listed, None, gap=6) if p.portrait else body.cols(240, None, gap=6)
        for cell, row in self._pager.cells(p, names, rows, 2 if p.portrait else 1, tallest=ROW + 10):
            self._row(p, cell, row, row is chosen)
        p.box(panel, theme.PANEL, 10)
        trial = self._trial and chosen.source is not None
        histogram = self._router.histogram(chosen.id, trial)
        if KINDS[chosen.kind] and not chosen.source and not histogram.rolls:
            self._invite(p, panel.inset(24, 20), chosen)
            return
        head, chart, keys = panel.inset(10, 8).rows(150 if p.portrait else 112, None, TOUCH, gap=6)
        chosen.draw(p, head, self.w)
        draw_histogram(p, chart, self.w, histogram)
        self._keys(p, keys, chosen, trial)

    def _select_last_used(self) -> None:
        """Whoever throws a die here wants to see that source."""
        for source in self._router.sources:
            if source.readings != self._readings.get(source.id, 0):
                self._readings[source.id] = source.readings
                self._chosen, self._trial = (source.id, source.kind), True

    def _rows(self) -> list[Status]:
        rows = []
        for kind in KINDS:
            name = self.w(f"dice.{kind}.name")
            sources = [source for source in self._router.sources if source.kind == kind]
            for number, source in enumerate(sources, 1):
                rows.append(Status(kind, f"{name} {number}" if sources[1:] else name, source))
            if not sources:
                rows.append(Status(kind, name, None))
        return rows

    def _row(self, p: Painter, rect: Rect, row: Status, chosen: bool) -> None:
        p.box(rect, theme.KEY, border=theme.GOLD if chosen else None)
        words, last = rect.inset(10, 0).middle(rect.w, 42).cols(None, 46, gap=2)
        name, state = words.rows(23, None, gap=0)
        p.text(name, row.name, 17, theme.GOLD if chosen else theme.TEXT, bold=True)
        text, colour = row.state(self.w)
        p.text(state, text, 14, colour)
        row.draw_reading(p, last, self.w)
        p.touch(rect, f"source.{row.id}", partial(self._choose, row))

    def _invite(self, p: Painter, rect: Rect, row: Status) -> None:
        """In place of an empty histogram."""
        sign, name, hint, key = rect.middle(rect.w, 340).rows(110, 34, None, 64, gap=10)
        p.disc(*sign.centre, 48, theme.KEY)
        for bar in (sign.middle(44, 6), sign.middle(6, 44)):
            p.box(bar, theme.GOLD, 3)
        p.text(name, row.name, 24, align="centre", bold=True)
        p.paragraph(hint, self.w(f"dice.{row.kind}.off_hint"), 17, theme.MUTED, "centre")
        p.touch(sign.middle(96, 96), "add", partial(self._open, row.kind))
        self._page_key(p, key.middle(280, key.h), row.kind, 20)

    def _keys(self, p: Painter, rect: Rect, row: Status, trial: bool) -> None:
        w = self.w
        games, tried, clear, own = rect.grid(4)
        tabs = [(games, "games", False), (tried, "trial", True)]
        for cell, name, of_trial in tabs if row.source else tabs[:1]:
            look = CHOSEN if of_trial == trial else PLAIN
            p.key(cell, name, w(f"dice.{name}"), partial(self._show, of_trial), look=look, size=16)
        if trial:
            p.key(clear, "clear", w("dice.clear"), partial(self._router.clear_trial, row.id), size=16)
        if KINDS[row.kind]:
            self._page_key(p, own, row.kind, 16)

    def _page_key(self, p: Painter, rect: Rect, kind: str, size: float) -> None:
        p.key(rect, "page", self.w(f"dice.{kind}.page"), partial(self._open, kind), look=PRIMARY, size=size)

    def _open(self, kind: str) -> None:
        if page := KINDS[kind]:
            self.host.open(page(self.host))

    def _choose(self, row: Status) -> None:
        self._chosen = (row.id, row.kind)

    def _show(self, trial: bool) -> None:
        self._trial = trial
