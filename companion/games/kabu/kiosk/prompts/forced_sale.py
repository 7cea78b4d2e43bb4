"""The forced sale: choose shares until they reach the target."""

from functools import partial
from math import ceil

from companion.core import Figure, Message, Refusal
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk.prompts import corner
from companion.games.kabu.kiosk.prompts.pad import TradePad
from companion.games.kabu.rules.actions import Liquidate
from companion.games.kabu.rules.view import KabuView
from companion.kiosk.board.die import draw_die
from companion.kiosk.board.frame import Board, changes
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter
from companion.kiosk.render.rect import TOUCH, Rect


class ForcedSale(TradePad):
    def __init__(self, board: Board[KabuGame]) -> None:
        super().__init__(board)
        self._lots: dict[str, int] = {}

    @property
    def seat(self) -> int:
        return self.board.play.head.prompt.seats[0]

    def marks(self, stock: str) -> bool:
        return not self.covered and (stock == self.stock or stock in self._lots)

    def choose_stock(self, stock: str) -> None:
        """Starts from as many shares as the target still needs, which is usually the answer."""
        if not self.covered and stock not in self.own.account.holdings:
            raise Refusal("kabu.ask.not_held", seat=self.seat)
        super().choose_stock(stock)
        view = self.view()
        missing = (self.own.sale_target or 0) - self._total(view)
        enough = min(self.own.account.holdings[stock].shares, max(0, ceil(missing / _price(view, stock))))
        self.shares.preset(self._lots.get(stock) or enough)
        self._update_lot()

    def _update_lot(self) -> None:
        assert self.stock
        held = self.own.account.holdings[self.stock].shares
        if (self.shares.value or 0) > held:
            self.shares.preset(held)
            self.board.host.say(Message("kabu.ask.all_held", {"held": held}))
        lots = {**self._lots, self.stock: self.shares.value}
        self._lots = {id: shares for id, shares in lots.items() if shares}

    def _total(self, view: KabuView) -> int:
        return sum(shares * _price(view, id) for id, shares in self._lots.items())

    def _everything(self) -> None:
        self._lots = {id: holding.shares for id, holding in self.own.account.holdings.items()}
        self.clear()

    def draw(self, p: Painter, rect: Rect, view: KabuView) -> None:
        board, w, edition = self.board, self.board.w, self.board.play.edition
        lots = [
            w("kabu.lot", stock=edition.stock(id).name, shares=shares) for id, shares in self._lots.items()
        ]
        hint = w("kabu.ask.sale_fee" if view.sale_fee else "kabu.ask.sale_hint", yen=view.sale_fee)
        detail = w.show(lots) if lots and not self.covered else hint
        hidden = board.play.table_options.hidden
        room, keys = board.ask(p, rect, self.seat, w("kabu.ask.sale"), detail, spare=84 if hidden else 0)
        if hidden:
            self.peek_key(p, room)
        if self.covered:
            why = w("kabu.ask.sale_phone" if self.on_phone else "kabu.ask.show_first", seat=self.seat)
            p.paragraph(keys.inset(10), why, 17, theme.MUTED, "centre")
            return
        main, side = corner.split(p, keys)
        digits, progress = main.rows(None, TOUCH)
        if self.stock:
            self.shares.draw(p, digits, 6 if p.portrait else 11, self._update_lot)
        else:
            die, rule = digits.cols(TOUCH, None, gap=10)
            draw_die(p, die.middle(TOUCH, TOUCH), 6, spins=False)
            p.paragraph(rule, w("kabu.ask.sale_rule", edition=edition), 18)
        total, target = self._total(view), self.own.sale_target or 0
        sale = Liquidate(self.seat, self._lots) if total >= target else None
        self._progress(p, progress, total, target, sale)
        everything, confirm = corner.halves(p, side)
        p.key(everything, "everything", w("kabu.key.everything"), self._everything, size=16)
        press = partial(board.answer, sale) if sale else None
        p.key(confirm, "sell", w("kabu.key.sell_what"), press, look=PRIMARY, size=20)

    def _progress(self, p: Painter, rect: Rect, total: int, target: int, sale: Liquidate | None) -> None:
        w, (figures, bar) = self.board.w, rect.inset(4, 2).rows(None, 12)
        outcome = w("kabu.key.short", yen=target - total)
        if sale:
            raised = changes(self.board.play.preview(sale)).get(Figure("cash", self.seat), 0)
            key = "kabu.key.cash_after_fee" if raised < total else "kabu.key.cash_after"
            outcome = w(key, cash=self.own.account.cash + raised, fee=total - raised)
        used = p.text(figures, w("kabu.ask.progress", total=total, target=target), 20, bold=True)
        p.text(figures.cols(used, None)[1], outcome, 20, theme.MUTED, "right")
        p.box(bar, theme.KEY, 6)
        if total:
            p.box(
                bar._replace(w=max(12, bar.w * min(1, total / target))),
                theme.GOOD if total >= target else theme.GOLD,
                6,
            )


def _price(view: KabuView, id: str) -> int:
    return next(stock.price for stock in view.stocks if stock.id == id)
