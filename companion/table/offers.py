"""The editions that set-up offers for a new game."""

from pathlib import Path

from companion.games.base import Message, Refusal
from companion.records.editions import Found, in_folder
from companion.table import archive
from companion.table.stored import Stored


def editions_on_offer(folder: Path, game: str, last: Stored | None) -> list[Found]:
    """Those in the folder, with the last game's marked. It is added if no file holds it any more."""
    found = in_folder(folder, game)
    if not last:
        return found
    try:
        played = archive.read_setup(folder, last.id).edition
    except Refusal as refusal:
        lost = Message("edition.last.lost", {"fault": refusal.message})
        return [*found, Found(None, None, lost, last=True)]
    # By contents, because a name says nothing: a copy of the shipped edition keeps its name.
    same = next((each for each in found if each.edition == played), None)
    if not same:
        return [*found, Found(None, played, None, last=True, stored_only=True)]
    return [each._replace(last=each is same) for each in found]
