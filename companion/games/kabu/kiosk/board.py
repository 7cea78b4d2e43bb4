"""Kabu Game's board: the time track, the market and the players, above the prompt."""

from functools import partial
from math import ceil

from msgspec.structs import replace

from companion.art.gallery import Gallery, gallery
from companion.core.beats import Beat, Throw
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import market, players
from companion.games.kabu.kiosk.corrections import KabuCorrections
from companion.games.kabu.kiosk.ladders import Placed, draw_markers
from companion.games.kabu.kiosk.market import Listing
from companion.games.kabu.kiosk.moments import KabuBeat, Moment
from companion.games.kabu.kiosk.portfolio import PortfolioPage
from companion.games.kabu.kiosk.prices import PricesPage, chart_lines
from companion.games.kabu.kiosk.prompts import recap
from companion.games.kabu.kiosk.prompts.cards import CardPicker
from companion.games.kabu.kiosk.prompts.forced_sale import ForcedSale
from companion.games.kabu.kiosk.prompts.pad import TradePad
from companion.games.kabu.kiosk.prompts.roll import draw_roll, keys_height
from companion.games.kabu.kiosk.prompts.trading import Trading
from companion.games.kabu.kiosk.results import results
from companion.games.kabu.kiosk.track import draw_track
from companion.games.kabu.kiosk.turn import Turn, this_turn
from companion.games.kabu.kiosk.words import in_brief
from companion.games.kabu.prices import bankruptcies, prices
from companion.games.kabu.rules.view import Account, KabuView
from companion.games.kabu.story.beats import Bankruptcy, MarketBeat
from companion.kiosk.board.frame import PROMPT_FRAME, Board
from companion.kiosk.board.results import draw_results
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.kiosk.shell.keypad import Pad
from companion.table.telling import story


