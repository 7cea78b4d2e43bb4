"""What trading and the forced sale share: one seat at the kiosk, a chosen stock and a quantity."""

from functools import partial

from msgspec.structs import replace

from companion.core import Refusal, put
from companion.games.kabu import KabuGame
from companion.games.kabu.rules.view import KabuView, Own
from companion.kiosk.board.frame import Board
from companion.kiosk.board.pads import Digits
from companion.kiosk.pages.secrets import uncover
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter
from companion.kiosk.render.rect import Rect, stack


class TradePad:
    def __init__(self, board: Board[KabuGame]) -> None:
        self.board = board
        self.stock: str | None = None
        self.shares = Digits(longest=5)
        self._shown_to: int | None = None  # the seat that asked to see its hidden holdings

    @property
    def seat(self) -> int:
        raise NotImplementedError

    def draw(self, p: Painter, rect: Rect, view: KabuView) -> None:
        raise NotImplementedError

    def height(self, p: Painter) -> float:
        """Of its keys."""
        return stack(4 if p.portrait else 2)

    def marks(self, stock: str) -> bool:
        return stock == self.stock

    @property
    def covered(self) -> bool:
        return self.board.play.table_options.hidden and self._shown_to != self.seat

    @property
    def on_phone(self) -> bool:
        return self.seat in self.board.host.snapshot.seating.phones

    @property
    def own(self) -> Own:
        return self.board.play.own(self.seat)

    def view(self) -> KabuView:
        """The public view, with this seat's account if it has asked to see it."""
        view = self.board.play.view()
        if self.covered:
            return view
        player = replace(view.players[self.seat], account=self.own.account)
        return replace(view, players=put(view.players, self.seat, player))

    def choose_stock(self, stock: str) -> None:
        if self.covered:
            raise Refusal("kabu.ask.on_phone" if self.on_phone else "kabu.ask.show_first", seat=self.seat)
        self.clear()  # or digits for this stock would follow those typed for the last
        self.stock = stock
        self.board.host.timeline.stop()

    def clear(self) -> None:
        self.stock = None
        self.shares.preset(None)

    def peek_key(self, p: Painter, rect: Rect) -> None:
        """At a table that hides holdings, the kiosk shows a player's only when they ask."""
        if self.covered:
            press = partial(uncover, self.board.host, self.seat, partial(self._show_to, self.seat))
            label, look = ("show_here", PLAIN) if self.on_phone else ("show", PRIMARY)
        else:
            label, look, press = "hide", CHOSEN, partial(self._show_to, None)
        p.key(rect, "peek", self.board.w(f"kabu.key.{label}"), press, look=look, size=15)

    def _show_to(self, seat: int | None) -> None:
        self._shown_to = seat
        self.board.host.timeline.stop()
        self.clear()
