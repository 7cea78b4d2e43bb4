"""A price chart for each stock."""

from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.market import dividend, short_name
from companion.games.kabu.prices import Prices, bankruptcies, prices
from companion.kiosk.board.chart import Series, draw_chart
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen


class PricesPage(Screen[KabuGame]):
    def draw(self, p: Painter, area: Rect) -> None:
        w, stocks = self.w, self.play.edition.stocks
        legend, body = self.page(p, area, w("kabu.board.charts"), spare=220 if p.portrait else 300)
        keys = [
            Span(f"● {w('kabu.price')}  ", colours.PRICE),
            Span(f"▶ {w('kabu.fair')}", colours.FAIR),
        ]
        top, bottom = legend.grid(2, 1, gap=0)
        p.text(top, keys, 16, align="right")
        p.text(bottom, w("kabu.board.chart_key"), 16, align="right")
        cells, crashes = (
            body.grid(len(stocks), min(len(stocks), 2 if p.portrait else 3)),
            bankruptcies(self.play),
        )
        for cell, stock, now, chart in zip(
            cells, stocks, self.play.view().stocks, prices(self.play), strict=True
        ):
            p.panel(cell, colours.SECTORS[stock.sector])
            title, terms, plot = cell.inset(6, 6).rows(24, 17, None, gap=0)
            badge, rest = title.cols(24, None)
            self.picture(p, badge, f"stock.{stock.id}")
            used = p.text(rest, w.show(now.price, "yen"), 20, colours.PRICE, "right", bold=True)
            room = rest.cols(None, used)[0]
            p.text(room, [Span(short_name(p, w.show(stock.name), room.w), bold=True, gives_way=True)], 15)
            fair = Span(f"▶ {w.show(now.fair, 'yen')}  ", colours.FAIR)
            p.text(terms, [fair, Span(dividend(w, now), gives_way=True)], 14, theme.MUTED, "right")
            draw_chart(p, plot, chart_lines(chart), lambda yen: f"{yen:,}", crashes[stock.id])


def chart_lines(chart: Prices) -> tuple[Series, ...]:
    return Series(tuple(chart.fair), colours.FAIR, "▶"), Series(tuple(chart.price), colours.PRICE, "●")
