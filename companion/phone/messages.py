"""What a phone is sent. The page's `types.d.ts` is generated from these."""

from typing import Any, Generic

from msgspec import Struct, to_builtins

from companion.autoplay.bots import Strength
from companion.core import Card, TableOptions
from companion.core.beats import Cue
from companion.core.game import OwnT, ViewT
from companion.table.stored.summary import Kind, Review
from companion.table.telling.guide import DeckText, Rules


def merged(shared: Struct, extra: Struct | None) -> dict[str, Any]:
    """One JSON object, with the keys that a game adds after the shared ones."""
    return {**to_builtins(shared), **(to_builtins(extra) if extra else {})}


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    mark: int  # the player's colour and shape, which stay theirs in a rematch
    phone: bool
    computer: bool
    face: str | None = None  # a computer's picture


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


class Timer(Struct, frozen=True):
    id: int  # changes when it starts or resumes
    seconds: int  # that a turn should take
    paused: bool
    left: int  # when it last started or stopped; `timer` asks what is left now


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
    edition: str  # its name
    may_end: bool  # it can be scored before it is over
    has_bots: bool
    explains: bool = False  # its computers give reasons
    hints: bool = False
    table_hears: bool = False  # who asks for a hint
    ended_early: bool = False
    entering: int | None = None  # the seat whose phone may enter the die or the cards that are due
    timer: Timer | None = None
    thought: list[str] = []  # for how long, by seat, once the game is over; "" if that is unknown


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


class Request(Struct, frozen=True, omit_defaults=True):
    """Something to allow or refuse."""

    id: str
    text: str
    details: list[str] = []  # what Allow would bring


class Proposed(Struct, frozen=True):
    """This phone's own request, which it withdraws by refusing it."""

    id: str
    text: str
    details: list[str]
    waiting: tuple[int, ...]  # the seats that have yet to answer


class TakeBack(Struct, frozen=True):
    order: str  # the type of the order that does it
    what: str
    asks: tuple[int, ...]  # the seats that would have to allow it


class Joiner(Struct, frozen=True):
    name: str
    mark: int
    seat: int | None  # that its phone holds in the game on the table
    own: bool


class Person(Struct, frozen=True):
    id: str
    name: str
    mark: int


class Lobby(Struct, frozen=True, omit_defaults=True):
    """The next game."""

    inviting: bool  # the kiosk shows set-up, or there is no game
    joined: list[Joiner]
    may_start: bool
    kiosk: bool
    known: Person | None = None  # who last played on this phone
    reading: str = ""  # of its player's name
    practice: list["Choice"] = []  # the games that this phone may practise


class Choice(Struct, frozen=True):
    value: str
    label: str
    detail: str


class Question(Struct, frozen=True):
    field: str  # of the table options
    label: str
    answers: list[Choice]


class HouseRule(Struct, frozen=True):
    name: str
    label: str
    details: dict[str, str]  # by edition
    on: bool
    matters: list[tuple[int, bool]]  # each count of seats, with whether the app must track the cards


class GameOffer(Struct, frozen=True):
    name: str
    title: str
    seats: tuple[int, int]  # the least and the most
    computers: bool
    editions: list[Choice]  # one with no value cannot be played, and its label says why
    edition: str
    rules: list[HouseRule]
    questions: list[Question]
    switches: list[Choice]  # each value is a field of the table options
    options: TableOptions


class Player(Struct, frozen=True):
    name: str
    mark: int
    computer: Strength | None
    phone: bool
    unnamed: bool  # as "Player 2" is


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
    requests: list[Request]
    lobby: Lobby
    notice: str | None
    own: OwnT | None
    feed: list[Told]  # the oldest first
    feed_cut: bool  # some of its lines are left out
    lessons: list[Told] | None  # those due now, for a seat in a guided game
    entry: Asked | None = None
    entered: str | None = None  # what this seat entered last, while it can be taken back
    take_backs: list[TakeBack] = []
    proposed: Proposed | None = None
    dice: Question | None = None  # beside an entry of a roll, if the game has a die of its own
    die: str | None = None


class NoGame(Sent, frozen=True, tag="state"):
    version: int
    lobby: Lobby
    table: None = None


class Setup(Sent, frozen=True):
    games: list[GameOffer]
    last: str  # the game on the table
    players: list[Player]  # its players, by seat
    people: list[Person]  # to pick from, those of the latest games first


class Ledger(Sent, frozen=True):
    lines: list[LedgerLine]
    more: bool = False  # there is an earlier page


class Story(Sent, frozen=True):
    lines: list[Told]  # the latest first
    more: bool = False


class Guide(Sent, frozen=True):
    rules: Rules | None
    decks: tuple[DeckText, ...]


class Lessons(Sent, frozen=True):
    unread: list[str]  # the ids of all that matter to this seat now
    lesson: Told | None = None  # the first of them
    subject: str | None = None  # the part of the page that it describes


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
    kind: Kind


class PastGames(Sent, frozen=True, tag="past"):
    games: list[PastGame]
    more: bool
    longest_note: int


class Line(Struct, frozen=True):
    label: str
    value: str
    detail: str
    mark: int | None = None
    person: str | None = None  # whose record it leads to


class PersonalRecord(Struct, frozen=True):
    person: Person
    won: str
    games: list[Line]
    rivals: list[Line]
    spellings: list[Person]


class People(Sent, frozen=True):
    crown: str  # what tonight's champions are called
    champions: list[str]
    standings: list[Line]
    games: list[Line]
    note: str
    everyone: list[Line]
    record: PersonalRecord | None  # that was asked for
    may_edit: bool


class TimeLeft(Sent, frozen=True, tag="timer"):
    left: int


class Receipt(Struct, frozen=True):
    """What became of an edition that was sent."""

    id: str
    title: str
    status: str
    answer: str
    summary: str
    changes: list[str]


class Overview(Sent, frozen=True, tag="editions"):
    shipped: list[tuple[str, str]]  # each one's file and game
    sent: list[Receipt]  # the latest first
    megabytes: int
    stored: list[str]  # the files that this phone may remove
    removed: list[str]  # and those that it may restore


class Reason(Struct, frozen=True):
    seat: int
    when: str  # the round or turn of a move that was made
    move: str
    why: list[str]


class Hint(Sent, frozen=True):
    reason: Reason | None = None
    action: Any = None  # for an `act` order
    note: str = ""  # why there is none


class Why(Sent, frozen=True):
    moves: list[Reason] = []  # the latest first
    more: bool = False
    note: str = ""  # why there are none


class Reply(Sent, frozen=True):
    id: str
    error: str | None


class Pong(Sent, frozen=True):
    pass
