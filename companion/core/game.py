"""What a game declares of itself. Shared code asks this, and never the game's name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, get_args

from msgspec import Struct
from typing_extensions import TypeVar

from companion.core.actions import Action, End, Prompt
from companion.core.dice import D12, Die
from companion.core.ledger import Draft, Entry, Figure
from companion.core.messages import Data, Message
from companion.core.sequences import clockwise

# Shared code leaves these out, and so works for any game. A game's own parts name them.
StateT = TypeVar("StateT", bound=Struct, default=Any)
ActionT = TypeVar("ActionT", bound=Action, default=Any)
ViewT = TypeVar("ViewT", default=Any)
OwnT = TypeVar("OwnT", default=Any)
EditionT = TypeVar("EditionT", bound=Data, default=Any)
OptionsT = TypeVar("OptionsT", bound=Data, default=Any)


class Setup(Struct, Generic[EditionT, OptionsT], frozen=True):
    """A game before its first action. Players are clockwise from the first start player."""

    game: str
    players: tuple[str, ...]
    options: OptionsT  # the house rules
    edition: EditionT


MARKS = 5  # the shapes and colours that players can have
Side = Literal[0, 90, 180, 270]  # of a screen that lies flat: the rotation that faces it


class TableOptions(Struct, frozen=True):
    """How this table plays. It changes no rule, so it can change in play and is in no record."""

    cards: Literal["real", "app"] = "real"
    bids: Literal["open", "secret"] = "open"  # how sealed answers are entered at the kiosk
    die: str = D12.name
    hidden: bool = False  # each player's holdings, until the end
    first_mark: int = 0  # the start player's shape and colour, so that each keeps theirs in a rematch
    guided: bool = False  # each rule is explained when it first matters
    phone_entry: bool = False  # the player whose turn it is may enter the real die and cards on their phone
    chosen_marks: tuple[int, ...] = ()  # by seat, if the players picked their own
    practice: bool = False  # one person against computers, which counts in nobody's record
    hints: bool = False  # a player may ask for a good move, and everyone sees who did
    timer: Literal["off", "30s", "1min", "2min"] = "off"  # how long a turn should take
    sides: tuple[Side | None, ...] = ()  # where the players sit, by mark

    def side(self, mark: int) -> Side | None:
        return self.sides[mark] if mark < len(self.sides) else None

    def marks(self, seats: int) -> tuple[int, ...]:
        return self.chosen_marks or clockwise(self.first_mark % seats, seats)


class Outcome(NamedTuple, Generic[StateT]):
    """An action's first entry says what the action was."""

    state: StateT
    entries: tuple[Entry, ...]


class Choice(Struct, Generic[ActionT], frozen=True):
    action: ActionT
    preview: tuple[Entry, ...]


class AutoPassRule(NamedTuple, Generic[StateT, ActionT]):
    """Lets a seat pass ahead of time."""

    holds: Callable[[StateT, StateT, int], bool]  # given the state when the seat asked, and the state now
    action: Callable[[StateT, int], ActionT | None]  # the seat's pass, if one is due
    why: Callable[[StateT, StateT, int], Message] = lambda *_: Message("pass.why.news")  # it no longer holds


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[StateT, ActionT, ViewT, OwnT, EditionT, OptionsT]):
    """Every function here is pure."""

    name: str  # its folder's
    seats: range  # at most five
    usual_seats: range  # other counts are variants; the last is the default
    options: type[OptionsT]
    edition: type[EditionT]
    actions: Any  # the union of its action types
    check_edition: Callable[[EditionT], None] = lambda edition: None  # what its type cannot say

    begin: Callable[[Setup[EditionT, OptionsT]], Draft[StateT]]
    act: Callable[[StateT, ActionT], Draft[StateT]]  # what the action itself does
    advance: Callable[[StateT], Draft[StateT]]  # all that follows from it with no decision
    prompt: Callable[[StateT], Prompt]
    choices: Callable[[StateT], Iterator[ActionT]]  # when no draw is due; of a range, at least its ends
    figures: Callable[[StateT], dict[Figure, int]]
    view: Callable[[StateT, bool], ViewT]  # what everyone may see, given whether the table hides holdings
    own: Callable[[StateT, int, bool], OwnT]  # what one seat may see besides, and if its sealed answer too
    standing: Callable[[StateT], list[int]]  # each seat's score or worth
    winners: Callable[[StateT], tuple[int, ...]]  # none until it is over
    summary: Callable[[StateT], dict[str, Any]]  # the line of `companion replay --json`

    # What only some games have
    drawn: Callable[[str, tuple[Any, ...]], ActionT] | None = None  # the action for the cards that came up
    turn: Callable[[StateT], int] = lambda state: 0  # the seat that turns up the cards
    tracking_cards: Callable[[OptionsT], OptionsT] = lambda options: options  # as computer players need it
    # Whether to offer a house rule, given the seats and whether the app must track the cards.
    rule_matters: Callable[[str, int, bool], bool] = lambda rule, seats, tracking: True
    places: Callable[[StateT], tuple[int, ...]] | None = None  # if it breaks ties between equal scores
    auto_pass: AutoPassRule[StateT, ActionT] | None = None
    dice: tuple[Die, ...] = ()  # besides the ordinary d12
    seals_answers: bool = False
    can_hide: bool = False  # its ledger marks what only one seat may see
    table_options: TableOptions = field(default_factory=TableOptions)  # the first time that it is played
    record_needs_edition: bool = False  # the shipped edition is ours, and no rulebook's
    good_to_watch: bool = False  # `--demo` prefers it
    in_full: Callable[[EditionT], EditionT] = lambda edition: edition  # with all that it implies written out
    renamed: tuple[tuple[str, str], ...] = ()  # names that the shipped edition once had, and has now

    @property
    def can_end_early(self) -> bool:
        return End in get_args(self.actions)

    def start(self, setup: Setup[EditionT, OptionsT]) -> Outcome[StateT]:
        draft = self.begin(setup)
        return Outcome(draft.state, tuple(draft.entries))

    def apply(self, state: StateT, action: ActionT) -> Outcome[StateT]:
        draft = self.follow(state, action)
        return Outcome(draft.state, tuple(draft.entries))

    def follow(self, state: StateT, action: ActionT) -> Draft[StateT]:
        """The action, and all that follows from it."""
        draft = self.act(state, action)
        followed = self.advance(draft.state)
        draft.state = followed.state
        draft.entries += followed.entries
        return draft

    def preview(self, state: StateT, action: ActionT) -> tuple[Entry, ...]:
        """What the action would bring. It stops short of what follows, which may rest on secrets."""
        return tuple(self.act(state, action).entries)

    def draw(self, deck: str, cards: tuple[Any, ...]) -> ActionT:
        assert self.drawn, "a game that asks for cards must say how they are entered"
        return self.drawn(deck, cards)

    def die(self, name: str) -> Die:
        return next((die for die in self.dice if die.name == name), D12)


GameT = TypeVar("GameT", bound=Game, default=Game, covariant=True)
