"""Everyone who has finished a game, with their wins."""

from companion.kiosk.pages.stored import pages
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import GAP, Rect
from companion.kiosk.screen import Host, Screen
from companion.table.stored.summary import tally
from companion.text import printable

ROW = 37


class WinsPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pages = pages.Pages()

    def draw(self, p: Painter, area: Rect) -> None:
        keys, body = self.page(p, area, self.w("past_games.wins"), spare=pages.WIDTH)
        players, down = tally(self.host.snapshot.played), int((body.h + GAP) // (ROW + GAP))
        if not players:
            p.paragraph(body, self.w("past_games.no_wins"), LARGE, theme.MUTED, "centre")
        columns = body.grid(1 if p.portrait else 2, gap=10)
        cells = [cell for column in columns for cell in column.grid(down, 1)]
        shown = self._pages.part(p, keys, players, len(cells))
        for cell, (name, wins, played) in zip(cells, shown, strict=False):
            p.box(cell, theme.PANEL)
            score = [Span(str(wins), theme.GOLD, True), Span(f" / {played}", theme.MUTED, scale=0.8)]
            who, count = cell.inset(12, 0).cols(None, sum(p.width(span, 22) for span in score) + 1, gap=8)
            p.text(who, [Span(printable(name), bold=True, gives_way=True)], 18)
            p.text(count, score, 22, align="right")
