"""Asks which tile or event card came up. Each key is that card's own picture."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from companion.core import Draw
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk.prompts import corner
from companion.games.kabu.rules.view import KabuView
from companion.kiosk.board.chance import deal_key
from companion.kiosk.board.frame import Board
from companion.kiosk.board.inferred import inferred_draws
from companion.kiosk.board.pads import Pager
from companion.kiosk.pages.amending.used_card import touch_used_card
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter
from companion.kiosk.render.rect import GAP, TOUCH, Rect, stack

KEY = 54


class CardPicker:
    def __init__(self, board: Board[KabuGame], draw: Draw) -> None:
        self._board, self._pager = board, Pager()
        self._inferred = inferred_draws(board)
        self._due = draw

    @property
    def _draw(self) -> Draw:
        return self._inferred[0] if self._inferred else self._due

    @property
    def _ids(self) -> Sequence[int]:
        edition = self._board.play.edition
        return edition.tile_ids if self._draw.deck == "tile" else edition.event_ids

    def _laid_out(self) -> None:
        self._inferred.pop(0)
        self._pager = Pager()

    def height(self, p: Painter) -> float:
        rows = min(ceil(len(self._ids) / _across(p)), 4 if p.portrait else 3)
        return stack(rows, KEY) + (TOUCH + GAP if p.portrait else 0)

    def draw(self, p: Painter, rect: Rect, view: KabuView) -> None:
        board, w, deck = self._board, self._board.w, self._draw.deck
        if self._inferred:
            question, detail = w("kabu.ask.last_tile"), board.detail()
        else:
            question, any_colour = w(f"kabu.ask.{deck}"), deck == "tile" or view.colour == "any"
            detail = board.detail() if any_colour else w(f"kabu.effect.draw_{view.colour}")
        room, keys = board.ask(p, rect, None, question, detail, spare=84 if p.portrait else 140)
        if self._inferred:
            p.key(room, "laid_out", w("kabu.key.laid_out"), self._laid_out, look=PRIMARY, size=17)
        else:
            deal_key(board, p, room)
        keys, rest = corner.split(p, keys)
        board.picture(
            p, corner.draw_caption(p, rest, w("kabu.ask.left", count=len(self._draw.left))), f"back.{deck}"
        )
        for cell, id in self._pager.cells(p, keys, self._ids, _across(p), tallest=KEY):
            if id in self._draw.left:
                board.picture(p, cell, f"{deck}.{id}.small")
                if self._inferred:
                    p.touch(cell, f"last.{id}", self._laid_out)
                else:
                    p.touch(cell, f"card.{id}", partial(board.answer, board.play.game.draw(deck, (id,))))
            else:
                p.box(cell.middle(KEY, KEY), theme.SUNKEN)
                p.text(cell, str(id), 20, theme.FAINT, "centre")
                touch_used_card(board, p, cell, self._draw, id)


def _across(p: Painter) -> int:
    return 8 if p.portrait else 11
