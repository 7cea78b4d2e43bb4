"""When a game began, and how long it has been played."""

from datetime import datetime

from msgspec import Struct


class Timing(Struct, frozen=True):
    date: datetime | None = None  # of the first move, if any clock could be trusted
    seconds: int = 0  # played, including moves that were taken back
    begun: bool = False

    def after_move(self, seconds: int, date: datetime | None) -> "Timing":
        """A game may be set up days before it is played, so the first move dates it anew."""
        return Timing(self.date or date if self.begun else date, self.seconds + seconds, begun=True)
