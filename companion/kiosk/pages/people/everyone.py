"""Everyone whom the table remembers, with their wins."""

from functools import partial

from companion.kiosk.pages.people.record import RecordPage
from companion.kiosk.pages.setup.keyboard import name_of
from companion.kiosk.pages.stored import pages
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import GAP, Rect
from companion.kiosk.screen import Host, Screen
from companion.table.people import wording
from companion.table.people.records import records

ROW = 60


class PeoplePage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pages = pages.Pages()

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, everyone = self.host, self.w, records(self.host.snapshot)
        keys, body = self.page(p, area, w("people.title"), spare=pages.WIDTH)
        if not everyone:
            p.paragraph(body, w("people.none"), LARGE, theme.MUTED, "centre")
        down = int((body.h + GAP) // (ROW + GAP))
        cells = [cell for column in body.grid(1 if p.portrait else 2) for cell in column.grid(down, 1)]
        for cell, record in zip(cells, self._pages.part(p, keys, everyone, len(cells)), strict=False):
            page = RecordPage(host, record.person.id)
            p.box(cell, theme.KEY)
            name, won = cell.middle(cell.w - 24, 48).rows(28, None, gap=0)
            p.text(name, name_of(record.person), LARGE)
            p.text(won, wording.won(record, w), 15, theme.MUTED)
            p.touch(cell, f"person.{record.person.name}", partial(host.open, page))
