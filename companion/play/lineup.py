"""Who sits where. Seats count from the start player, so amending that gives every seat a new number."""

from typing import NamedTuple

from companion.autoplay.bots import Strength

PlayerId = tuple[int, int]  # the revision at which a player joined, and their seat then


class Lineup(NamedTuple):
    people: tuple[PlayerId, ...]
    names: tuple[str, ...]
    computers: dict[int, Strength]
    first_mark: int
    chosen_marks: tuple[int, ...] = ()

    def seats_in(self, other: "Lineup") -> tuple[int | None, ...]:
        """Where each of these players sits in the other line-up."""
        return tuple(other.people.index(each) if each in other.people else None for each in self.people)

    def updated(self, now: "Lineup") -> "Lineup":
        """Those who are in both keep the name and the computer that they have `now`."""
        sources = [(self, seat) if at is None else (now, at) for seat, at in enumerate(self.seats_in(now))]
        strengths = (lineup.computers.get(seat) for lineup, seat in sources)
        return self._replace(
            names=tuple(lineup.names[seat] for lineup, seat in sources),
            computers={seat: strength for seat, strength in enumerate(strengths) if strength},
        )
