"""Which phone holds which seat, and the key that lets a phone in. A phone is known by its token."""

import secrets
from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from companion.play.lineup import PlayerId
from companion.storage.names import name_key

K = TypeVar("K")
V = TypeVar("V")

Reason = Literal["refused", "outasked", "replaced", "freed", "computer", "new_game", "removed"]


class Joiner(Struct, frozen=True, omit_defaults=True):
    name: str
    mark: int
    reading: str | None = None


class Seating(Struct, frozen=True):
    """All but the key, `phones` and `joined` is about the game on the table, and ends with it."""

    key: str
    phones: dict[int, str] = {}
    asking: dict[int, str] = {}  # the phone that waits for Allow
    last_seats: dict[str, int] = field(default={}, name="history")  # that each phone took or left
    reasons: dict[str, Reason] = {}  # why a phone was refused a seat, or lost one
    old_names: dict[int, str] = {}  # from before the seat's phone renamed it
    removed: dict[str, PlayerId] = {}  # phones whose players were taken out, until they pick another seat
    joined: dict[str, Joiner] = {}  # the phones that wait for the next game, the earliest first

    @staticmethod
    def new_key() -> str:
        return secrets.token_urlsafe(16)

    def seat_of(self, token: str) -> int | None:
        for seat, holder in self.phones.items():
            if holder == token:
                return seat
        return None

    def asked_by(self, token: str) -> int | None:
        return next((seat for seat, asker in self.asking.items() if asker == token), None)

    def last_seat(self, token: str) -> int | None:
        return self.last_seats.get(token, self.seat_of(token))

    def seated(self, seat: int, token: str) -> "Seating":
        return replace(
            self.withdrawn(token),
            phones={**self.phones, seat: token},
            last_seats={**self.last_seats, token: seat},
        )

    def vacated(self, seat: int) -> "Seating":
        return replace(
            self,
            phones=_less(self.phones, seat),
            last_seats={**self.last_seats, self.phones[seat]: seat},
            old_names=_less(self.old_names, seat),
        )

    def asked(self, seat: int, token: str) -> "Seating":
        seating = self.withdrawn(token)
        if rival := seating.asking.get(seat):
            seating = seating.told(rival, "outasked")
        return replace(seating, asking={**seating.asking, seat: token})

    def withdrawn(self, token: str) -> "Seating":
        asking = {seat: asker for seat, asker in self.asking.items() if asker != token}
        return replace(
            self, asking=asking, reasons=_less(self.reasons, token), removed=_less(self.removed, token)
        )

    def reseated(self, before: Sequence[PlayerId], after: Sequence[PlayerId]) -> "Seating":
        """Phones follow their players, out of the game and back into it."""
        seats = [after.index(person) if person in after else None for person in before]

        def moved(items: dict[int, str]) -> dict[int, str]:
            return {new: item for old, item in items.items() if (new := seats[old]) is not None}

        gone = [token for old, token in (*self.phones.items(), *self.asking.items()) if seats[old] is None]
        left = {token: before[old] for old, token in self.phones.items() if seats[old] is None}
        reasons: dict[str, Reason] = {**self.reasons, **dict.fromkeys(gone, "removed")}
        seating = Seating(
            self.key,
            moved(self.phones),
            moved(self.asking),
            {token: new for token, old in self.last_seats.items() if (new := seats[old]) is not None},
            reasons,
            moved(self.old_names),
            self.removed | left,
            self.joined,
        )
        for token, person in self.removed.items():
            if person in after:
                seating = seating.seated(after.index(person), token)
        return seating

    def told(self, token: str, reason: Reason) -> "Seating":
        return replace(self, reasons={**self.reasons, token: reason})

    def remembering(self, seat: int, name: str | None) -> "Seating":
        """The name to give back if the seat's phone leaves. The first one stands; None forgets it."""
        names = _less(self.old_names, seat) if name is None else {seat: name} | self.old_names
        return replace(self, old_names=names)


def same_players(old: Sequence[str], new: Sequence[str]) -> tuple[int | None, ...]:
    """Each new player's old seat, by name. A name that two players share tells nothing."""
    before, after = [name_key(name) for name in old], [name_key(name) for name in new]
    if before == after:
        return tuple(range(len(after)))
    return tuple(before.index(key) if before.count(key) == after.count(key) == 1 else None for key in after)


def _less(items: dict[K, V], key: K) -> dict[K, V]:
    return {other: value for other, value in items.items() if other != key}
