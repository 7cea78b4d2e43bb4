"""Correcting Eco Crazy: any player's numbers and stacks, the start marker, and the cards."""

from functools import partial

from companion.core import Card
from companion.games.eco import EcoGame
from companion.games.eco.kiosk.colours import BOND_CARD, ECO_CARD
from companion.games.eco.rules.actions import Correct, CorrectCard, CorrectStack, Pile
from companion.kiosk.board.corrections import Corrections, Item, Tab, chosen
from companion.kiosk.render.painter import PLAIN, Look, Span

PILES: tuple[Pile, ...] = ("fund", "offer", "bond_deck", "eco_deck")


class EcoCorrections(Corrections[EcoGame]):
    def tabs(self) -> list[Tab]:
        return [*self.seat_tabs(self._player), Tab("table", self.w("fix.table"), self._table)]

    def _player(self, seat: int) -> list[Item]:
        player, w = self.play.view().players[seat], self.w
        items = [
            self.number(
                figure, w(f"eco.{figure}"), getattr(player, figure), partial(Correct, figure, seat=seat), seat
            )
            for figure in ("money", "ep", "bad")
        ]
        for base, cards in player.bases.items():
            title = w("eco.board.base", base=base)
            press = self.pick(
                w("eco.fix.stack", seat=seat, base=base), partial(self._stacks, seat, base, cards)
            )
            steps = self.steps(len(cards), partial(_stack_of, seat, base, cards[0])) if cards else None
            look = ECO_CARD if cards else PLAIN
            items.append(Item(f"base.{base}", self._stack_name(cards), title, press, look, steps))
        return items

    def _stacks(self, seat: int, base: int, now: tuple[int, ...]) -> list[Item]:
        cards = self.play.edition.cards
        stacks = [(), *((each.value,) * count for each in cards for count in range(1, each.count + 1))]
        return [
            Item(
                f"to.{stack[0]}x{len(stack)}" if stack else "to.empty",
                self._stack_name(stack),
                "",
                self.correct(CorrectStack(seat, base, stack)),
                chosen(stack == now, ECO_CARD if stack else PLAIN),
            )
            for stack in stacks
        ]

    def _stack_name(self, cards: tuple[int, ...]) -> str:
        return self.w("eco.fix.cards", card=cards[0], count=len(cards)) if cards else self.w("eco.fix.empty")

    def _table(self) -> list[Item]:
        view = self.play.view()
        items = [
            self.pick_seat("start", self.w("eco.setup.start_player"), view.start, partial(Correct, "start"))
        ]
        if view.virtual and view.virtual.bid and view.prompt.kind == "bid":
            title = self.w("eco.fix.virtual_bid")
            items.append(self.number("virtual_bid", title, view.virtual.bid, partial(Correct, "virtual_bid")))
        for pile in PILES if view.tracked else ():
            where = self.w(f"eco.pile.{pile}")
            for card in dict.fromkeys(getattr(view, pile)):
                name = self.w.show(self.play.edition.card_name(card))
                press = self.pick(
                    self.w("eco.fix.card", card=name, pile=where),
                    partial(self._others, pile, card),
                    self.amend_instead,
                )
                items.append(
                    Item(
                        f"{pile}.{card}",
                        self._label(card),
                        self.w("eco.fix.in", pile=where),
                        press,
                        _look(card),
                    )
                )
        return items

    def _others(self, pile: Pile, card: Card) -> list[Item]:
        edition = self.play.edition
        deck: tuple[Card, ...] = edition.bond_deck if isinstance(card, str) else edition.eco_deck
        return [
            Item(
                f"to.{to}",
                self._label(to),
                "",
                self.correct(CorrectCard(pile, card, to)),
                _look(to),
            )
            for to in dict.fromkeys(deck)
            if to != card
        ]

    def _label(self, card: Card) -> list[Span]:
        return [Span(self.w.show(self.play.edition.card_name(card)), bold=True, gives_way=True)]


def _stack_of(seat: int, base: int, card: int, count: int) -> CorrectStack:
    return CorrectStack(seat, base, (card,) * count)


def _look(card: Card) -> Look:
    return BOND_CARD if isinstance(card, str) else ECO_CARD
