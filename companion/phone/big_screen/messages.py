"""What only the big screen is sent. The page's `types.d.ts` is generated from these too."""

from typing import Any

from msgspec import Struct

from companion.core.beats import Cue
from companion.phone.messages import Sent, Told


class Total(Struct, frozen=True):
    seat: int
    place: int
    value: int
    text: str
    made_of: str


class Moment(Struct, frozen=True):
    """Its times are in seconds, and `start` counts from the move."""

    start: float
    seconds: float
    steps: int
    build_up: float  # until it comes to the point
    told: Told
    totals: list[Total]  # of a finale, the first place first
    extra: Any  # what the game's own view needs


class Sound(Struct, frozen=True):
    start: float
    cue: Cue
    steps: int


class Script(Struct, frozen=True):
    """How the last moves are shown."""

    number: int  # counts the scripts
    die: int | None  # what the app rolled. It tumbles first.
    tumble: float
    suspense: float  # until this, the prompt would give something away
    moments: list[Moment]
    sounds: list[Sound]


class Big(Struct, frozen=True):
    """What its state adds to a watcher's."""

    script: Script
    news: list[Told]  # the latest first
    has_view: bool  # the game draws itself
    scores: list[int] | None  # unless they are hidden
    finale: Moment | None  # once the game is over
    game: Any  # what the game's own view needs
    elapsed: float = 0  # since the script began


class Flag(Struct, frozen=True):
    """A point that stands out. A tap on it shows the table as it was."""

    point: int
    label: str
    text: str
    at: int  # for `/analysis/N`


class Plot(Struct, frozen=True):
    """A line for each seat, over evenly spaced points."""

    lines: list[list[float]]
    levels: list[tuple[float, str]]  # on the vertical axis, which they stretch to fit
    ticks: list[tuple[int, str]] = []  # points that are named on the horizontal axis
    flags: list[Flag] = []  # numbered on the plot, and named under it


class Row(Struct, frozen=True):
    name: str
    value: str
    detail: str = ""
    mark: int | None = None  # gives the name a player's colour and shape


class Panel(Struct, frozen=True):
    """It has room for a plot, or for about eight rows. More rows make its text smaller."""

    title: str
    plot: Plot | None = None
    rows: list[Row] = []
    notes: list[str] = []


class Panels(Sent, frozen=True):
    game: int | None  # the `table.id` that they follow
    panels: list[Panel]
