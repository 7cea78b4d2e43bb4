"""Trading at the kiosk: tap a stock, a quantity, then Buy or Sell."""

from functools import partial
from itertools import takewhile

from companion.core import Figure, Refusal
from companion.games.kabu import KabuGame, risks
from companion.games.kabu.kiosk.market import dividend, draw_warning
from companion.games.kabu.kiosk.prompts import corner, recap
from companion.games.kabu.kiosk.prompts.pad import TradePad
from companion.games.kabu.kiosk.turn import this_turn
from companion.games.kabu.rules.actions import Done, TakeBack, Trade
from companion.games.kabu.rules.view import KabuView
from companion.kiosk.board.frame import Board, changes
from companion.kiosk.pages.coach import draw_coach_key
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, PRIMARY, Painter, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect, stack
from companion.table.commands import AutoPass
from companion.table.telling import story

SEAT_KEYS = 360  # the most that they take from the recap
TERMS = 40  # upright, they need two lines of their own


def _order_height(p: Painter) -> float:
    """In large text, what an order would bring needs a higher key."""
    return 58 if p.large else TOUCH


class Trading(TradePad):
    def __init__(self, board: Board[KabuGame]) -> None:
        super().__init__(board)
        self._chosen: int | None = None  # among those who may trade together
        self._ordering: int | None = None  # whose order is on the pad
        self._only: str | None = None  # Max is for buying, and Sell all for selling

    @property
    def seat(self) -> int:
        awaited = self.board.play.head.prompt.seats
        people = [seat for seat in awaited if seat not in self.board.play.computers]
        if self._chosen in people:
            return self._chosen
        return next((seat for seat in awaited if seat not in self.board.away), people[0])

    def view(self) -> KabuView:
        if self._ordering != self.seat:  # they finished, perhaps on their phone
            self._ordering = self.seat
            self.clear()
        return super().view()

    def choose_seat(self, seat: int) -> None:
        """Skipping to a later player passes those before."""
        view, host = self.view(), self.board.host
        host.timeline.stop()
        if seat in self.board.play.auto_passing:
            host.send(AutoPass(self.board.play.prompt_id, seat, on=False))
            return
        if seat in view.prompt.seats:
            self._chosen = seat
            return
        before = view.traders[: view.traders.index(seat)]
        for other in before:
            if other in self.board.away:
                computer = other in self.board.play.computers
                raise Refusal("kabu.ask.computer" if computer else "kabu.ask.on_phone", seat=other)
        self.board.answer(*map(Done, before))

    def _check_no_order(self) -> None:
        if self.stock and self.shares.value:
            raise Refusal("kabu.ask.unconfirmed", seat=self.seat)

    def _finish(self, *seats: int) -> None:
        self._check_no_order()
        self.board.answer(*map(Done, seats))

    def height(self, p: Painter) -> float:
        if self.stock:
            return super().height(p) + _order_height(p) - TOUCH + (TERMS + GAP if p.portrait else 0)
        return (
            recap.HEIGHT + (TOUCH + GAP) * (p.portrait + self._crowded(p)) + (recap.HEIGHT + GAP) * p.portrait
        )

    @property
    def _can_take_back(self) -> bool:
        return not self.covered and self.own.last_trade is not None

    @property
    def _extras(self) -> int:
        """How many small keys go beside the question."""
        return 1 + self._can_take_back + self.board.play.table_options.hidden

    def _crowded(self, p: Painter) -> bool:
        """Then they take a row of their own."""
        return p.portrait and self._extras > 1

    def draw(self, p: Painter, rect: Rect, view: KabuView) -> None:
        board = self.board
        if self.stock:
            main, finish = corner.split(p, self._order_heading(p, rect, view, self.stock))
            finish = finish.rows(None, min(finish.h, stack(2)), gap=0)[1]  # clear of the next Auto-roll
        elif p.portrait:
            main, finish = corner.split(p, self._heading(p, rect, view))
        else:  # the keys are too low for the corner, so it reaches up beside the question
            p.box(rect, theme.PANEL, 10)
            rest, finish = corner.split(p, rect.inset(6, 5))
            main = self._heading(p, rest.inset(-6, -5), view)
        if self.stock:
            self._order_pad(p, main, view, self.stock)
        else:
            seats = self._may_skip_to(view)
            width = min(SEAT_KEYS, len(seats) * (104 if p.large else 84))
            told, keys = main.grid(2, 1) if p.portrait else main.cols(None, width)
            recap.draw_recap(board, p, told, this_turn(board.play, None))
            self._seat_keys(p, keys, view, seats)
        self._finish_keys(p, finish, view)

    def _may_skip_to(self, view: KabuView) -> list[int]:
        """In the order of trading. It is the same all turn, so that no key moves from under a finger."""
        play, count = self.board.play, len(view.players)
        order = [(view.turn + step) % count for step in range(not play.setup.options.trade_together, count)]
        return [] if self.board.asking else [seat for seat in order if seat not in play.computers]

    def _seat_keys(self, p: Painter, rect: Rect, view: KabuView, seats: list[int]) -> None:
        board = self.board
        for seat, cell in zip(seats, rect.grid(len(seats)), strict=True):
            if seat in view.traders and seat != self.seat:
                mark, name = board.seat(seat)
                label = [mark._replace(text=mark.text.strip()), name]
                sub = board.w("kabu.key.resume" if seat in board.play.auto_passing else "kabu.key.skip_to")
                p.key(cell, f"seat.{seat}", label, partial(self.choose_seat, seat), sub, size=18)

    def _heading(self, p: Painter, rect: Rect, view: KabuView) -> Rect:
        board, w, play, seat = self.board, self.board.w, self.board.play, self.seat
        asked = "trade_phone" if self.on_phone else "trade_covered" if self.covered else "trade"
        detail = board.detail()
        if not (detail or p.large or p.portrait) and set(self._may_skip_to(view)) & {*view.traders} - {
            *view.prompt.seats
        }:
            detail = w("kabu.ask.trade_hint")
        if not (self.covered or board.chores()) and (ended := story.pass_ended(play, seat)):
            detail = [Span(w.say(ended), theme.GOLD, gives_way=True)]
        extras = self._extras
        spare = 0 if self._crowded(p) else extras * (70 if p.portrait else 84)
        room, keys = board.ask(p, rect, seat, w(f"kabu.ask.{asked}"), detail, spare)
        if not spare:
            room, keys = keys.rows(TOUCH, None)
        cells = room.grid(extras)
        auto_pass = partial(board.host.send, AutoPass(play.prompt_id, seat, on=True))
        p.key(cells.pop(), "auto_pass", w("kabu.key.auto_pass"), None if board.asking else auto_pass, size=14)
        if play.table_options.hidden:
            self.peek_key(p, cells.pop())
        if self._can_take_back:
            p.key(
                cells.pop(),
                "take_back",
                w("kabu.key.take_back"),
                partial(board.answer, TakeBack(seat)),
                size=14,
            )
        return keys

    def _order_heading(self, p: Painter, rect: Rect, view: KabuView, id: str) -> Rect:
        board, w, quote = self.board, self.board.w, self.own.quotes[id]
        stock = next(stock for stock in view.stocks if stock.id == id)
        listed = board.play.edition.stock(id)
        fee = w("kabu.ask.fee_paid" if id in self.own.traded else "kabu.ask.fee", yen=quote.fee)
        terms = [w("kabu.board.fair", yen=stock.fair), dividend(w, stock), fee]
        if holding := self.own.account.holdings.get(id):
            held, cost, free = holding.shares, holding.cost, holding.free
            key = "holding_free" if free == held else "holding_mixed" if free else "holding"
            terms.append(w(f"kabu.ask.{key}", held=held, yen=round(cost / held), cost=cost, free=free))
        if p.large:  # the board has the holding
            terms = terms[:3]
        warnings = [
            w("kabu.risk.order", order=w(f"kabu.key.{side}", shares=self.shares.value), risk=risk.words(w))
            for side in ("buy", "sell")
            if (risk := self._risk(view, side, id)) and not risk.threat.drawn
        ]
        colour = theme.GOLD if warnings else theme.MUTED
        if warnings:
            terms = [*warnings, fee][:2]
        elif risk := self._risk(view, "buy", id):
            terms = [risk.words(w), fee]
        detail = w("kabu.ask.and").join(terms)
        name, price = Span(w.show(listed.name), gives_way=True), w.show(stock.price, "yen")
        question = [name, Span(f"  {price}", bold=True)]
        if p.portrait:  # the player's name leaves no room for the stock's
            below = [name._replace(colour=theme.TEXT, scale=1.15)]
            room, keys = board.ask(p, rect, self.seat, question[1:], below, spare=72)
        else:
            room, keys = board.ask(
                p, rect, self.seat, question, [Span(detail, colour, gives_way=True)], spare=72
            )
        p.key(room, "cancel", w("key.cancel"), self.clear, size=15)
        if p.portrait:
            lines, keys = keys.rows(TERMS, None)
            p.paragraph(lines, detail, 16, colour)
        return keys

    def _held(self, id: str) -> int:
        return risks.held(self.own.account, id)

    def _trade(self, side: str, id: str) -> Trade | None:
        """The order on the pad, if it is meant for that side."""
        shares = self.shares.value
        if not shares or self._only not in (None, side):
            return None
        return Trade(self.seat, id, shares if side == "buy" else -shares)

    def _cash_change(self, trade: Trade) -> int | None:
        """None if the rules refuse it."""
        try:
            return changes(self.board.play.preview(trade)).get(Figure("cash", self.seat), 0)
        except Refusal:
            return None

    def _risk(self, view: KabuView, side: str, id: str) -> risks.Risk | None:
        if not (trade := self._trade(side, id)) or (change := self._cash_change(trade)) is None:
            return None
        threats = risks.threats(view, self.board.play.edition, self.board.w)
        if side == "sell":
            return risks.of_cash(threats, self.own.account.cash + change)
        return risks.of_holding(view, threats, self.seat, id, self._held(id) + trade.shares)

    def _order_pad(self, p: Painter, rect: Rect, view: KabuView, id: str) -> None:
        w, held, most = self.board.w, self._held(id), self.own.quotes[id].most
        digits, orders = rect.rows(None, _order_height(p))
        if p.portrait:
            digits, ends = digits.cols(None, 72)
            (buy_most, sell_all), (sell, buy) = ends.grid(2, 1), orders.grid(2)
        else:
            sell_all, sell, buy, buy_most = orders.cols(66, None, None, 66)
        self.shares.draw(p, digits, 6 if p.portrait else 11, partial(setattr, self, "_only", None))
        for cell, name, side, shares in (
            (sell_all, "sell_all", "sell", held),
            (buy_most, "max", "buy", most),
        ):
            press = partial(self._whole, side, shares) if shares else None
            p.key(cell, name, w(f"kabu.key.{name}"), press, w("kabu.key.shares", shares=shares), size=15)
        for side, cell in (("sell", sell), ("buy", buy)):
            self._order_key(p, cell, side, id)
            if (risk := self._risk(view, side, id)) and not risk.threat.drawn:
                draw_warning(p, Rect(cell.x + cell.w - 16, cell.y - 4, 18, 18))

    def _whole(self, side: str, shares: int) -> None:
        self._only = side
        self.shares.preset(shares)

    def _order_key(self, p: Painter, rect: Rect, side: str, id: str) -> None:
        board, w, shares = self.board, self.board.w, self.shares.value
        if not (trade := self._trade(side, id)):
            p.key(rect, side, w(f"kabu.key.{side}_what"), None, " ")
            # Brighter than a dimmed key's own caption, since it is meant to be read.
            hint = "" if shares else self._hint(side, id)
            p.text(rect.inset(4, 3).rows(None, p.smallest + 5)[1], hint, 16, theme.MUTED, "centre")
            return
        if (change := self._cash_change(trade)) is None:
            why = "kabu.key.not_held" if -trade.shares > self._held(id) else "kabu.key.no_cash"
            p.key(rect, side, w(f"kabu.key.{side}", shares=shares), None, w(why, held=self._held(id)))
            return
        sub = w("kabu.key.leaves", cash=self.own.account.cash + change)
        if side == "sell":
            profit = self._profit(change - self.own.account.holdings[id].cost_of(-trade.shares))
            both = w("kabu.ask.and").join((profit, sub))
            sub = both if p.width(Span(both), p.smallest) <= rect.w - 8 else profit
        order = Span(w(f"kabu.key.{side}", shares=shares), bold=True, scale=0.85)
        label = [order, Span(f"  {w.show(change, '+yen')}", bold=True)]
        p.key(rect, side, label, partial(board.answer, trade, then=self.clear), sub, PRIMARY, 20)

    def _hint(self, side: str, id: str) -> str:
        holding = self.own.account.holdings.get(id)
        if side == "buy" or not holding:
            return self.board.w("kabu.key.how_many" if side == "buy" else "kabu.key.none_held")
        profit = self._profit(holding.value - holding.cost - self.own.quotes[id].fee)
        return self.board.w("kabu.key.on_all", profit=profit)

    def _profit(self, yen: int) -> str:
        return self.board.w("kabu.key.loss" if yen < 0 else "kabu.key.profit", yen=abs(yen))

    def _finish_keys(self, p: Painter, rect: Rect, view: KabuView) -> None:
        w, seat = self.board.w, self.seat
        done, all_done = corner.halves(p, rect)
        others = [other for other in view.traders if other != seat]
        if len(view.players) - len(self.board.play.computers) == 1 and not self.on_phone:
            self._finish_alone(p, rect)
            return
        if self.on_phone:
            p.key(done, "pass_phone", w("kabu.key.pass_phone"), partial(self._finish, seat), size=16)
        else:
            sub = w("kabu.key.next", mark=self.board.marks[others[0]].shape) if others else w("kabu.key.last")
            p.key(done, "done", w("kabu.key.done"), partial(self._finish, seat), "" if p.large else sub)
        if len(view.prompt.seats) > 1:
            passed = [other for other in view.traders if other not in self.board.away]
        else:  # one at a time, so nobody behind a phone can be passed yet
            passed = list(takewhile(lambda other: other not in self.board.away, view.traders))
        left = [other for other in view.traders if other not in passed]
        sub = self._who_is_left(left) if left or not p.large else ""
        press = partial(self._finish, *passed) if passed and not self.board.asking else None
        p.key(all_done, "all_done", w("kabu.key.all_done"), press, sub, PLAIN if self.stock else PRIMARY)

    def _finish_alone(self, p: Painter, rect: Rect) -> None:
        """Against computers, there is nobody else to pass for."""
        board = self.board
        if p.portrait and board.has_coach:  # its key has no room beside the question
            coach, rect = corner.halves(p, rect)
            draw_coach_key(p, coach, board.host)
        look = PLAIN if self.stock else PRIMARY
        p.key(rect, "done", board.w("kabu.key.done"), partial(self._finish, self.seat), look=look)

    def _who_is_left(self, seats: list[int]) -> str:
        """After All done."""
        board, left = self.board, set(seats)
        if not left:
            return board.w("kabu.key.ends_turn")
        if left <= set(board.play.computers):
            return board.w("kabu.key.but_computers")
        if left <= set(board.host.snapshot.seating.phones):
            return board.w("kabu.key.but_phones")
        return board.w("kabu.key.next", mark=board.marks[seats[0]].shape)
