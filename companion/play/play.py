"""One game as it stands: its set-up with the journal's events folded in by `fold.after`."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, Generic, Self, cast

from msgspec import Struct
from msgspec.structs import replace

from companion.autoplay.bots import Strength
from companion.core import (
    Action,
    Choice,
    Decision,
    Die,
    Entry,
    Game,
    GameT,
    Message,
    Setup,
    TableOptions,
)
from companion.core.game import ActionT, EditionT, OwnT, ViewT
from companion.core.registry import GAMES
from companion.play.events import APP, COMPUTER, Deal
from companion.play.lineup import Lineup, PlayerId
from companion.play.moves import Move, Redo
from companion.play.notes import Note, placed
from companion.play.shown import Shown
from companion.play.timing import Timing
from companion.storage.record import Record


class Play(Struct, Generic[GameT], frozen=True):
    """A game's own parts take `Play[ItsGame]`, and so get its views and edition with their types."""

    id: int
    game: GameT
    setup: Setup
    head: Move
    people: tuple[PlayerId, ...]
    table_options: TableOptions = TableOptions()
    redo: Redo | None = None
    revision: int = 0  # counts events
    prompts: int = 0  # counts prompts, and so tells nothing of sealed bids or hidden trades
    shown: Shown = Shown()
    notes: Note | None = None  # the latest
    rewound: Note | None = None  # the undo, redo or amendment that led to this prompt
    computers: dict[int, Strength] = {}
    earlier: tuple[tuple[PlayerId, str], ...] = ()  # the names of those who gave up their seats to others
    stood_down: dict[PlayerId, str] = {}  # the person whom each computer took over from
    hinted: dict[int, int] = {}  # the count of `prompts` at each seat's last hint
    auto_passing: dict[int, Any] = {}  # each seat with an auto-pass, and the state when it asked
    pass_ended: dict[int, Message] = {}  # when and why, until the seat's next decision
    dealt: tuple[Deal, ...] = ()  # for an amendment that is under way
    timing: Timing | None = None  # None if it came from a record, or was stored before games were timed
    bad_event: int | None = None  # the stored event that it stops short of, until that is cut

    @staticmethod
    def begin(id: int, setup: Setup) -> "Play":
        game, people = GAMES[setup.game], tuple((0, seat) for seat in range(len(setup.players)))
        return Play(id, game, setup, Move.start(game, setup), people)

    @property
    def lineup(self) -> Lineup:
        table = self.table_options
        return Lineup(self.people, self.setup.players, self.computers, table.first_mark, table.chosen_marks)

    def seated(self, lineup: Lineup) -> Self:
        return replace(
            self,
            people=lineup.people,
            setup=replace(self.setup, players=lineup.names),
            computers=lineup.computers,
            table_options=replace(
                self.table_options, first_mark=lineup.first_mark, chosen_marks=lineup.chosen_marks
            ),
        )

    @property
    def edition(self: "Play[Game[Any, Any, Any, Any, EditionT]]") -> EditionT:
        return cast(EditionT, self.setup.edition)

    @property
    def die(self) -> Die:
        return self.game.die(self.table_options.die)

    @property
    def prompt_id(self) -> str:
        return f"{self.id}.{self.prompts}"

    @property
    def over(self) -> bool:
        return self.head.prompt.kind == "over"

    @property
    def early_end(self) -> Move | None:
        """The move that ended the game early. Only corrections can follow it."""
        since_over = takewhile(lambda move: move.prompt.kind == "over", self.head.back())
        return next((move for move in since_over if move.ends_early), None)

    @property
    def begun(self) -> bool:
        """Whether a person has made a move."""
        return not all(move.played.automatic for move in self.head.back())

    @property
    def under_way(self) -> bool:
        return not self.over and self.begun

    @property
    def finishers(self) -> tuple[str | None, ...]:
        """Whose each seat's result is; None for a computer's. A change of seats after the end leaves it."""
        return tuple(map(self._finisher, range(len(self.people))))

    def _finisher(self, seat: int) -> str | None:
        """Whoever made the seat's last decision, unless a computer made most of them."""
        moves = (move for move in self.head.back() if _decides(move, seat)) if self.over else ()
        decided = [move for move in moves if move.played.source != APP]
        if not decided:
            return None if seat in self.computers else self.setup.players[seat]
        by_computer = [move.played.source == COMPUTER for move in decided]
        if by_computer[0] or sum(by_computer) > len(decided) / 2:
            return None
        name = self.setup.players[seat]
        for _, note in placed(self.notes):
            left = note.leaver is not None and note.lineup.people[note.leaver] == self.people[seat]
            if left and note.revision > decided[0].made:
                name = note.lineup.names[note.lineup.people.index(self.people[seat])]
        return name

    @property
    def record(self) -> Record:
        moves = reversed(list(self.head.back()))
        return Record(self.setup, [action for move in moves for action in move.actions])

    @property
    def hidden(self) -> bool:
        return self.table_options.hidden and not self.over

    @property
    def marks(self) -> tuple[int, ...]:
        """Each seat's shape and colour, by number."""
        return self.table_options.marks(len(self.setup.players))

    def sees(self, entry: Entry, seat: int | None = None) -> bool:
        return entry.owner is None or entry.owner == seat or not self.hidden

    def view(self: "Play[Game[Any, Any, ViewT]]") -> ViewT:
        return self.game.view(self.head.state, self.hidden)

    def own(self: "Play[Game[Any, Any, Any, OwnT]]", seat: int, sealer: bool = False) -> OwnT:
        return self.game.own(self.head.state, seat, sealer)

    def sealed_on(self, seat: int) -> str | None:
        """The device that sealed the seat's answer, while it lies sealed."""
        return self.last_device(seat) if seat in self.head.prompt.sealed else None

    def last_device(self, seat: int) -> str | None:
        """The device that made the seat's last decision, not counting an auto-pass."""
        made = (move.played for move in self.head.back() if _decides(move, seat))
        return next((played.device for played in made if played.source != APP), None)

    def has_secret(self, seat: int) -> bool:
        """From public facts alone: whether a seat has traded is hidden, but not that it could have."""
        if seat in self.head.prompt.sealed:
            return True
        return self.hidden and (
            self.redo is not None
            or any(
                move.corrects
                or _decides(move, seat)
                or (seat in move.prompt.seats and move.prompt.kind != "roll")
                for move in self.head.back()
            )
        )

    def has_played(self, seat: int, device: str) -> bool:
        return any(move.played.device == device and _decides(move, seat) for move in self.head.back())

    def preview(self: "Play[Game[Any, ActionT]]", action: ActionT) -> tuple[Entry, ...]:
        return self.game.preview(self.head.state, action)

    def choices(self: "Play[Game[Any, ActionT]]") -> list[Choice[ActionT]]:
        return [Choice(action, self.preview(action)) for action in self.game.choices(self.head.state)]

    def pass_for(self, seat: int) -> Action | None:
        rule = self.game.auto_pass
        return rule.action(self.head.state, seat) if rule else None

    def ledger(self, seat: int | None = None) -> Iterator[Entry]:
        """The entries that a seat may see, the latest first."""
        for move in self.head.back():
            yield from (entry for entry in reversed(move.entries) if self.sees(entry, seat))

    def this_period(self, seat: int | None = None) -> list[Entry]:
        """The entries since the round or the turn opened, the oldest first."""
        entries = []
        for entry in self.ledger(seat):
            entries.append(entry)
            if entry.opens:
                return entries[::-1]
        return []

    @property
    def recent_moves(self) -> list[Move]:
        """The last player's move, and then all that followed by itself."""
        moves = []
        for move in self.head.back():
            moves.append(move)
            if move.played.source != APP:
                break
        return moves[::-1]

    def recent(self, seat: int | None = None) -> list[Entry]:
        return [entry for move in self.recent_moves for entry in move.entries if self.sees(entry, seat)]

    def has_decided(self, *seats: int) -> bool:
        return any(_decides(move, seat) for move in self.head.back() for seat in seats)

    def veiled(self, message: Message, seat: int | None = None) -> Message:
        """With "a private entry" for each that the seat may not see."""

        def veil(value: Any) -> Any:
            if isinstance(value, Entry):
                return value if self.sees(value, seat) else Message("table.private")
            if isinstance(value, Message):
                return self.veiled(value, seat)
            return [*map(veil, value)] if isinstance(value, list) else value

        return Message(message.key, {name: veil(value) for name, value in message.values.items()})

    def notice(self, seat: int | None = None) -> Message | None:
        """Announces the undo, redo or amendment that led to this prompt."""
        title = self.rewound.aside.title if self.rewound else None
        return self.veiled(title, seat) if isinstance(title, Message) else None


def _decides(move: Move, seat: int) -> bool:
    return any(isinstance(action, Decision) and action.seat == seat for action in move.actions)
