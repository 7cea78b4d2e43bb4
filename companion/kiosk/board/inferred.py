"""The draws that the app has just entered itself, because no other cards were left in the deck."""

from companion.core import Draw
from companion.kiosk.screen import Screen
from companion.table.telling import story


def inferred_draws(board: Screen) -> list[Draw]:
    """Players tap these from habit, so a board shows their keys first, and those taps answer nothing."""
    play = board.play
    if play.redo or board.host is not board.host.live:  # an earlier position, whose cards are laid out
        return []
    moves = (move for move in play.recent_moves if move.played.automatic and story.lay_out(play, move))
    return [draw for move in moves if move.parent and (draw := move.parent.prompt.draw)]
