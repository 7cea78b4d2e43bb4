"""Choosing among the editions in the data folder."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.kiosk.board.pads import Pager
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.storage.editions import EditionChoice
from companion.text import Words, printable


def source_of(found: EditionChoice, w: Words) -> str:
    """What tells two editions of one name apart."""
    if found.path:
        return printable(found.path.name)
    return w("edition.last.source" if found.stored_only else "setup.built_in")


class EditionsPage(Screen):
    def __init__(
        self,
        host: Host,
        found: Sequence[EditionChoice],
        current: EditionChoice,
        choose: Callable[[EditionChoice], object],
    ) -> None:
        super().__init__(host)
        self._found, self._current, self._choose, self._pager = found, current, choose, Pager()

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self.w("setup.editions"))
        for index, (row, found) in enumerate(
            self._pager.cells(p, body, self._found, 1, tallest=78, shortest=72)
        ):
            if found.fault:
                p.box(row, theme.SUNKEN)
                p.paragraph(row.inset(12, 4), self.w.say(found.fault), 15, theme.BAD)
                continue
            p.box(row, theme.KEY, border=theme.GOLD if found is self._current else None)
            top, bottom = row.inset(12, 12).rows(None, 18, gap=0)
            p.text(top, [Span(self.w.show(found.edition.name), bold=True, gives_way=True)], 20)
            p.text(bottom, [Span(source_of(found, self.w), gives_way=True)], 14, theme.MUTED)
            p.touch(row, f"edition.{index}", partial(self._choose, found))
