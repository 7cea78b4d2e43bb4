"""Practice: one person against computers, with the app dealing."""

from companion.autoplay.bots import Strength
from companion.core import Refusal, TableOptions
from companion.core.cast import cast_for
from companion.core.registry import GAMES, has_part
from companion.storage.record import new_setup
from companion.table.commands import Start
from companion.table.snapshot import Snapshot


def practice(snapshot: Snapshot, game: str, name: str, phone: str | None = None) -> Start:
    """The person starts, on the `phone` if there is one. Only a first game is guided."""
    if game not in GAMES:
        raise Refusal("coach.no_game", game=game[:80])
    seats = (name,) * GAMES[game].usual_seats[-1]
    computers: dict[int, Strength] = dict.fromkeys(range(1, len(seats)), "easy")
    computers[len(seats) - 1] = "hard"
    guided = has_part(game, "guide") and not any(stored.game == game for stored in snapshot.stored)
    options = TableOptions(cards="app", bids="secret", guided=guided, practice=True)
    return Start(new_setup(game, cast_for(seats, computers)), options, computers=computers, phone=phone)
