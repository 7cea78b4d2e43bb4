"""Puts on the timeline what has happened between two snapshots of a game, and the lessons now due."""

from itertools import islice, takewhile

from companion.core import Roll
from companion.kiosk.board.timeline import Timeline, Tumble
from companion.play.moves import Move
from companion.play.play import Play
from companion.table.telling import guide, story

MOST_MOVES = 20  # that are told at once


def narrate(timeline: Timeline, old: Play | None, play: Play) -> list[Move]:
    """Returns the moves that it tells, the oldest first.

    The next move ends a moment. A move that the table may not see must not show, even by that.
    """
    told = []
    if not old or play.head is not old.head:
        new = takewhile(lambda move: not old or move is not old.head, play.head.back())
        moves = list(islice(new, MOST_MOVES))
        follows = old and _went_on(old, play) and moves[-1].parent is old.head
        if play.begun and not follows:
            timeline.stop()
        elif beats := [beat for move in reversed(moves) for beat in story.beats(play, move)]:
            timeline.tell(beats, _tumble(play, moves))
            told = moves[::-1]
    teach(timeline, old, play)
    return told


def _tumble(play: Play, moves: list[Move]) -> Tumble | None:
    """If the last player's move is among these, and was to have the app roll."""
    move = play.recent_moves[0]
    if move.played.by_app and move.parent and move in moves and isinstance(roll := move.actions[0], Roll):
        return Tumble(move.parent, roll.face)
    return None


def teach(timeline: Timeline, old: Play | None, play: Play) -> None:
    """Lessons that are still due after a hidden trade stay as they are, put away or not."""
    lessons = guide.lessons(play)
    if not old or play.prompt_id != old.prompt_id or lessons != guide.lessons(old):
        catches_up = old and _went_on(old, play) and guide.is_guided(play)
        timeline.teach(lessons, guide.due(play) if catches_up else None)


def _went_on(old: Play, play: Play) -> bool:
    """It is the same game, with no undo, redo or amendment since."""
    return play.id == old.id and (play.rewound is None or play.rewound is old.rewound)
