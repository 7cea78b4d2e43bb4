"""What every game is made of: actions in, a new state and ledger entries out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

FACES = range(1, 13)
Card = int | str
S = TypeVar("S", bound=Struct)
T = TypeVar("T")


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that people write in a file, where a misspelt key must not pass unseen."""


class Name(Data, frozen=True):
    """A name in one language or both."""

    ja: Annotated[str, Meta(max_length=60)] = ""
    en: Annotated[str, Meta(max_length=60)] = ""


class Message(Struct, frozen=True):
    """Something to say, in no language yet: a catalogue key and the values for its gaps."""

    key: str
    values: dict[str, Any] = {}


class Refusal(Exception):
    """An action or a file was turned down, and nothing has changed."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key, values)
        self.message = Message(key, values)

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come back from another process."""
        return (partial(Refusal, self.message.key, **self.message.values), ())


class Figure(NamedTuple):
    """Names one number on the table: a seat's money, a stock's price, a seat's shares in a stock."""

    name: str
    seat: int | None = None
    of: Card | None = None


class Entry(Message, frozen=True):
    """A line of the ledger. With a figure, the message is the reason that the figure changed."""

    figure: Figure | None = None
    before: int = 0
    after: int = 0
    owner: int | None = None  # the only seat to see it at a table that hides holdings
    opens: int | None = None  # the round or turn that begins with this entry

    @property
    def delta(self) -> int:
        return self.after - self.before


class Action(Struct, frozen=True, tag_field="type", omit_defaults=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def sealed(self) -> bool:
        """Whether the others must not see it until everyone has answered."""
        return False


class Decision(Action, frozen=True):
    """A player's own choice, unlike what a die or a card showed."""

    seat: int


class Correction(Action, frozen=True):
    """Brings the app into line with the physical table, at any moment."""


class Roll(Action, frozen=True, tag="roll"):
    face: int


class Choice(Struct, frozen=True):
    action: Action
    preview: tuple[Entry, ...]


class Draw(Struct, frozen=True):
    """`count` cards are due from those `left` of a deck's `cards`, after its nth shuffle."""

    deck: str
    shuffle: int
    cards: tuple[Card, ...]
    left: tuple[Card, ...]
    count: int


class Prompt(Struct, frozen=True):
    """What the game waits for. `stage` stays the same while several answers to it come in."""

    kind: str
    stage: tuple[int | str, ...]
    seats: tuple[int, ...] = ()
    draw: Draw | None = None
    sealed: tuple[int, ...] = ()  # the seats whose answers lie sealed until all are in

    @property
    def period(self) -> int:
        """The round or the turn, from 1."""
        return int(self.stage[0])


class Setup(Struct, frozen=True):
    """A game before its first action. Players are clockwise from the first start player."""

    game: str
    players: tuple[str, ...]
    options: Any
    edition: Any


class Draft(Generic[S]):
    """The state and the ledger while one action is worked out. A refusal throws it away."""

    def __init__(self, state: S) -> None:
        self.state = state
        self.entries: list[Entry] = []

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def note(self, key: str, /, owner: int | None = None, **values: Any) -> None:
        self.entries.append(Entry(key, values, owner=owner))

    def open_period(self, period: int, key: str, /, **values: Any) -> None:
        """A note that a round or a turn begins, which may be in the midst of an action's entries."""
        self.entries.append(Entry(key, values, opens=period))

    def book(
        self, figure: Figure, before: int, after: int, reason: str, /, owner: int | None = None, **values: Any
    ) -> None:
        if before != after:
            self.entries.append(Entry(reason, values, figure, before, after, owner))


class Outcome(NamedTuple):
    """An action's first entry says what the action was."""

    state: Any
    entries: tuple[Entry, ...]


class StandingPass(NamedTuple):
    """Lets a seat pass ahead of time."""

    holds: Callable[[Any, Any, int], bool]  # given the state when the seat asked, and the state now
    action: Callable[[Any, int], Action | None]  # the seat's pass, if one is due


@dataclass(frozen=True)
class Game(Generic[S]):
    """One game's rules. Every function is pure."""

    name: str
    seats: range
    usual_seats: range  # other counts are variants
    options: type[Data]
    edition: type[Data]
    actions: Any  # the union of its action types
    check_edition: Callable[[Any], None]
    begin: Callable[[Setup], Draft[S]]
    act: Callable[[S, Any], Draft[S]]  # what the action itself does
    advance: Callable[[Any], None]  # all that follows from it with no decision
    prompt: Callable[[S], Prompt]
    choices: Callable[[S], Iterator[Action]]  # when no draw is due; of a range, at least its ends
    drawn: Callable[[str, tuple[Any, ...]], Action]  # the action that says which cards came up
    figures: Callable[[S], dict[Figure, int]]
    view: Callable[[S, bool], Any]  # what everyone may see, given whether the table hides holdings
    own: Callable[[S, int, bool], Any]  # what one seat may see besides, and whether its sealed answer too
    standing: Callable[[S], list[int]]  # each seat's score or worth
    summary: Callable[[S], dict[str, Any]]  # the line of `companion replay --json`
    standing_pass: StandingPass | None = None

    def start(self, setup: Setup) -> Outcome:
        draft = self.begin(setup)
        return Outcome(draft.state, tuple(draft.entries))

    def apply(self, state: S, action: Action) -> Outcome:
        draft = self.act(state, action)
        self.advance(draft)
        return Outcome(draft.state, tuple(draft.entries))

    def preview(self, state: S, action: Action) -> tuple[Entry, ...]:
        """What the action would bring. It stops short of what follows, which may rest on secrets."""
        return tuple(self.act(state, action).entries)


def check_seat(seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise Refusal("refuse.seat", number=seat, last=seats - 1)


def check_face(face: int) -> None:
    if face not in FACES:
        raise Refusal("refuse.face", face=face)


def check_range(value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal("refuse.range", value=value, least=least, most=most)


def check_due(action: Action, prompt: Prompt, answers: str) -> None:
    """Refuse an action unless the prompt is of the kind that it `answers`."""
    if prompt.kind == "over":
        raise Refusal("refuse.over")
    if prompt.kind != answers:
        raise Refusal(
            "refuse.not_due", action=Message(f"action.{action.kind}"), due=Message(f"due.{prompt.kind}")
        )


def clockwise(first: int, seats: int) -> tuple[int, ...]:
    return (*range(first, seats), *range(first))


def places_of(results: list[Any]) -> tuple[int, ...]:
    """Each result's place, from 1 for the greatest. Equal results share a place."""
    best_first = sorted(results, reverse=True)
    return tuple([best_first.index(result) + 1 for result in results])


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(cards: tuple[T, ...], *taken: T) -> tuple[T, ...]:
    """The cards less one copy of each taken card."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
