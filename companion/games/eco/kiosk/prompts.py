"""Eco Crazy's prompts, apart from the bidding."""

from functools import partial
from itertools import groupby

from companion.core import FACES, Card, Choice, Draw, Roll
from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.labels import label, why_no_promotion
from companion.games.eco.rules.actions import Bond, Pass, Place, Promote, card_name
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.view import EcoView
from companion.kiosk import theme
from companion.kiosk.board import Board
from companion.kiosk.pads import Pager
from companion.kiosk.paint import DIMMED, PLAIN, PRIMARY, Look, Painter, Span
from companion.kiosk.rect import GAP, TOUCH, Rect

ECO_CARD = Look(colours.ECO_CARD, sub=theme.TEXT)
BOND_CARD = Look(colours.BOND, sub=theme.TEXT)


class Prompts:
    def __init__(self, board: Board[EcoGame]) -> None:
        self._board = board
        self._picked: list[Card] = []
        self._pager = Pager()

    def draw(self, p: Painter, rect: Rect, view: EcoView) -> None:
        if view.prompt.draw:
            self._which_cards(p, rect, view, view.prompt.draw)
        elif view.prompt.kind == "roll":
            self._roll(p, rect, view)
        elif view.prompt.kind == "place":
            self._place(p, rect, view)
        else:
            self._act(p, rect, view)

    def _which_cards(self, p: Painter, rect: Rect, view: EcoView, draw: Draw) -> None:
        board, w = self._board, self._board.w
        question = w(
            "eco.ask.reshuffle" if draw.deck == "fund" and view.reshuffled else f"eco.ask.{draw.deck}"
        )
        picked = [card_name(card) for card in self._picked]
        detail = [
            Span(w("eco.ask.picked", cards=picked, more=draw.count - len(picked)), theme.GOLD, bold=True)
        ]
        _, keys = board.ask(p, rect, None, question, detail if picked else board.detail())
        cards, deal = keys.rows(None, TOUCH) if p.portrait else keys.cols(None, 140)
        kinds = list(dict.fromkeys(draw.cards))
        for cell, card in zip(
            cards.grid(len(kinds), (len(kinds) + 1) // 2 if p.portrait else None), kinds, strict=True
        ):
            left = draw.left.count(card) - self._picked.count(card)
            press = partial(self._pick, draw, card) if left else None
            look, size = (BOND_CARD, 20) if isinstance(card, str) else (ECO_CARD, 40)
            if card in self._picked:
                look = look._replace(border=theme.GOLD)
            p.key(
                cell,
                f"card.{card}",
                w.show(card_name(card)),
                press,
                w("eco.ask.left", count=left),
                look,
                size,
            )
        if picked:
            p.key(deal, "clear", w("key.clear"), self._picked.clear)
        else:
            p.key(deal, "deal", w("key.deal"), board.chance, look=PRIMARY)

    def _pick(self, draw: Draw, card: Card) -> None:
        cards = (*self._picked, card)
        if len(cards) < draw.count:
            self._picked.append(card)
        else:
            self._board.answer(self._board.play.game.draw(draw.deck, cards))

    def _roll(self, p: Painter, rect: Rect, view: EcoView) -> None:
        board = self._board
        spare = board.room_for_readers(p)
        room, keys = board.ask(p, rect, view.start, board.w("eco.ask.roll"), board.detail(), spare)
        board.reader_states(p, room)
        faces, auto = keys.rows(None, TOUCH) if p.portrait else keys.cols(None, 140)
        for cell, face in zip(faces.grid(len(FACES), 6), FACES, strict=True):
            p.key(cell, f"face.{face}", str(face), partial(board.answer, Roll(face)), size=26)
        p.key(auto, "auto", board.w("key.auto_roll"), board.chance, look=PRIMARY, size=20)

    def _place(self, p: Painter, rect: Rect, view: EcoView) -> None:
        board, seat = self._board, view.prompt.seats[0]
        question = board.w("eco.ask.place_last" if len(view.offer) == 1 else "eco.ask.place")
        _, keys = board.ask(p, rect, seat, question, board.detail())
        rows = [(card, list(choices)) for card, choices in groupby(board.play.choices(), key=_card)]
        across = 2 if len(rows) > OFFER_SIZE and not p.portrait else 1
        for row, (card, choices) in self._pager.cells(p, keys, rows, across, tallest=100):
            face, bases = row.cols(TOUCH if across == 1 else 28, None)
            p.box(face, colours.ECO_CARD, 6)
            p.text(face, str(card), 28, align="centre", bold=True)
            for cell, choice in zip(bases.grid(len(choices)), choices, strict=True):
                assert isinstance(choice.action, Place)
                title, sub = label(choice, board.w)
                press = partial(board.answer, choice.action)
                p.key(cell, f"place.{card}.{choice.action.base}", title, press, sub)

    def _act(self, p: Painter, rect: Rect, view: EcoView) -> None:
        board, seat = self._board, view.prompt.seats[0]
        _, keys = board.ask(p, rect, seat, board.w("eco.ask.act"), board.detail())
        choices = board.play.choices()
        bonds = [choice for choice in choices if isinstance(choice.action, Bond)]
        promotion = next((choice for choice in choices if isinstance(choice.action, Promote)), None)
        if p.portrait:
            fund, others = keys.rows(None, 64)
        else:
            fund, others = keys.cols(None, 230, gap=2 * GAP)
        for cell, choice in zip(fund.grid(len(bonds), 2 if p.portrait else None), bonds, strict=True):
            assert isinstance(choice.action, Bond)
            self._choice(p, cell, f"bond.{choice.action.card}", choice, BOND_CARD)
        promote, skip = others.grid(2, 2 if p.portrait else 1)
        if promotion:
            self._choice(p, promote, "promote", promotion, ECO_CARD)
        else:
            why = why_no_promotion(view, board.play.edition, board.w, seat)
            p.key(promote, "promote", board.w("eco.choice.promote"), None, why, DIMMED)
        self._choice(
            p, skip, "pass", next(choice for choice in choices if isinstance(choice.action, Pass)), PLAIN
        )

    def _choice(self, p: Painter, rect: Rect, name: str, choice: Choice, look: Look) -> None:
        title, sub = label(choice, self._board.w)
        p.key(rect, name, title, partial(self._board.answer, choice.action), sub, look)


def _card(choice: Choice) -> int:
    assert isinstance(choice.action, Place)
    return choice.action.card
