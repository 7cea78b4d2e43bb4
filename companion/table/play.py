"""One game as it stands: its set-up with the journal's events folded in."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.autoplay.bots import Strength
from companion.games import GAMES
from companion.games.base import Action, Choice, Decision, Entry, Game, Message, Refusal, Setup, put
from companion.records.record import Extent, Record
from companion.table import history
from companion.table.commands import APP
from companion.table.events import (
    Event,
    Opened,
    Played,
    Redone,
    Renamed,
    Rested,
    Seated,
    Style,
    Styled,
    Undone,
)
from companion.table.history import Move, Redo, Undo


class Play(Struct, frozen=True):
    id: int
    setup: Setup
    head: Move
    style: Style = Style()
    redo: Redo | None = None
    revision: int = 0  # counts events
    prompts: int = 0  # counts prompts, and so tells nothing of sealed bids or hidden trades
    rewound: tuple[str, Undo] | None = None  # the undo or redo that led to this prompt
    computers: dict[int, Strength] = {}
    resting: dict[int, Any] = {}  # each seat with a standing pass, and the state when it asked
    bad_event: int | None = None  # the stored event that it stops short of, until that is cut

    @classmethod
    def begin(cls, id: int, setup: Setup) -> "Play":
        game = GAMES[setup.game]
        state, entries = game.start(setup)
        played = Played((), "start", automatic=True)
        start = Move(None, played, state, game.prompt(state), entries, (), 0, Extent.of(setup))
        return cls(id, setup, start)

    def after(self, event: Event) -> "Play":
        """Raises the rules' refusal if the event holds a bad action."""
        play = replace(self, revision=self.revision + 1)
        match event:
            case Played():
                head = self.head.then(self.game, event)
                play = replace(play, head=head, redo=None, resting=self._still_resting(head.state))
                moved_on = head.prompt.stage != self.head.prompt.stage or head.corrects
                return play._next_prompt() if moved_on else play
            case Undone():
                head, undo = history.undo(self.game, self.head, event)
                # A standing pass would at once play again what was undone.
                play = replace(play, head=head, redo=Redo(self.head, undo, self.redo), resting={})
                return play._next_prompt(("table.undone", undo))
            case Redone():
                if not self.redo:
                    raise Refusal("table.no_redo")
                head, undo, earlier = self.redo
                return replace(play, head=head, redo=earlier, resting={})._next_prompt(("table.redone", undo))
            case Opened():
                return play._next_prompt()
            case Styled(style):
                return replace(play, style=style)
            case Renamed(seat, name):
                return replace(play, setup=replace(self.setup, players=put(self.setup.players, seat, name)))
            case Seated(seat, computer):
                kept = {other: strength for other, strength in self.computers.items() if other != seat}
                return replace(play, computers={**kept, seat: computer} if computer else kept)
            case Rested(seat, resting):
                others = {other: since for other, since in self.resting.items() if other != seat}
                return replace(play, resting={**others, seat: self.head.state} if resting else others)

    def _next_prompt(self, rewound: tuple[str, Undo] | None = None) -> "Play":
        return replace(self, prompts=self.prompts + 1, rewound=rewound)

    def _still_resting(self, state: Any) -> dict[int, Any]:
        rule = self.game.standing_pass
        return {
            seat: since for seat, since in self.resting.items() if rule and rule.holds(since, state, seat)
        }

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.setup.game]

    @property
    def prompt_id(self) -> str:
        return f"{self.id}.{self.prompts}"

    @property
    def over(self) -> bool:
        return self.head.prompt.kind == "over"

    @property
    def begun(self) -> bool:
        """Whether a person has made a move."""
        return not all(move.played.automatic for move in self.head.back())

    @property
    def record(self) -> Record:
        moves = reversed(list(self.head.back()))
        return Record(self.setup, [action for move in moves for action in move.actions])

    @property
    def hidden(self) -> bool:
        return self.style.hidden and not self.over

    @property
    def marks(self) -> tuple[int, ...]:
        """Each seat's shape and colour, by number."""
        return self.style.marks(len(self.setup.players))

    def sees(self, entry: Entry, seat: int | None = None) -> bool:
        return entry.owner is None or entry.owner == seat or not self.hidden

    def view(self) -> Any:
        return self.game.view(self.head.state, self.hidden)

    def own(self, seat: int, sealer: bool = False) -> Any:
        return self.game.own(self.head.state, seat, sealer)

    def sealed_on(self, seat: int) -> str | None:
        """The device that sealed the seat's answer, while it lies sealed."""
        if seat not in self.head.prompt.sealed:
            return None
        return next(move.played.device for move in self.head.back() if _decides(move, seat))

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

    def preview(self, action: Action) -> tuple[Entry, ...]:
        return self.game.preview(self.head.state, action)

    def choices(self) -> list[Choice]:
        return [Choice(action, self.preview(action)) for action in self.game.choices(self.head.state)]

    def pass_for(self, seat: int) -> Action | None:
        rule = self.game.standing_pass
        return rule.action(self.head.state, seat) if rule else None

    def ledger(self, seat: int | None = None) -> Iterator[Entry]:
        """The entries that a seat may see, the latest first."""
        for move in self.head.back():
            yield from (entry for entry in reversed(move.entries) if self.sees(entry, seat))

    def since(self, key: str, seat: int | None = None) -> list[Entry]:
        """The entries from the last one with this key on, the oldest first."""
        entries = []
        for entry in self.ledger(seat):
            entries.append(entry)
            if entry.key == key:
                return entries[::-1]
        return []

    def recent(self, seat: int | None = None) -> list[Entry]:
        """What the last player's move brought, with all that followed by itself."""
        entries: list[Entry] = []
        for move in self.head.back():
            entries[:0] = [entry for entry in move.entries if self.sees(entry, seat)]
            if move.played.source != APP:
                break
        return entries

    def notice(self, seat: int | None = None) -> Message | None:
        """Announces the undo or redo that led to this prompt."""
        if not self.rewound:
            return None
        key, undo = self.rewound
        if undo.event.reveal:
            return Message(f"{key}_reveal")
        what = [
            entry if self.sees(entry, seat) else Message("table.private") for entry in undo.move.headlines
        ]
        return Message(key, {"what": what})


def _decides(move: Move, seat: int) -> bool:
    return any(isinstance(action, Decision) and action.seat == seat for action in move.actions)
