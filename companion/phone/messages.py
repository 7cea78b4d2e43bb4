"""What a phone is sent. The page's `types.d.ts` is generated from these."""

from typing import Any, Generic

from msgspec import Struct, to_builtins

from companion.core import Card
from companion.core.beats import Cue
from companion.core.game import OwnT, ViewT
from companion.table.stored.summary import Review
from companion.table.telling.guide import DeckText, Rules


def merged(shared: Struct, extra: Struct | None) -> dict[str, Any]:
    """One JSON object, with the keys that a game adds after the shared ones."""
    return {**to_builtins(shared), **(to_builtins(extra) if extra else {})}


class Seat(Struct, frozen=True):
    name: str
    mark: int  # the player's colour and shape, which stay theirs in a rematch
    phone: bool
    computer: bool


class News(Struct, frozen=True):
    number: int
    text: str


class Effect(Struct, frozen=True):
    seat: int
    text: str
    gain: int  # more than 0 if it is good for that player, less if it is bad


class Told(Struct, frozen=True, omit_defaults=True):
    """A beat, in one language."""

    title: str
    details: list[str] = []
    effects: list[Effect] = []
    seat: int | None = None  # who did it
    pictures: list[str] = []
    die: int | None = None  # what a roll shows
    cue: Cue | None = None
    moment: bool = False  # it is big enough to take the kiosk's board
    routine: bool = False
    opens: int | None = None  # the round or turn that begins with it
    aside: bool = False  # it was done from outside the rules, like an undo


class Table(Struct, Generic[ViewT], frozen=True, omit_defaults=True):
    """What every phone may see."""

    game: str
    id: int
    prompt: str  # its id, which an answer names
    due: str  # its kind
    awaited: tuple[int, ...]
    kiosk: bool
    news: list[News]
    seats: list[Seat]
    view: ViewT
    winners: tuple[int, ...]
    standings: list[list[int]] | None  # once the game is over
    art: str  # the folder of its pictures
    lang: str  # of its wording
    ended_early: bool = False
    entering: int | None = None  # the seat whose phone may enter the die or the cards that are due


class Face(Struct, frozen=True, omit_defaults=True):
    """A face of the die, or a card."""

    value: Card
    name: str
    left: int | None = None  # a card's copies that are still in the deck
    picture: str | None = None


class Asked(Struct, frozen=True):
    """A phone is to say which `count` of the `faces` came up."""

    question: str
    count: int
    faces: list[Face]


class SeatRequest(Struct, frozen=True):
    id: str
    text: str


class LedgerLine(Struct, frozen=True):
    text: str
    reason: str
    delta: int
    heading: str


class Sent(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class State(Sent, Generic[OwnT], frozen=True, omit_defaults=True):
    version: int
    table: Any  # a `Table`, merged with the game's keys
    seat: int | None
    asking: int | None
    reason: str | None
    requests: list[SeatRequest]
    notice: str | None
    own: OwnT | None
    feed: list[Told]  # the oldest first
    feed_cut: bool  # some of its lines are left out
    lessons: list[Told] | None  # those due now, for a seat in a guided game
    entry: Asked | None = None
    entered: str | None = None  # what this seat entered last, while it can be taken back


class NoGame(Sent, frozen=True, tag="state"):
    version: int
    table: None = None


class Ledger(Sent, frozen=True):
    lines: list[LedgerLine]
    more: bool = False  # there is an earlier page


class Story(Sent, frozen=True):
    lines: list[Told]  # the latest first
    more: bool = False


class Guide(Sent, frozen=True):
    rules: Rules | None
    decks: tuple[DeckText, ...]


class Charts(Sent, frozen=True):
    """All its other keys are the game's."""


class NoCharts(Struct, frozen=True):
    """Version 1 promises `prices`, even for a game with no charts."""

    prices: tuple[()] = ()


class PastGame(Struct, frozen=True):
    id: int
    title: str
    facts: str
    scores: list[tuple[str, str]]  # each name and score, the first place first
    record: str  # its file's name
    bg_stats: str
    review: Review | None  # this phone's own, perhaps still empty; None if it may not leave one
    reviews: list[tuple[str, Review]]  # everyone's, each with its name


class PastGames(Sent, frozen=True, tag="past"):
    games: list[PastGame]
    more: bool
    longest_note: int


class Receipt(Struct, frozen=True):
    """What became of an edition that was sent."""

    title: str
    status: str
    answer: str
    summary: str
    changes: list[str]


class Overview(Sent, frozen=True, tag="editions"):
    shipped: list[tuple[str, str]]  # each one's file and game
    sent: list[Receipt]  # the latest first
    megabytes: int


class Reply(Sent, frozen=True):
    id: str
    error: str | None


class Pong(Sent, frozen=True):
    pass
