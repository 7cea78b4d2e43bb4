"""Eco Crazy's prompts. The bidding has a file of its own."""

from functools import partial
from itertools import groupby

from companion.core import FACES, Card, Choice, Draw, Roll
from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.bidding import Bidding
from companion.games.eco.kiosk.bonds import bond_cells, draw_bond
from companion.games.eco.kiosk.sizes import LEGIBLE, TILE, TOKEN
from companion.games.eco.labels import gains, label, why_no_promotion
from companion.games.eco.rules.actions import Bond, Pass, Place, Promote
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.view import EcoView, bond_prices
from companion.kiosk.board.chance import deal_key, roll_key
from companion.kiosk.board.frame import Board
from companion.kiosk.board.inferred import inferred_draws
from companion.kiosk.board.pads import Pager
from companion.kiosk.pages.amending.used_card import touch_used_card
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import PRIMARY, Align, Look, Painter, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect


class Prompts:
    def __init__(self, board: Board[EcoGame], bidding: Bidding) -> None:
        self._board = board
        self._picked: list[Card] = []
        self._pager = Pager()
        self._bidding = bidding
        self._inferred = inferred_draws(board)

    def draw(self, p: Painter, rect: Rect, view: EcoView) -> None:
        if self._inferred:
            self._which_cards(p, rect, view, self._inferred[0])
        elif view.prompt.kind == "bid":
            self._bidding.draw(p, rect, view)
        elif view.prompt.draw:
            self._which_cards(p, rect, view, view.prompt.draw)
        elif view.prompt.kind == "roll":
            self._roll(p, rect, view)
        elif view.prompt.kind == "place":
            self._place(p, rect, view)
        else:
            self._act(p, rect, view)

    def _which_cards(self, p: Painter, rect: Rect, view: EcoView, draw: Draw) -> None:
        board, w = self._board, self._board.w
        asked = "reshuffle" if draw.deck == "fund" and view.reshuffled else draw.deck
        question = w(f"eco.ask.last_{draw.deck}" if self._inferred else f"eco.ask.{asked}", count=draw.count)
        picked = [board.play.edition.card_name(card) for card in self._picked]
        detail = [
            Span(
                w("eco.ask.picked", cards=picked, more=draw.count - len(picked)),
                theme.GOLD,
                bold=True,
                gives_way=True,
            )
        ]
        _, keys = board.ask(p, rect, None, question, detail if picked else board.detail())
        cards, deal = keys.rows(None, TOUCH) if p.portrait else keys.cols(None, 140)
        kinds = list(dict.fromkeys(draw.cards))
        cells = bond_cells(p, cards, len(kinds)) if draw.deck == "fund" else cards.grid(len(kinds))
        for cell, card in zip(cells, kinds, strict=True):
            left = draw.left.count(card) - self._picked.count(card)
            press = partial(self._pick, draw, card) if left else None
            look = colours.KEY._replace(border=theme.GOLD if card in self._picked else None)
            p.key(cell, f"card.{card}", "", press, look=look)
            count = Span(w("eco.ask.left", count=left), look.sub, scale=0.8)
            if isinstance(card, str):
                draw_bond(board, p, cell, card, [count])
            else:
                picture, caption = cell.inset(4).rows(None, p.smallest + 4, gap=1)
                board.picture(p, picture.middle(TILE, TILE), f"card.{card}.small")
                p.text(caption, [count], LARGE, align="centre")
            if not left and card not in self._picked:
                p.box(cell, colours.SHADE)
            if not left and draw.cards.count(card) > draw.left.count(card):
                touch_used_card(board, p, cell, draw, card)
        if self._inferred:
            p.key(deal, "laid_out", w("eco.ask.laid_out"), self._laid_out, look=PRIMARY)
        elif picked:
            p.key(deal, "clear", w("key.clear"), self._picked.clear)
        else:
            deal_key(board, p, deal)

    def _pick(self, draw: Draw, card: Card) -> None:
        cards = (*self._picked, card)
        if len(cards) < draw.count:
            self._picked.append(card)
        elif self._inferred:
            self._laid_out()
        else:
            self._board.answer(self._board.play.game.draw(draw.deck, cards))

    def _laid_out(self) -> None:
        self._inferred.pop(0)
        self._picked.clear()

    def _roll(self, p: Painter, rect: Rect, view: EcoView) -> None:
        board = self._board
        spare = board.room_for_readers(p)
        room, keys = board.ask(p, rect, view.start, board.w("eco.ask.roll"), board.detail(), spare)
        board.reader_states(p, room)
        faces, auto = keys.rows(None, TOUCH) if p.portrait else keys.cols(None, 140)
        for cell, face in zip(faces.grid(len(FACES), 6), FACES, strict=True):
            p.key(cell, f"face.{face}", str(face), partial(board.answer, Roll(face)), "", colours.KEY, 26)
        roll_key(board, p, auto)

    def _place(self, p: Painter, rect: Rect, view: EcoView) -> None:
        board, seat = self._board, view.prompt.seats[0]
        question = board.w("eco.ask.place_last" if len(set(view.offer)) == 1 else "eco.ask.place")
        _, keys = board.ask(p, rect, seat, question, board.detail())
        rows = [(card, list(choices)) for card, choices in groupby(board.play.choices(), key=_card)]
        across = 2 if len(rows) > OFFER_SIZE and not p.portrait else 1
        for row, (card, choices) in self._pager.cells(p, keys, rows, across, tallest=100):
            face, bases = row.cols(TILE if row.h > 70 else TOKEN, None)
            board.picture(p, face, f"card.{card}.small")
            for cell, choice in zip(bases.grid(len(choices)), choices, strict=True):
                self._placing(p, cell, choice)

    def _placing(self, p: Painter, rect: Rect, choice: Choice) -> None:
        board, w, place = self._board, self._board.w, choice.action
        assert isinstance(place, Place)
        p.box(rect, colours.KEY.fill)
        p.touch(rect, f"place.{place.card}.{place.base}", partial(board.answer, place))
        inner, name = rect.inset(5, 3), w("eco.board.base", base=place.base)
        align: Align = "centre"
        if p.large and inner.h >= 70:  # the picture alone names the base
            top, stacking = inner.rows(None, 26, gap=0)
            picture, gain = top.middle(170, top.h).cols(min(TOKEN, top.w / 3), None, gap=2)
        elif inner.w >= 200 and inner.h >= 70:
            picture, words = inner.inset(12, 0).cols(TOKEN, None)
            base, gain, stacking = words.middle(words.w, 76).rows(20, None, 20, gap=0)
            p.text(base, name, 17, align=align)
        elif inner.w >= 220:
            picture, gain, words = inner.cols(inner.h, None, 110, gap=2)
            base, stacking = words.inset(0, 3).grid(2, 1, gap=0)
            align = "right"
            if p.large:
                gain, stacking = gain._replace(w=84), Rect(gain.x + 86, gain.y, gain.w + words.w - 86, gain.h)
            else:
                p.text(base, name, 15, align=align)
        else:  # the picture alone names the base
            top, stacking = rect.middle(rect.w - 4, 64).inset(0, 3).rows(None, 15, gap=0)
            picture, gain = top.middle(min(top.h + 84, top.w - 6), top.h).cols(
                min(top.h, top.w / 3), None, gap=2
            )
        picture = picture.middle(TOKEN, TOKEN)
        (points, amount), cramped = gains(choice, w)[0], rect.w < 105  # as with four bases
        p.text(
            gain,
            w.show(amount, "+") if cramped else points,
            28 if inner.h >= 70 else 22,
            theme.GOOD,
            "centre",
            True,
        )
        if min(picture.w, picture.h) >= LEGIBLE:
            board.picture(p, picture, f"base.{place.base}.{board.play.marks[place.seat]}.small")
        else:
            _plain_base(p, picture, place.base, theme.mix(theme.NIGHT, board.marks[place.seat].colour, 0.45))
        p.text(stacking, [Span(label(choice, w)[1], gives_way=cramped)], 14, colours.KEY.sub, align)

    def _act(self, p: Painter, rect: Rect, view: EcoView) -> None:
        board, w, seat = self._board, self._board.w, view.prompt.seats[0]
        choices = board.play.choices()
        bonds = {choice.action.card: choice for choice in choices if isinstance(choice.action, Bond)}
        prices = bond_prices(view, board.play.edition, seat)
        promotion = next((choice for choice in choices if isinstance(choice.action, Promote)), None)
        crowded = len(prices) > 4 and not p.portrait  # then the bonds need the whole row
        others, fund = board.ask(p, rect, seat, w("eco.ask.act"), board.detail(), 324 if crowded else 0)
        if not crowded:
            fund, others = fund.rows(None, TOUCH) if p.portrait else fund.cols(None, 190, gap=2 * GAP)
        for cell, (kind, price) in zip(bond_cells(p, fund, len(prices)), prices.items(), strict=True):
            if choice := bonds.get(kind):
                p.key(cell, f"bond.{kind}", "", partial(board.answer, choice.action), look=colours.KEY)
                lines = [Span(text, colours.of_gain(gain), True) for text, gain in gains(choice, w)]
            else:
                p.box(cell, theme.SUNKEN)
                lines = [Span(w("eco.ask.too_dear", price=price), theme.MUTED, scale=0.8)]
            draw_bond(board, p, cell, kind, lines or [Span(w("eco.choice.nothing"), scale=0.75)])
        promote, skip = others.cols(None, 130) if crowded else others.grid(2, 2 if p.portrait else 1)
        if promotion:
            self._choice(p, promote, "promote", promotion, colours.ECO_CARD)
        else:
            why = why_no_promotion(view, board.play.edition, w, seat)
            p.box(promote, theme.SUNKEN)  # a dimmed key would be too faint for its reason to be read
            title, reason = promote.inset(4).rows(None, 17, gap=0)
            p.text(title, w("eco.choice.promote"), 18, theme.FAINT, "centre", True)
            p.text(reason, why, 14, theme.MUTED, "centre")
        passing = next(choice for choice in choices if isinstance(choice.action, Pass))
        self._choice(p, skip, "pass", passing, colours.KEY)

    def _choice(self, p: Painter, rect: Rect, name: str, choice: Choice, look: Look) -> None:
        title, sub = label(choice, self._board.w)
        p.key(rect, name, title, partial(self._board.answer, choice.action), sub, look, LARGE)


def _plain_base(p: Painter, rect: Rect, base: int, colour: theme.Colour) -> None:
    p.box(rect.middle(rect.h, rect.w), colour, 4)
    p.text(rect, str(base), LARGE, align="centre", bold=True)


def _card(choice: Choice) -> int:
    assert isinstance(choice.action, Place)
    return choice.action.card
