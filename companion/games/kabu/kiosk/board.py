"""Kabu Game's board: the time track, the market and the players."""

from collections import Counter
from functools import partial
from math import ceil

from msgspec.structs import replace

from companion.core import Fact, Figure, facts_of
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import colours
from companion.games.kabu.kiosk.corrections import KabuCorrections
from companion.games.kabu.kiosk.forced_sale import ForcedSale
from companion.games.kabu.kiosk.market import draw_stock, draw_track
from companion.games.kabu.kiosk.pad import TradePad
from companion.games.kabu.kiosk.prices import PricesPage
from companion.games.kabu.kiosk.prompts import Prompts, draw_story
from companion.games.kabu.kiosk.trading import Trading
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.rules.view import Account, KabuView
from companion.kiosk import motion, theme
from companion.kiosk.board import PROMPT_FRAME, Board, changes
from companion.kiosk.paint import Painter, Span
from companion.kiosk.rect import TOUCH, Rect, stack
from companion.kiosk.results import Result, draw_results
from companion.kiosk.screen import Host, Screen
from companion.table.commands import AutoPass


class KabuBoard(Board[KabuGame]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._prompts = Prompts(self)
        pads = {"trade": Trading, "liquidate": ForcedSale}
        kind = self.play.head.prompt.kind
        self._persons_pad = pads[kind](self) if kind in pads else None

    @property
    def _pad(self) -> TradePad | None:
        return None if self.computers_turn else self._persons_pad

    def _show_prices(self) -> None:
        self.host.open(PricesPage(self.host))

    def corrections(self) -> Screen:
        return KabuCorrections(self.host)

    def draw(self, p: Painter, area: Rect) -> None:
        pad = self._pad
        view = pad.view() if pad else self.play.view()
        edition = self.play.edition
        title = [Span(self.w("kabu.board.year", year=view.year), bold=True)]
        track, rest = self.header(p, area, title, edition.laps)
        draw_track(p, track, edition, view)
        p.touch(track, "track", self._show_prices)
        if view.prompt.kind == "over":
            results, prompt = rest.rows(None, PROMPT_FRAME + TOUCH)
            draw_results(
                self, p, results, [self._result(view, seat) for seat in range(len(view.players))], "yen"
            )
            key = self.ask_what_next(p, prompt, view.winners, spare=110)
            p.key(key, "prices", self.w("kabu.board.charts"), self._show_prices, size=15)
            return
        keys = stack(4) if p.portrait else stack(2)
        if view.prompt.draw:
            keys = stack(7, 52) if p.portrait else stack(4, 54)
        seats = len(view.players)
        seat_rows = 2 if p.portrait and seats > 3 else 1
        stocks, players, prompt = rest.rows(None, stack(seat_rows, 57), PROMPT_FRAME + keys)
        self._stocks(p, stocks, edition, view)
        moved = changes(self.play.this_period())
        for seat, cell in enumerate(players.grid(seats, ceil(seats / seat_rows))):
            self._player(p, cell, view, seat, moved.get(Figure("cash", seat), 0))
        if self.computers_turn:
            room = self.ask_to_wait(p, prompt, self.detail())
            if view.prompt.kind != "roll":
                draw_story(self, p, room)
        else:
            (pad or self._prompts).draw(p, prompt, view)

    def _stocks(self, p: Painter, rect: Rect, edition: Edition, view: KabuView) -> None:
        count, pad = len(edition.stocks), self._pad
        across = min(count, 3) if p.portrait else count
        turn = self.play.this_period()
        bankrupt = {fact.id for fact in facts_of(turn, facts.Bankrupt)}
        moving = any(entry.figure and entry.figure.name == "price" for entry in self.play.recent())
        accounts = [(mark, each.account) for mark, each in zip(self.marks, view.players, strict=False)]
        for cell, stock, shown in zip(rect.grid(count, across), edition.stocks, view.stocks, strict=True):
            p.panel(cell, colours.SECTORS[stock.sector], theme.GOLD if pad and pad.marks(stock.id) else None)
            holders = tuple([_holder(mark, account, stock.id) for mark, account in accounts])
            with p.still(unless=moving):
                ladder, name = edition.sectors[stock.sector], self.w.show(stock.name)
                drawn = replace(shown, history=())  # or no panel would outlast a roll
                draw_stock(p, cell, self.w, ladder, name, drawn, holders, stock.id in bankrupt)
            if pad:
                p.touch(cell, f"stock.{stock.id}", partial(pad.choose_stock, stock.id))
            elif min(cell.w, cell.h) >= TOUCH:
                p.touch(cell, f"chart.{stock.id}", self._show_prices)

    def _player(self, p: Painter, rect: Rect, view: KabuView, seat: int, change: int) -> None:
        pad, account, w = self._pad, view.players[seat].account, self.w
        active = seat == (pad.seat if pad else next(iter(view.prompt.seats), view.turn))
        p.box(rect, theme.PANEL, border=theme.GOLD if active else None)
        top, middle, bottom = rect.inset(7, 4).rows(17, None, 14, gap=0)
        status = w(f"kabu.status.{self._status(view, seat)}")
        name, state = top.cols(None, p.width(Span(status), 12) + 1)
        p.text(name, self.seat(seat), 15)
        p.text(state, status, 12, theme.GOLD if active else theme.MUTED, "right")
        if account:
            self._account(p, middle, bottom, account, change)
        else:
            p.text(middle, w("kabu.board.hidden"), 14, theme.FAINT)
        if seat in self.play.auto_passing:
            p.touch(
                rect,
                f"seat.{seat}",
                partial(self.host.send, AutoPass(self.play.prompt_id, seat, resting=False)),
            )
        elif isinstance(pad, Trading):
            p.touch(rect, f"seat.{seat}", partial(pad.choose_seat, seat))

    def _account(self, p: Painter, top: Rect, bottom: Rect, account: Account, change: int) -> None:
        w = self.w
        width = p.text(top, w.show(account.cash, "yen"), 18, bold=True)
        p.text(bottom, w("kabu.board.worth", yen=account.worth), 12, theme.MUTED)
        room = top.cols(width, None)[1]
        if change and room.w >= p.width(Span(w.show(change, "arrow")), 10):
            with p.animated(room, motion.pop(0.3), when=bool(facts_of(self.play.recent(), facts.Dividend))):
                p.text(room, w.show(change, "arrow"), 13, theme.UP if change > 0 else theme.DOWN, "right")

    def _status(self, view: KabuView, seat: int) -> str:
        if seat in self.play.auto_passing:
            return "resting"
        if seat in self.play.computers and not view.players[seat].done:
            return "computer"
        if view.prompt.kind != "trade":
            return "turn" if seat == view.turn else "none"
        if view.players[seat].done:
            return "done"
        if seat in self.host.snapshot.seating.phones:
            return "phone"
        return "trading" if seat in view.prompt.seats else "waiting"

    def _result(self, view: KabuView, seat: int) -> Result:
        w, player = self.w, view.players[seat]
        assert player.account and player.place
        cash, worth = player.account.cash, player.account.worth
        totals = Counter[type[Fact]]()
        for entry in self.play.ledger():
            if entry.figure == Figure("cash", seat):
                totals[type(entry.fact)] += entry.delta
        start, dividends = totals[facts.StartingCash], totals[facts.Dividend]
        parts = {"start": start, "dividends": dividends, "fees": totals[facts.Fee]}
        parts["market"] = worth - sum(parts.values())
        return Result(
            player.place,
            seat,
            [
                (w(f"kabu.results.{part}"), w.show(yen, "," if part == "start" else "+"))
                for part, yen in parts.items()
                if yen
            ],
            w.show(worth, "yen"),
            w("kabu.results.holdings", shares=worth - cash),
        )


def _holder(mark: theme.Mark, account: Account | None, stock: str) -> Span:
    held = account and account.holdings.get(stock)
    return Span(f"{mark.shape}{held.shares}" if held else "", mark.colour, bold=True)
