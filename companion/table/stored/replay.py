"""Reads what the journal holds as games, summaries and seats. A fault here never changes the journal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from companion.core import Game, Refusal, Setup, check_seat
from companion.play.events import Amended, AutoPassSet, Event, Hinted, Opened, Played, Renamed, Seated
from companion.play.fold import after
from companion.play.play import Play
from companion.storage.journal import Journal
from companion.storage.record import new_setup
from companion.storage.rows import Cut, StoredEvent
from companion.table.people.person import People, Person
from companion.table.seats.seating import Seating
from companion.table.stored.summary import GameSummary

EVENTS = msgspec.json.Decoder(Event)
SUMMARIES = msgspec.json.Decoder(GameSummary)


class Unreadable(Refusal):
    """Our code cannot open a game whose bytes look sound. The game is left exactly as it is."""

    def __init__(self, game: int, error: Exception) -> None:
        if not isinstance(error, Refusal):
            logging.getLogger(__name__).error("Game %s could not be opened", game, exc_info=error)
        cause = error.message if isinstance(error, Refusal) else repr(error)[:100]
        super().__init__("storage.unreadable", id=game, cause=cause)


def read_seating(journal: Journal) -> Seating | None:
    """None too if our type refuses it: the phones then scan again, and the games are safe."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(journal.seating() or b"", type=Seating)
    return None


def read_people(journal: Journal) -> People:
    """A row that our type refuses is left out, and left as it is."""
    found = []
    for data in journal.people():
        with suppress(msgspec.DecodeError):
            found.append(msgspec.json.decode(data, type=Person))
    return People(found)


def read_summaries(journal: Journal) -> tuple[GameSummary, ...]:
    """Every game, the latest first."""
    return tuple(
        [summary for game, data in journal.summaries() if (summary := _summary(journal, game, data))]
    )


def _summary(journal: Journal, game: int, data: bytes | None) -> GameSummary | None:
    with suppress(msgspec.DecodeError, UnicodeError):
        return SUMMARIES.decode(data or b"")
    with suppress(Refusal):  # it follows from the events
        return GameSummary.of(replay(journal, game), journal.started(game))
    return None


def up_to_date(journal: Journal, stored: GameSummary) -> GameSummary:
    """Worked out again if a recovery has outdated it, or if it is one of format 1's that have no scores."""
    if stored.outdated or (stored.winners and not stored.scores):
        with suppress(Refusal):
            if (play := replay(journal, stored.id)).over or stored.outdated:
                return stored.updated(play)
    return stored


def read_setup(journal: Journal, game: int) -> Setup:
    data = journal.setup(game)
    with _our_fault(game):
        return new_setup(**msgspec.json.decode(data))


def replay(journal: Journal, game: int, undoing: Cut | None = None) -> Play:
    """Up to its first bad event, if it has one. With `undoing`, as it was before that cut."""
    setup = read_setup(journal, game)
    rows = journal.events(game, undoing)
    with _our_fault(game):
        return _fold(Play.begin(game, setup), rows)


@contextmanager
def _our_fault(game: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # of any kind, or one game would stop every start
        raise Unreadable(game, error) from None


def _fold(play: Play, rows: list[StoredEvent]) -> Play:
    for index, (seq, _, _, data) in enumerate(rows):
        try:
            play = after(play, _event(data, play))
        except Refusal as refusal:
            logging.getLogger(__name__).warning("Game %s stops before event %s: %s", play.id, seq, refusal)
            # As it will be once cut: each event that is left out, and the cut itself, uses up a prompt id.
            for _ in range(len(rows) - index + 1):
                play = after(play, Opened())
            return replace(play, bad_event=seq)
    return play


def _event(data: bytes, play: Play) -> Event:
    try:
        event: Event = EVENTS.decode(data)
        if isinstance(event, Played):
            return _typed(event, play.game)
        if isinstance(event, Amended):
            return replace(event, played=tuple([_typed(played, play.game) for played in event.played]))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("file.invalid", place="event", cause=str(error)) from None
    if isinstance(event, Renamed | AutoPassSet | Seated | Hinted):
        check_seat(event.seat, len(play.setup.players))
    return event


def _typed(played: Played, game: Game) -> Played:
    return replace(played, actions=_actions(game).decode(msgspec.json.encode(played.actions)))


@cache
def _actions(game: Game) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(Annotated[tuple[game.actions, ...], msgspec.Meta(min_length=1)])  # type: ignore[name-defined]
