"""A question with a few answers, on a page of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.kiosk.board.pads import Pager
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Press, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen


class Choice(NamedTuple):
    name: str
    label: str | Sequence[Span]
    press: Press | None
    sub: str = ""


class ChoicePage(Screen):
    def __init__(self, host: Host, title: str, hint: str, choices: Sequence[Choice]) -> None:
        super().__init__(host)
        self._title, self._hint, self._choices, self._pager = title, hint, choices, Pager()

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self._title)
        hint, keys = body.rows(72 if p.portrait else 48, None)
        p.paragraph(hint.inset(6, 0), self._hint, 18, theme.MUTED)
        for cell, choice in self._pager.cells(p, keys, self._choices, 1 if p.portrait else 2, 84, 64):
            p.key(cell, choice.name, choice.label, choice.press, choice.sub, size=20)
