"""A price chart for each stock."""

from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import colours
from companion.games.kabu.prices import prices
from companion.kiosk.chart import Series, draw_chart
from companion.kiosk.paint import Painter, Span
from companion.kiosk.rect import Rect
from companion.kiosk.screen import Screen


class PricesPage(Screen[KabuGame]):
    def draw(self, p: Painter, area: Rect) -> None:
        w, stocks = self.w, self.play.edition.stocks
        legend, body = self.page(p, area, w("kabu.board.charts"), spare=190)
        keys = [Span(f"● {w('kabu.price')}   ", colours.PRICE), Span(f"▶ {w('kabu.fair')}", colours.FAIR)]
        p.text(legend, keys, 15, align="right")
        cells = body.grid(len(stocks), min(len(stocks), 2 if p.portrait else 3))
        for cell, stock, chart in zip(cells, stocks, prices(self.play), strict=True):
            p.panel(cell, colours.SECTORS[stock.sector])
            title, plot = cell.inset(8, 6).rows(22, None, gap=0)
            name, now = title.cols(None, 76)
            p.text(name, [Span(w.show(stock.name), bold=True, gives_way=True)], 15)
            p.text(now, w.show(chart.price[-1], "yen"), 16, colours.PRICE, "right", bold=True)
            lines = [Series(chart.fair, colours.FAIR, "▶"), Series(chart.price, colours.PRICE, "●")]
            draw_chart(p, plot, lines, lambda yen: f"{yen:,}")
