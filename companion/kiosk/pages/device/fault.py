"""What was wrong with the settings or the stored games. In both languages: the chosen one may be lost."""

from functools import partial

from companion.core import Message
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.table.commands import Reopen
from companion.text import LANGUAGES, Words


class FaultPage(Screen):
    def __init__(
        self, host: Host, fault: Message, title: str = "device.bad_settings", offered: int | None = None
    ) -> None:
        super().__init__(host)
        self._fault, self._title, self._offered = fault, title, offered

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self.w(self._title))
        words, key = body.rows(None, 56, gap=8)
        languages = LANGUAGES
        for cell, lang in zip(words.grid(len(languages), 1, gap=8), languages, strict=True):
            p.box(cell, theme.PANEL)
            p.paragraph(cell.inset(16, 8), Words(lang).say(self._fault), 18, leading=1.4)
        if self._offered is not None:
            offer, key = key.grid(2, gap=8)
            press = partial(self.host.send, Reopen(self._offered))
            p.key(offer, "recovered", self.w("storage.open_recovered"), press, size=20)
        p.key(key, "continue", self.w("device.continue"), self.host.back, look=PRIMARY, size=20)
