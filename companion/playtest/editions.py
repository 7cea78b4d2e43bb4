"""The editions that can be compared, each with the games that people have played with it."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.autoplay.bots import Measure
from companion.autoplay.comparison import measure, overall
from companion.background.pool import starmap
from companion.core import Refusal
from companion.storage.editions import contents, in_folder
from companion.storage.read_only import read_journal
from companion.table.stored.replay import read_setup, read_summaries, replay
from companion.table.stored.summary import GameSummary

BATCH = 20  # games that a worker replays at a time


class Playtest(NamedTuple):
    stored: GameSummary
    measures: list[Measure]


class Tested(NamedTuple):
    edition: Any
    games: list[GameSummary]  # the latest first
    file: str | None = None  # "" for the shipped edition; None if only stored games hold it

    def among(self, seats: int) -> list[GameSummary]:
        """Scores and lengths depend on the number of players, so games are compared at one count."""
        return [each for each in self.games if len(each.players) == seats]


class _StoredSetup(msgspec.Struct):
    edition: msgspec.Raw


def played(folder: Path, game: str) -> dict[bytes, Tested]:
    """By their `contents`, since a name may stay while the numbers change. The latest played is first.

    A game counts if a person was in it and it reached its natural end. None is replayed.
    """
    found: dict[bytes, Tested] = {}
    spellings: dict[bytes, Tested] = {}  # reading an edition is slow, and most games share theirs
    with read_journal(folder) as journal:
        for stored in read_summaries(journal):
            if stored.game != game or not stored.winners or stored.ended_early or stored.is_demonstration:
                continue
            with suppress(Refusal, msgspec.DecodeError):  # one unreadable game must not hide the others
                spelling = bytes(msgspec.json.decode(journal.setup(stored.id), type=_StoredSetup).edition)
                if spelling not in spellings:
                    edition = read_setup(journal, stored.id).edition
                    spellings[spelling] = found.setdefault(contents(game, edition), Tested(edition, []))
                spellings[spelling].games.append(stored)
    return found


def measured(folder: Path, games: Sequence[GameSummary]) -> Generator[list[Playtest], None, None]:
    """Replays them on every core, a batch at a time."""
    batches = [(folder, games[first : first + BATCH]) for first in range(0, len(games), BATCH)]
    return starmap(_measure, batches, nice=True)


def _measure(folder: Path, games: Sequence[GameSummary]) -> list[Playtest]:
    found = []
    with read_journal(folder) as journal:
        for stored in games:
            with suppress(Refusal):
                if (play := replay(journal, stored.id)).over:
                    measures = measure(play.setup, play.head.state, list(play.ledger())[::-1])
                    found.append(Playtest(stored, [*measures, *_at_the_table(stored)]))
    return found


def _at_the_table(stored: GameSummary) -> Iterator[Measure]:
    if stored.seconds is not None:
        yield overall("minutes", stored.seconds / 60)
    if stored.rating:
        yield overall("rating", stored.rating)


def known(folder: Path, game: str) -> list[Tested]:
    """Those that have been played, and then the others in the data folder."""
    found = played(folder, game)
    for choice in in_folder(folder, game):
        if not choice.fault:
            key = contents(game, choice.edition)
            tested = found.get(key, Tested(choice.edition, []))
            if tested.file is None:
                found[key] = tested._replace(file=choice.path.name if choice.path else "")
    return list(found.values())
