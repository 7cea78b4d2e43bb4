"""A game record: its set-up and its actions. docs/designing/records.md describes the format."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from companion import files
from companion.core import Action, Data, Entry, Message, Outcome, Refusal, Setup
from companion.core.registry import GAMES, title
from companion.storage import editions
from companion.storage.names import check_name
from companion.text.words import UNPRINTABLE

FORMAT = 1
MOST_ACTIONS = 100_000
MEGABYTES = 16
NUMBER_LIMIT = 10**files.MOST_DIGITS
ROOM_FOR_NAMES = 4096  # bytes or items, because a player can be renamed at any time
ENCODER = json.JSONEncoder(ensure_ascii=False)


class _File(Data, frozen=True):
    format: int
    game: str
    players: tuple[str, ...]
    actions: Annotated[list[Any], Meta(max_length=MOST_ACTIONS)]
    options: dict[str, Any] = {}
    edition: dict[str, Any] | None = None


class Record(NamedTuple):
    setup: Setup
    actions: Sequence[Action]


class RecordSize(NamedTuple):
    """At most how large a game's record is. It tells when one could not be read again."""

    actions: int
    size: int  # in bytes
    items: int
    largest: int = 0  # of the game's figures so far

    @classmethod
    def of(cls, setup: Setup) -> "RecordSize":
        text = write(Record(setup, ()))
        return cls(0, len(text.encode()) + ROOM_FOR_NAMES, files.count_items(text) + ROOM_FOR_NAMES)

    def after(self, actions: Sequence[Action], entries: Iterable[Entry]) -> "RecordSize":
        size, items, largest = self.size, self.items, self.largest
        for action in actions:
            data = msgspec.json.encode(action)  # several times quicker than writing it as a record does
            text = data.decode()
            spaces = data.count(b",") + data.count(b":")
            escapes = 5 * len(UNPRINTABLE.findall(text))
            size += len(data) + spaces + escapes + len(",\n")
            items += files.count_items(text) + 1
        for entry in entries:
            largest = max(largest, abs(entry.after))
        return RecordSize(self.actions + len(actions), size, items, largest)

    def check(self) -> None:
        if self.actions > MOST_ACTIONS or self.size > MEGABYTES * 2**20 or self.items > files.MOST_ITEMS:
            raise Refusal(
                "record.too_long", actions=MOST_ACTIONS, megabytes=MEGABYTES, items=files.MOST_ITEMS
            )
        check_number(self.largest)


class ActionRefusal(Refusal):
    def __init__(self, index: int, fault: Message) -> None:
        super().__init__("file.action", index=index, fault=fault)
        self.index = index
        self.fault = fault


def new_setup(game: str, players: Sequence[str], options: Any = None, edition: Any = None) -> Setup:
    """Every game is set up here. Options and edition may be left out, or be plain data."""
    rules = GAMES.get(game)
    if rules is None:
        raise Refusal("record.game", game=game[:80], known=list(GAMES))
    if len(players) not in rules.seats:
        least, most = rules.seats[0], rules.seats[-1]
        raise Refusal("record.players", game=title(game), least=least, most=most, count=len(players))
    for name in players:
        check_name(name)
    return Setup(
        game,
        tuple(players),
        files.convert(options or {}, rules.options, "options"),
        editions.shipped(game) if edition is None else editions.parse(game, edition, "edition"),
    )


def check_number(number: int) -> None:
    if number >= NUMBER_LIMIT:
        raise Refusal("record.too_large", digits=files.MOST_DIGITS)


def read(path: Path) -> tuple[Setup, list[Any]]:
    """The set-up, and the actions as plain data: `replay` checks each in its turn."""
    data = files.read_json(path, MEGABYTES)
    files.check_format(data, FORMAT)
    file: _File = files.convert(data, _File)
    if file.edition is None and file.game in GAMES and GAMES[file.game].record_needs_edition:
        raise Refusal("file.missing", place=Message("file.top"), key="edition")
    return new_setup(file.game, file.players, file.options, file.edition), file.actions


def replay(setup: Setup, actions: Iterable[Any]) -> Iterator[tuple[Action | None, Outcome]]:
    """The start, then each action with what it brought."""
    game = GAMES[setup.game]
    outcome, record_size = game.start(setup), RecordSize.of(setup)
    yield None, outcome
    for index, data in enumerate(actions):
        try:
            action = files.convert(data, game.actions, f"actions[{index}]")
            outcome = game.apply(outcome.state, action)
            record_size = record_size.after([action], outcome.entries)
            record_size.check()
        except Refusal as refusal:
            raise ActionRefusal(index, refusal.message) from None
        yield action, outcome


def write(record: Record) -> str:
    """One action a line, so that a record is easy to read, cut and compare."""
    head = _json({"format": FORMAT, **msgspec.to_builtins(record.setup)})
    actions = ",\n".join(_json(msgspec.to_builtins(action)) for action in record.actions)
    return f'{head[:-1]}, "actions": [\n{actions}\n]}}\n'


def _json(data: Any) -> str:
    # JSON escapes only the lowest controls; a terminal would obey the others.
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", ENCODER.encode(data))
