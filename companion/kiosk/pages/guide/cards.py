"""All the cards: a deck at a glance, with those that are out marked, and one card large."""

from functools import partial

from companion.kiosk.board.pads import Pager
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.table.telling import guide
from companion.table.telling.guide import CardText, DeckText

FEW = 8  # so many kinds of card can be shown whole
OUT = 39  # the least size of a card that is out, at which its number can still be read
SHADE = (*theme.SUNKEN[:3], 0.5)


class CardsPage(Screen):
    def __init__(self, host: Host, deck: int = 0) -> None:
        super().__init__(host)
        self._open(deck)

    def _open(self, deck: int) -> None:
        self._deck, self._card, self._pager = deck, 0, Pager()

    def draw(self, p: Painter, area: Rect) -> None:
        decks, w = guide.decks(self.play, self.w), self.w
        tabs, body = self.page(p, area, w("guide.cards_title"), spare=0 if p.portrait else 190 * len(decks))
        if p.portrait:
            tabs, body = body.rows(TOUCH, None, gap=6)
        for index, (cell, deck) in enumerate(zip(tabs.grid(len(decks)), decks, strict=True)):
            look = CHOSEN if index == self._deck else PLAIN
            p.key(
                cell, f"deck.{deck.id}", deck.title, partial(self._open, index), self._tally(deck), look, 17
            )
        cards = decks[self._deck].cards
        grid, large = body.rows(None, 330, gap=6) if p.portrait else body.cols(None, 290, gap=6)
        self._draw_grid(p, grid, cards)
        self._draw_large(p, large, cards[self._card])

    def _tally(self, deck: DeckText) -> str:
        count = sum(card.count for card in deck.cards)
        if deck.cards[0].left is None:
            return self.w("guide.deck_count", count=count)
        return self.w("guide.deck_left", left=sum(card.left or 0 for card in deck.cards), count=count)

    def _draw_grid(self, p: Painter, rect: Rect, cards: tuple[CardText, ...]) -> None:
        few = len(cards) <= FEW
        across, tallest = (min(3, (len(cards) + 1) // 2), 210) if few else (7, 84)
        for cell, (index, card) in self._pager.cells(p, rect, list(enumerate(cards)), across, tallest, 64):
            p.box(
                cell,
                theme.SUNKEN if card.left == 0 else theme.KEY,
                border=theme.GOLD if index == self._card else None,
            )
            picture, label = cell.inset(4).rows(None, 24 if few else 20 if p.large else 16, gap=0)
            # A card that is out shrinks, so that those to come stand out by more than colour.
            if card.left == 0:
                picture = picture.middle(max(OUT, 0.6 * picture.w), max(OUT, 0.6 * picture.h))
            covered = self.picture(p, picture, f"{card.picture}.small")
            if covered and card.left == 0:
                p.box(covered, SHADE, 3)
            if card.count > 1:
                p.text(label, self._left(card), 18, align="centre")
            elif card.left == 0:
                p.text(label, self.w("guide.out"), 14, theme.MUTED, "centre")
            p.touch(cell, f"show.{card.picture}", partial(setattr, self, "_card", index))

    def _draw_large(self, p: Painter, rect: Rect, card: CardText) -> None:
        p.box(rect, theme.PANEL, 10)
        inner = rect.inset(10, 8)
        # The picture gives way to a long name or a long effect.
        lines = len(p.lines(Span(card.effect), 16, inner.w))
        title = 52 if p.portrait or p.width(Span(card.name, bold=True), 16) > inner.w else 26
        if p.large or p.ruby:
            title, effects = 60, len(p.lines(Span(card.effect), 22, inner.w)) * (26 + p.ruby)
            picture, words = inner.rows(None, min(inner.h - 60, title + 28 + effects))
        elif p.portrait:
            picture, words = inner.cols(210 if lines <= 3 else 120, None, gap=10)
        else:
            picture, words = inner.rows(None, min(270, title + 28 + 19 * lines))
        name, effect, left = words.rows(title, None, 24, gap=0)
        self.picture(p, picture, card.picture)
        p.paragraph(name, card.name, 20, theme.GOLD, "centre", bold=True)
        p.paragraph(effect, card.effect, 18 if p.portrait else 16, align="centre", leading=1.15)
        p.text(left, self._left(card), 17, theme.MUTED if card.left == 0 else theme.TEXT, "centre")

    def _left(self, card: CardText) -> str:
        if card.left is None:
            return self.w("guide.deck_count", count=card.count)
        if card.count == 1:
            return self.w("guide.to_come" if card.left else "guide.gone")
        return self.w("guide.deck_left", left=card.left, count=card.count)
