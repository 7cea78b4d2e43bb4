"""What was done to a game from outside its rules: an undo, an amendment, a pass made for someone.

Notes follow from the journal's events. Unlike moves, none is ever taken back.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core import Message
from companion.core.beats import Aside
from companion.play.lineup import Lineup


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Note:
    earlier: "Note | None"
    revision: int
    at: int  # the `made` of the last move that stood then
    lineup: Lineup  # whose seats the aside names
    aside: Aside  # whole: `story` leaves out what a viewer may not see
    private: bool = False  # where holdings are hidden, it is only for the aside's own seats
    leaver: int | None = None  # the seat whose player, named in the line-up, gave it to another


def placed(note: Note | None) -> Iterator[tuple[int, Note]]:
    """The latest first, each with its place. A note whose moves were undone follows the last that stands."""
    at = note.at if note else 0
    while note:
        at = min(at, note.at)
        yield at, note
        note = note.earlier


def plain(key: str, *seats: int, **values: object) -> Aside:
    return Aside(title=Message(key, values), seats=seats)
