"""The stored games, for commands that run beside the app."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from companion.core import Refusal
from companion.play.play import Play
from companion.storage.read_only import read_journal
from companion.table.stored.replay import read_summaries, replay, up_to_date
from companion.table.stored.summary import GameSummary


def read_game(folder: Path, game: int | None = None) -> Play:
    """A stored game as far as it is good; by default, the one on the table."""
    with read_journal(folder) as journal:
        if game is not None:
            check_stored(game, read_summaries(journal))
        elif (game := journal.current()) is None:
            raise Refusal("storage.empty", path=str(folder))
        return replay(journal, game)


def read_games(folder: Path, games: Iterable[GameSummary]) -> Iterator[tuple[GameSummary, Play | Refusal]]:
    """One at a time. A game that cannot be read gives the reason, and does not stop the rest."""
    with read_journal(folder) as journal:
        for stored in games:
            try:
                yield stored, replay(journal, stored.id)
            except Refusal as refusal:
                yield stored, refusal


def list_games(folder: Path) -> tuple[tuple[GameSummary, ...], int | None]:
    """Every game, the latest first, and the id of the one on the table."""
    with read_journal(folder) as journal:
        return tuple(up_to_date(journal, each) for each in read_summaries(journal)), journal.current()


def check_stored(game: int, stored: Sequence[GameSummary]) -> None:
    if all(each.id != game for each in stored):
        raise Refusal("cli.unknown_game", id=game)
