"""Choosing among the editions in the data folder, removing one, and putting it back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.core import Message
from companion.kiosk.board.pads import Pager
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.storage import editions
from companion.storage.editions import EditionChoice
from companion.text import Words, printable


def source_of(found: EditionChoice, w: Words) -> str:
    """What tells two editions of one name apart."""
    if found.path:
        return printable(found.path.name)
    return w("edition.last.source" if found.stored_only else "setup.built_in")


class EditionsPage(Screen):
    """Set-up keeps it while it is closed, since it holds the choice."""

    def __init__(self, host: Host, game: str, found: list[EditionChoice]) -> None:
        super().__init__(host)
        self.chosen = next((each for each in found if each.last and not each.fault), found[0])
        self._game, self._found, self._pager = game, found, Pager()
        self._removed: list[Path] = []

    @property
    def is_built_in(self) -> bool:
        return self.chosen is self._found[0]

    def opened(self) -> None:
        self._look_again()

    def often_twice(self, key: str) -> bool:
        """The next edition moves up into a removed one's place."""
        return key == "more"

    def draw(self, p: Painter, area: Rect) -> None:
        w, height = self.w, 100 if p.portrait else 78
        _, body = self.page(p, area, w("setup.editions"))
        items: list[EditionChoice | Path] = [*self._found, *self._removed]
        for row, (index, item) in self._pager.cells(p, body, list(enumerate(items)), 1, height, height - 6):
            main, key = row.cols(None, 96)
            if isinstance(item, Path):
                p.box(main, theme.SUNKEN)
                _label(p, main, printable(item.name), w("setup.removed"), theme.MUTED)
                restore = partial(self._move, editions.restore, item, "setup.was_restored")
                p.key(key, f"restore.{index}", w("setup.restore"), restore, size=16)
                continue
            self._edition(p, main if item.path else row, index, item)
            if item.path:
                remove = partial(self._move, editions.remove, item.path, "setup.was_removed")
                p.key(key, f"remove.{index}", w("setup.remove"), remove, size=16)

    def _edition(self, p: Painter, rect: Rect, index: int, found: EditionChoice) -> None:
        if found.fault:
            p.box(rect, theme.SUNKEN)
            p.paragraph(rect.inset(12, 2), self.w.say(found.fault), 15, theme.BAD)
            return
        p.box(rect, theme.KEY, border=theme.GOLD if found is self.chosen else None)
        _label(p, rect, self.w.show(found.edition.name), source_of(found, self.w), theme.TEXT)
        p.touch(rect, f"edition.{index}", partial(self._choose, found))

    def _choose(self, found: EditionChoice) -> None:
        self.chosen = found
        self.host.back()

    def _move(self, move: Callable[[Path, Path], None], path: Path, done: str) -> None:
        files, notice = self.host.device.files, Message(done, {"file": path.name})
        files.run(partial(move, files.folder, path), lambda _: self.host.say(notice))
        self._look_again()

    def _look_again(self) -> None:
        files = self.host.device.files
        files.find_editions(self._game, self._list)
        files.run(partial(editions.removed_in, files.folder), partial(setattr, self, "_removed"))

    def _list(self, found: list[EditionChoice]) -> None:
        """If the chosen one has gone, the built-in one takes its place."""
        was = self.chosen.path, self.chosen.stored_only
        same = (each for each in found if (each.path, each.stored_only) == was and not each.fault)
        self._found, self.chosen = found, next(same, found[0])


def _label(p: Painter, rect: Rect, name: str, source: str, colour: theme.Colour) -> None:
    top, bottom = rect.middle(rect.w - 24, 50).rows(None, 18, gap=0)
    p.text(top, [Span(name, bold=True, gives_way=True)], 20, colour)
    p.text(bottom, [Span(source, gives_way=True)], 14, theme.MUTED)
