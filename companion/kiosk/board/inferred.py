"""The draws that the app has just entered itself, because no other cards were left in the deck."""

from companion.core import Draw
from companion.play.play import Play
from companion.table.telling import story


def inferred_draws(play: Play) -> list[Draw]:
    """Players tap these from habit. A board shows their keys first, or the taps would answer the next prompt.

    After an undo, the cards are on the table already.
    """
    moves = (move for move in play.recent_moves if move.played.automatic and story.lay_out(play, move))
    return (
        []
        if play.redo
        else [move.parent.prompt.draw for move in moves if move.parent and move.parent.prompt.draw]
    )
