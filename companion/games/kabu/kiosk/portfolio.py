"""One player's cash and holdings, with what each has made and what threatens it."""

from functools import partial

from companion.games.kabu import KabuGame, risks
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.market import listed, short_name
from companion.games.kabu.rules.edition import Stock
from companion.games.kabu.rules.view import Account, HoldingView
from companion.kiosk.board.pads import Pager
from companion.kiosk.pages.secrets import uncover
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.table.commands import AutoPass


class PortfolioPage(Screen[KabuGame]):
    def __init__(self, host: Host, seat: int) -> None:
        super().__init__(host)
        self._people = self.play.people
        self._choose(seat)

    def _choose(self, seat: int) -> None:
        self._seat, self._pager = seat, Pager()
        self._shown_at: str | None = None  # the prompt at which hidden holdings were asked for

    @property
    def finished(self) -> bool:
        return self.play.people != self._people

    @property
    def _live(self) -> bool:
        """An earlier position or a stored game is only looked at."""
        return self.host is self.host.live

    @property
    def _account(self) -> Account | None:
        """Hidden holdings are covered again as soon as play goes on."""
        if self._shown_at == self.play.prompt_id:
            return self.play.own(self._seat).account
        return self.play.view().players[self._seat].account

    def _show(self) -> None:
        self._shown_at = self.play.prompt_id

    def draw(self, p: Painter, area: Rect) -> None:
        w, play, seat = self.w, self.play, self._seat
        passing = self._live and seat in play.auto_passing
        room, body = self.page(p, area, w("kabu.portfolio.title"), spare=170 if passing else 0)
        if passing:
            stop = partial(self.host.send, AutoPass(play.prompt_id, seat, on=False))
            p.key(room, "stop_passing", w("kabu.key.stop_passing"), stop)
        count = len(play.people)
        across = min(count, 3) if p.portrait else count
        tabs, body = body.rows(TOUCH if across == count else 2 * TOUCH + 4, None)
        for other, tab in enumerate(tabs.grid(count, across)):
            look = CHOSEN if other == seat else PLAIN
            p.key(tab, f"tab.{other}", self.seat(other), partial(self._choose, other), look=look, size=20)
        if account := self._account:
            totals, holdings = body.rows(116 if p.portrait else 60, None)
            self._totals(p, totals, account)
            self._holdings(p, holdings, account)
        else:
            self._covered(p, body)

    def _covered(self, p: Painter, rect: Rect) -> None:
        words, key = rect.middle(440, 170).rows(None, 60)
        may_look = self._live and self._seat not in self.play.computers
        why = self.w("kabu.portfolio.covered" if may_look else "kabu.portfolio.hidden", seat=self._seat)
        p.paragraph(words, why, 22, align="centre")
        if may_look:
            show = partial(uncover, self.host, self._seat, self._show)
            p.key(key.middle(240, key.h), "peek", self.w("kabu.portfolio.show"), show, look=PRIMARY, size=20)

    def _totals(self, p: Painter, rect: Rect, account: Account) -> None:
        w = self.w
        figures = {
            "kabu.board.cash": account.cash,
            "kabu.portfolio.shares": account.worth - account.cash,
            "kabu.board.worth": account.worth,
            "kabu.portfolio.dividends": sum(holding.dividend for holding in account.holdings.values()),
        }
        for cell, (key, yen) in zip(rect.grid(4, 2 if p.portrait else 4), figures.items(), strict=True):
            caption, figure = cell.inset(4, 2).rows(22, None, gap=0)
            p.text(caption, w(key), 16, theme.MUTED, "centre")
            p.text(figure, w.show(yen, "yen"), 28, align="centre", bold=True)

    def _holdings(self, p: Painter, rect: Rect, account: Account) -> None:
        view, w = self.play.view(), self.w
        threats = risks.threats(view, self.play.edition, w)
        if (risk := risks.of_cash(threats, account.cash)) and not risk.threat.drawn:
            line, rect = rect.rows(24, None)
            p.text(line, [Span(risk.words(w), gives_way=True)], 18, theme.GOLD, "centre")
        stocks = [stock for stock in listed(self.play.edition) if stock.id in account.holdings]
        if not stocks:
            p.text(rect, w("kabu.portfolio.none"), 22, theme.MUTED, "centre")
            return
        across = 1 if p.portrait or len(stocks) < 4 else 2
        for cell, stock in self._pager.cells(p, rect, stocks, across, 92, 80 if p.large else 66):
            holding = account.holdings[stock.id]
            risk = risks.of_holding(view, threats, self._seat, stock.id, holding.shares)
            self._holding(p, cell, stock, holding, risk.words(w) if risk and not risk.threat.drawn else "")

    def _holding(self, p: Painter, rect: Rect, stock: Stock, holding: HoldingView, risk: str) -> None:
        w, gain = self.w, holding.value - holding.cost
        p.box(rect, colours.of_stock(stock.sector))
        badge, words = rect.inset(6, 2).cols(40, None, gap=8)
        self.picture(p, badge, f"stock.{stock.id}")
        top, middle, *bottom = words.middle(words.w, 84 if risk else 58).grid(3 if risk else 2, 1, gap=0)
        name, shares = top.cols(None, 112)
        p.text(name, [Span(short_name(p, w.show(stock.name), name.w, 20), bold=True, gives_way=True)], 20)
        p.text(shares, w("kabu.fix.shares", shares=holding.shares), 22, align="right", bold=True)
        value, profit = middle.cols(middle.w * 0.42, None)
        p.text(value, w.show(holding.value, "yen"), 20)
        made = w("kabu.key.loss" if gain < 0 else "kabu.key.profit", yen=abs(gain))
        p.text(profit, made, 18, colours.of_change(gain), "right")
        for line in bottom:
            p.text(line, [Span(risk, gives_way=True)], 16, theme.GOLD)
