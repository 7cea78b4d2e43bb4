"""A proposal that waits for Allow. It is not stored, so a restart drops it."""

from msgspec import Struct

from companion.play.lineup import PlayerId
from companion.play.moves import Move
from companion.table.commands import Wish


class Proposal(Struct, frozen=True):
    id: str
    game: int
    phone: str  # that made it
    wish: Wish
    people: tuple[PlayerId, ...] = ()  # whose seats it names
    move: Move | None = None  # that is to be taken back
    allowed: frozenset[str] = frozenset()  # the phones that have said yes
    waiting: tuple[int, ...] = ()  # the seats that have yet to; the kiosk can answer for them all