class KabuBoard(Board[KabuGame]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        pads, prompt = {"trade": Trading, "liquidate": ForcedSale}, self.play.head.prompt
        self._persons_pad = pads[prompt.kind](self) if prompt.kind in pads else None
        self._picker = CardPicker(self, prompt.draw) if prompt.draw else None

    @property
    def _pad(self) -> TradePad | None:
        return None if self.computers_turn else self._persons_pad

    @property
    def _art(self) -> Gallery:
        return gallery(self.play.game.name, self.play.edition, self.w.lang)

    def _show_prices(self) -> None:
        self.host.open(PricesPage(self.host))

    @property
    def pad(self) -> Pad:
        trading = isinstance(self._pad, Trading)
        return Pad(enter="buy", minus="sell", hint="kabu.keypad") if trading else Pad(enter="sell")

    def _show_portfolio(self, seat: int) -> None:
        self.host.open(PortfolioPage(self.host, seat))

    def corrections(self) -> Screen:
        return KabuCorrections(self.host)

    def news(self) -> str:
        """Only what has no larger place on the screen: the moment, or the recap beside the prompt."""
        beats = story.latest(self.play)
        if self.computers_turn or self.play.head.prompt.kind == "trade":
            beats = [beat for beat in beats if not isinstance(beat, Throw | MarketBeat)]
        elif self.host.timeline.covers_board:
            beats = [beat for beat in beats if not (beat.seconds or isinstance(beat, Bankruptcy))]
        return self.w("list.stop").join([self.w.say(beat.title) for beat in beats])

    def draw_beat(self, p: Painter, rect: Rect, beat: Beat) -> None:
        if isinstance(beat, KabuBeat):
            Moment(self, p).draw(rect, beat)
        else:
            super().draw_beat(p, rect, beat)

    def draw(self, p: Painter, area: Rect) -> None:
        pad, w = self._pad, self.w
        view = pad.view() if pad else self.play.view()
        turn = this_turn(self.play, pad.seat if pad and not pad.covered and self.play.hidden else None)
        year = Span(w("kabu.board.year", year=view.year), bold=True)
        laps = Span(w("kabu.board.laps", laps=self.play.edition.laps), theme.MUTED, scale=0.7)
        track, rest = self.header(p, area, [year, laps])
        # After a moment the board comes back, and the time marker has already moved.
        moments = any(beat.seconds for beat in turn.latest)
        draw_track(p, track, w, self.play.edition, view, 0 if moments else turn.steps)
        p.touch(track, "track", self._show_prices)
        main, prompt = rest.rows(None, PROMPT_FRAME + self._keys_height(p, view))
        if self.host.timeline.covers_board:
            self.moment(p, self._ticker(p, main, view, turn, pad) if pad else main)
        elif view.prompt.kind == "over":
            draw_results(self, p, main, results(self.play, w), "yen")
        else:
            self._table(p, main, view, turn)
        if not self.lesson(p, prompt):
            self._prompt(p, prompt, view, turn)

    def draw_position(self, p: Painter, rect: Rect) -> None:
        view = self.play.view()
        if view.prompt.kind == "over":
            draw_results(self, p, rect, results(self.play, self.w), "yen")
        else:
            track, table = rect.rows(TOUCH, None)
            draw_track(p, track, self.w, self.play.edition, view, 0)
            self._table(p, table, view, this_turn(self.play, None))

    def _table(self, p: Painter, rect: Rect, view: KabuView, turn: Turn) -> None:
        rows = 2 if p.portrait and len(view.players) > 3 else 1
        stocks, seats = rect.rows(None, stack(rows, players.height(p)))
        self._stocks(p, stocks, view, turn)
        self._players(p, seats.grid(len(view.players), ceil(len(view.players) / rows)), view, turn)

    def _keys_height(self, p: Painter, view: KabuView) -> float:
        if self.host.timeline.lesson_below:
            return keys_height(p)
        if view.prompt.kind == "over":
            return TOUCH if p.portrait else 0
        if self._picker:
            return self._picker.height(p)
        if self._pad:
            return self._pad.height(p)
        return recap.HEIGHT if self.computers_turn else keys_height(p)

    def _prompt(self, p: Painter, rect: Rect, view: KabuView, turn: Turn) -> None:
        if view.prompt.kind == "over":
            key = self.ask_what_next(p, rect, view.winners, spare=110)
            p.key(key, "prices", self.w("kabu.board.charts"), self._show_prices, size=15)
        elif self.computers_turn:
            recap.draw_recap(self, p, self.ask_to_wait(p, rect, self.detail()), turn)
        elif asking := self._pad or self._picker:
            asking.draw(p, rect, view)
        else:
            draw_roll(self, p, rect, view)

    def _listings(self, view: KabuView, turn: Turn, charts: bool = False) -> list[Listing]:
        """Without the views' histories, or no panel would outlast a roll."""
        edition, pasts = self.play.edition, self._pasts() if charts else {}
        views = {shown.id: replace(shown, history=()) for shown in view.stocks}
        return [
            Listing(
                stock,
                edition.sectors[stock.sector],
                views[stock.id],
                stock.id in turn.bankrupt,
                pasts.get(stock.id),
            )
            for stock in market.listed(edition)
        ]

    def _pasts(self) -> dict[str, market.Past]:
        return {
            id: market.Past(chart_lines(chart), tuple(crashes))
            for (id, crashes), chart in zip(bankruptcies(self.play).items(), prices(self.play), strict=True)
        }

    def _cells(self, p: Painter, rect: Rect) -> list[Rect]:
        return market.cells(p, rect, [self.w.show(stock.name) for stock in market.listed(self.play.edition)])

    def _active(self, view: KabuView) -> int:
        return self._pad.seat if self._pad else next(iter(view.prompt.seats), view.turn)

    def _stocks(self, p: Painter, rect: Rect, view: KabuView, turn: Turn) -> None:
        pad, art, ladders = self._pad, self._art, []
        accounts = [(mark, each.account) for mark, each in zip(self.marks, view.players, strict=False)]
        if p.large:  # the others' are in their portfolios
            accounts = [accounts[self._active(view)]]
        sectors, rect = rect.rows(p.smallest + 3, None, gap=1)
        cells, listings = self._cells(p, rect), self._listings(view, turn, charts=p.roomy)
        form = market.form_of(p, self.w, cells, [listing.view for listing in listings])
        market.draw_sectors(p, sectors, self.w, cells, listings, form)
        for cell, listing in zip(cells, listings, strict=True):
            id = listing.stock.id
            holders = tuple([_holder(mark, account, id) for mark, account in accounts])
            if rungs := market.draw_stock(
                p, cell, self.w, art, listing, holders, bool(pad and pad.marks(id)), form
            ):
                start = market.start_of(listing, turn.came_from)
                ladders.append(Placed(rungs, listing.ladder, listing.view.markers, start))
            if pad:
                p.touch(cell, f"stock.{id}", partial(pad.choose_stock, id))
            elif min(cell.w, cell.h) >= TOUCH:
                p.touch(cell, f"chart.{id}", self._show_prices)
        draw_markers(p, tuple(ladders), 0.2)

    def _ticker(self, p: Painter, rect: Rect, view: KabuView, turn: Turn, pad: TradePad) -> Rect:
        """Each stock stays in its column, so a tap is right even if the moment ends under the finger.

        Returns the room that is left for the moment.
        """
        strip, rest = rect.rows(stack(ceil(len(view.stocks) / market.ACROSS)) if p.portrait else 54, None)
        cells, listings = self._cells(p, strip), self._listings(view, turn)
        exact = market.prices_fit(p, cells, [listing.view.price for listing in listings])
        for cell, (stock, _, shown, bankrupt, _) in zip(cells, listings, strict=True):
            price = f"{shown.price:,}" if exact else in_brief(self.w, shown.price)
            market.draw_ticker(p, cell, self._art, stock, price, bankrupt)
            p.touch(cell, f"stock.{stock.id}", partial(pad.choose_stock, stock.id))
        return rest

    def _players(self, p: Painter, cells: list[Rect], view: KabuView, turn: Turn) -> None:
        for seat, (cell, shown) in enumerate(zip(cells, view.players, strict=True)):
            holdings = shown.account.holdings if shown.account and p.roomy else {}
            lots = sorted(holdings.items(), key=lambda lot: -lot[1].value)
            player = players.Player(
                name=tuple(self.seat(seat)),
                computer=self.faceless(seat),
                status=self._status(view, seat),
                money=self._money(p, view, shown.account) if shown.account else (),
                lots=tuple((id, holding.shares) for id, holding in lots),
                gain=turn.gains[seat],
                active=seat == self._active(view),
            )
            players.draw_player(p, cell, self.w, self._art, player)
            p.touch(cell, f"portfolio.{seat}", partial(self._show_portfolio, seat))

    def _money(self, p: Painter, view: KabuView, account: Account) -> tuple[tuple[str, int], ...]:
        """In large text, only the figure that matters now."""
        cash, worth = (self.w("kabu.board.cash"), account.cash), (self.w("kabu.board.worth"), account.worth)
        return (cash, worth) if not p.large else (cash,) if view.prompt.kind == "trade" else (worth,)

    def _status(self, view: KabuView, seat: int) -> str:
        if seat in self.play.auto_passing:
            return self.w("kabu.status.auto_pass")
        if view.players[seat].done:
            return self.w("kabu.status.done")
        on_phone = view.prompt.kind == "trade" and seat in self.host.snapshot.seating.phones
        return self.w("kabu.status.phone") if on_phone else ""


def _holder(mark: theme.Mark, account: Account | None, stock: str) -> Span:
    held = account and account.holdings.get(stock)
    return Span(f"{mark.shape}{held.shares}" if held else "", mark.colour, bold=True)
