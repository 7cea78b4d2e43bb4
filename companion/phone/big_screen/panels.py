"""What the big screen shows in turn beside a finished game's result. To add a panel, add it to `PANELS`."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.json import encode

from companion.phone.messages import Sent
from companion.table.snapshot import Snapshot
from companion.text import Language, Words


class Plot(Struct, frozen=True):
    """A line for each seat, over evenly spaced points."""

    lines: list[list[float]]
    levels: list[tuple[float, str]]  # on the vertical axis, which they stretch to fit
    ticks: list[tuple[int, str]] = []  # points that are named on the horizontal axis
    flags: list[tuple[int, str]] = []  # points that stand out, each with a character or two


class Row(Struct, frozen=True):
    name: str
    value: str
    detail: str = ""
    seat: int | None = None  # gives the name that seat's colour and shape


class Panel(Struct, frozen=True):
    """It has room for a plot and three notes, or for about eight rows. More makes its text smaller."""

    title: str
    plot: Plot | None = None
    rows: list[Row] = []
    notes: list[str] = []


class Panels(Sent, frozen=True):
    game: int | None  # the `table.id` that they follow
    panels: list[Panel]


# Each is given the data folder, and gives None while it has nothing to show. It is called off the server's
# loop, every few seconds while a finished game is on the table.
PANELS: tuple[Callable[[Snapshot, Path, Words], Panel | None], ...] = ()


def panels_for(snapshot: Snapshot, folder: Path, lang: Language) -> bytes:
    play = snapshot.play
    if not (play and play.over):
        return encode(Panels(None, []))
    words = Words(lang, play.setup.players)
    return encode(Panels(play.id, [panel for make in PANELS if (panel := make(snapshot, folder, words))]))
