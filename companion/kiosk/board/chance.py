"""The keys with which the app rolls or deals.

At a table with its own cards or a dice reader, they put the app out of step with it, so there they are quiet.
"""

from companion.kiosk.board.frame import Board
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Look, Painter
from companion.kiosk.render.rect import Rect

QUIET = Look(theme.PANEL, theme.MUTED, border=theme.KEY)


def roll_key(board: Board, p: Painter, rect: Rect) -> None:
    usual = board.play.table_options.cards == "app" and not board.host.services.reader_states
    _key(board, p, rect, "auto", board.w("key.auto_roll"), usual)


def deal_key(board: Board, p: Painter, rect: Rect) -> None:
    _key(board, p, rect, "deal", board.w("key.deal"), board.play.table_options.cards == "app")


def _key(board: Board, p: Painter, rect: Rect, name: str, label: str, usual: bool) -> None:
    p.key(rect, name, label, board.chance, look=PRIMARY if usual else QUIET, size=20 if usual else 16)
