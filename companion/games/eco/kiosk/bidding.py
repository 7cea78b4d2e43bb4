"""Bids at the kiosk: typed openly after a reveal on paper, or in secret, one player at a time."""

from functools import partial

from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.rules.actions import Bid
from companion.games.eco.rules.view import EcoView
from companion.kiosk.board.frame import Board
from companion.kiosk.board.pads import Digits
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect

DIRECT_KEYS = 24


class Bidding:
    def __init__(self, board: Board[EcoGame]) -> None:
        self._board = board
        self._shown: int | None = None
        self._reset()

    def _reset(self) -> None:
        self._seat: int | None = None
        self._amount = Digits(longest=4)
        self._typing = False

    def choose(self, seat: int) -> None:
        """Bid out of order, change a bid, or bid for someone whose phone is dead."""
        self._reset()
        self._seat = seat

    def bidder(self, view: EcoView) -> int | None:
        if self._seat is not None:
            return self._seat
        return next((seat for seat in view.prompt.seats if seat not in self._board.away), None)

    @property
    def _secret(self) -> bool:
        """Always, with phones at the table: a pad that changed when the last one bid would be mis-tapped."""
        return self._board.play.table_options.bids == "secret" or bool(
            self._board.host.snapshot.seating.phones
        )

    def draw(self, p: Painter, rect: Rect, view: EcoView) -> None:
        board, w, seat = self._board, self._board.w, self.bidder(view)
        if seat != self._shown:  # one player's half-made bid is never shown to the next
            self._shown, self._typing = seat, False
            self._amount.preset(None)
        if seat is None:
            _, keys = board.ask(p, rect, None, w("eco.ask.phones"), board.detail())
            names, hint = keys.inset(10, 0).middle(keys.w, 64).grid(2, 1)
            p.text(
                names,
                [span for seat in view.prompt.seats for span in (*board.seat(seat), Span("   "))],
                22,
                align="centre",
            )
            p.text(hint, w("eco.ask.phones_hint"), 16, theme.MUTED, "centre")
            return
        alone = len(view.players) - len(board.play.computers) == 1
        question = w(
            "eco.ask.open_bid" if not self._secret else "eco.ask.lone_bid" if alone else "eco.ask.secret_bid"
        )
        _, keys = board.ask(p, rect, seat, question, board.detail())
        money = view.players[seat].money
        if self._secret or self._typing:
            keys, confirm = keys.rows(None, TOUCH) if p.portrait else keys.cols(None, 140)
            self._confirm(p, confirm, seat, money)
        if self._typing:
            self._amount.draw(p, keys, 6)
        else:
            self._amounts(p, keys, seat, money)

    def _amounts(self, p: Painter, rect: Rect, seat: int, money: int) -> None:
        cells = rect.grid(DIRECT_KEYS, 8 if p.portrait else 12)
        if money >= len(cells):
            p.key(cells.pop(), "bid.more", f"{len(cells)}+", self._type, look=colours.KEY, size=20)
        for amount, cell in enumerate(cells):
            press = (
                partial(self._amount.preset, amount) if self._secret else partial(self._send, seat, amount)
            )
            look = CHOSEN if amount == self._amount.value else colours.KEY
            p.key(cell, f"bid.{amount}", str(amount), press if amount <= money else None, look=look, size=22)

    def _confirm(self, p: Painter, rect: Rect, seat: int, money: int) -> None:
        w, amount = self._board.w, self._amount.value
        if amount is None:
            p.key(rect, "seal", w("eco.ask.choose_amount"), None, size=16)
        elif amount > money:
            p.key(rect, "seal", str(amount), None, w("eco.ask.too_much", money=money), size=22)
        else:
            title = w("eco.ask.seal" if self._secret else "eco.ask.bid", amount=amount)
            leaves = w("eco.ask.leaves", money=money - amount)
            p.key(rect, "seal", title, partial(self._send, seat, amount), leaves, PRIMARY, 20)

    def _type(self) -> None:
        self._typing = True
        self._amount.preset(None)

    def _send(self, seat: int, amount: int) -> None:
        self._board.answer(Bid(seat, amount, open=not self._secret), then=self._reset)
