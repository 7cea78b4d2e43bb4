"""The turn timer. It is only ever looked at, so it needs no thread and can move for nobody."""

from msgspec import Struct
from msgspec.structs import replace

from companion.play.play import Play
from companion.play.thinking import thinkers
from companion.table.clock import tick

SECONDS = {"off": 0, "30s": 30, "1min": 60, "2min": 120}  # by the table option


class Timer(Struct, frozen=True):
    """For one turn. It follows only public facts, so a hidden trade neither restarts nor resumes it."""

    seconds: int  # that the turn should take
    prompt: str
    seats: tuple[int, ...]  # that were asked when it started
    held: int  # the seconds that were left when it last started or stopped
    since: int  # the `tick` of that
    paused: bool = False

    @property
    def left(self) -> int:
        return self.held if self.paused else max(0, self.held - (tick() - self.since))

    def switched(self) -> "Timer":
        """Paused if it runs, and running if it is paused."""
        return replace(self, held=self.left, since=tick(), paused=not self.paused)


def following(timer: Timer | None, play: Play) -> Timer | None:
    """It runs on while the answers to one question come in, and starts again for anyone new."""
    if not (seconds := SECONDS[play.table_options.timer]):
        return None
    seats = tuple(seat for seat in thinkers(play.head.prompt) if seat not in play.computers)
    if not seats:
        return None
    if timer and (timer.seconds, timer.prompt) == (seconds, play.prompt_id) and {*seats} <= {*timer.seats}:
        return timer
    return Timer(seconds, play.prompt_id, seats, seconds, tick())
