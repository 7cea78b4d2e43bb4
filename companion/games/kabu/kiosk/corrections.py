"""Correcting Kabu Game: cash, holdings, every marker, the tiles and the event deck."""

from functools import partial
from typing import Literal

from companion.core import Action, facts_of
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import colours
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.actions import Correct, CorrectEvent, CorrectTile
from companion.games.kabu.rules.edition import Edition, Event, Stock
from companion.games.kabu.rules.view import KabuView
from companion.kiosk.board.corrections import Corrections, Item, Tab, chosen
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, Look, Press

Marker = Literal["price", "fair"]
MARKERS: tuple[Marker, ...] = ("price", "fair")
CASH_STEP = 100  # no price is finer in the starter edition, and a step of one yen would be no use


class KabuCorrections(Corrections[KabuGame]):
    @property
    def _view(self) -> KabuView:
        return self.play.view()

    @property
    def _edition(self) -> Edition:
        return self.play.edition

    def tabs(self) -> list[Tab]:
        markers = [
            Tab(marker, self.w(f"kabu.fix.{marker}"), partial(self._markers, marker)) for marker in MARKERS
        ]
        return [*self.seat_tabs(self._player), *markers, Tab("table", self.w("fix.table"), self._table)]

    def _player(self, seat: int) -> list[Item]:
        account, w = self._view.players[seat].account, self.w
        cash, action = account.cash if account else None, partial(Correct, "cash", seat=seat)
        items = [self.number("cash", w("kabu.fix.cash"), cash, action, seat, self._yen, CASH_STEP)]
        for stock in self._edition.stocks:
            holding = account.holdings.get(stock.id) if account else None
            shares = (holding.shares if holding else 0) if account else None
            action = partial(Correct, "shares", seat=seat, stock=stock.id)
            items.append(
                self.number(f"shares.{stock.id}", w.show(stock.name), shares, action, seat, self._shares)
            )
        return items

    def _yen(self, yen: int) -> str:
        return self.w.show(yen, "yen")

    def _shares(self, shares: int) -> str:
        return self.w("kabu.fix.shares", shares=shares)

    def may_step(self, action: Action) -> bool:
        """A bankruptcy is too much for one step. The whole ladder offers it, and says so."""
        return super().may_step(action) and not (isinstance(action, Correct) and self._ruins(action))

    def _ruins(self, action: Correct) -> bool:
        return bool(facts_of(self.play.preview(action), facts.Bankrupt))

    def _markers(self, marker: Marker) -> list[Item]:
        items = []
        for stock, shown in zip(self._edition.stocks, self._view.stocks, strict=True):
            name = self.w.show(stock.name)
            title = self.w("kabu.fix.marker", stock=name, what=self.w(f"kabu.{marker}"))
            now = getattr(shown.markers, marker)
            press = self.pick(title, partial(self._ladder, stock, marker, now))
            steps = self.steps(now, partial(Correct, marker, stock=stock.id))
            items.append(
                Item(f"stock.{stock.id}", self._yen(getattr(shown, marker)), name, press, steps=steps)
            )
        return items

    def _ladder(self, stock: Stock, marker: Marker, now: int) -> list[Item]:
        items = []
        for step, yen in enumerate(self._edition.sectors[stock.sector].ladder):
            action = Correct(marker, step, stock=stock.id)
            ruin = self._ruins(action)
            sub = self.w("kabu.story.bankrupt") if ruin else self.w("kabu.fix.step", step=step)
            items.append(
                Item(
                    f"to.{step}",
                    self.w.show(yen, "yen"),
                    sub,
                    self.correct(action),
                    chosen(
                        step == now, Look(theme.BLACK, sub=theme.TEXT, border=theme.TEXT) if ruin else PLAIN
                    ),
                )
            )
        return items

    def _table(self) -> list[Item]:
        view, w = self._view, self.w
        drawn = len(self._edition.events) - len(view.deck)
        return [
            self.number("position", w("kabu.fix.position"), view.position, partial(Correct, "position")),
            self.pick_seat("turn", w("kabu.fix.turn"), view.turn, partial(Correct, "turn")),
            Item(
                "tiles",
                str(len(view.tiles)),
                w("kabu.fix.tiles"),
                self.pick(w("kabu.fix.which_square"), self._squares, self.amend_instead),
            ),
            Item(
                "events",
                str(drawn),
                w("kabu.fix.events"),
                self.pick(w("kabu.fix.which_drawn"), self._drawn, self.amend_instead) if drawn else None,
            ),
        ]

    def _squares(self) -> list[Item]:
        tiles, edition, w = self._view.tiles, self._edition, self.w
        return [
            Item(
                f"square.{square}",
                w("kabu.fix.square", square=square),
                w("kabu.fix.tile", id=tiles[square]) if square in tiles else w("kabu.fix.face_down"),
                self.pick(w("kabu.fix.which_tile", square=square), partial(self._tiles, square)),
                Look(colours.TILE if square in tiles else theme.PANEL, sub=theme.TEXT),
            )
            for square in range(edition.squares)
            if square not in edition.settlements
        ]

    def _tiles(self, square: int) -> list[Item]:
        now, look = self._view.tiles.get(square), Look(colours.TILE, sub=theme.TEXT)
        face_down = Item(
            "to.none",
            "–",
            self.w("kabu.fix.face_down"),
            self.correct(CorrectTile(square, None)),
            chosen(now is None),
        )
        return [face_down] + [
            Item(
                f"to.{tile.id}",
                str(tile.id),
                self.w.show(tile.name),
                self.correct(CorrectTile(square, tile.id)),
                chosen(tile.id == now, look),
            )
            for tile in self._edition.tiles
        ]

    def _drawn(self) -> list[Item]:
        return [
            self._event(
                "card",
                event,
                self.pick(self.w("kabu.fix.which_instead", id=event.id), partial(self._instead, event.id)),
            )
            for event in self._edition.events
            if event.id not in self._view.deck
        ]

    def _instead(self, card: int) -> list[Item]:
        deck = self._view.deck
        return [
            self._event("to", event, self.correct(CorrectEvent(card, event.id)))
            for event in self._edition.events
            if event.id in deck
        ]

    def _event(self, prefix: str, event: Event, press: Press) -> Item:
        look = Look(colours.EVENTS[event.colour], sub=theme.TEXT)
        return Item(f"{prefix}.{event.id}", str(event.id), self.w.show(event.name), press, look)
