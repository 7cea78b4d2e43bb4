"""The editions that can be compared, each with the games that people have played with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from companion.autoplay.bots import Bot, Measure
from companion.autoplay.comparison import measure, overall
from companion.autoplay.simulator import match
from companion.core import Refusal, Setup
from companion.storage.editions import contents, in_folder
from companion.storage.read_only import read_journal
from companion.table.stored.replay import read_summaries, replay
from companion.table.stored.summary import GameSummary


class Playtest(NamedTuple):
    stored: GameSummary
    measures: list[Measure]


class Tested(NamedTuple):
    edition: Any
    playtests: list[Playtest]  # the latest first
    file: str | None = None  # "" for the shipped edition; None if only stored games hold it

    def among(self, seats: int) -> list[Playtest]:
        """Scores and lengths depend on the number of players, so games are compared at one count."""
        return [each for each in self.playtests if len(each.stored.players) == seats]


def played(folder: Path, game: str) -> dict[bytes, Tested]:
    """By their `contents`, since a name may stay while the numbers change. The latest played is first.

    A game counts if a person was in it and it reached its natural end.
    """
    found: dict[bytes, Tested] = {}
    with read_journal(folder) as journal:
        for stored in read_summaries(journal):
            if stored.game != game or not stored.winners or stored.ended_early or stored.is_demonstration:
                continue
            with suppress(Refusal):  # one unreadable game must not hide the others
                if (play := replay(journal, stored.id)).over:
                    measures = measure(play.setup, play.head.state, list(play.ledger())[::-1])
                    playtest = Playtest(stored, [*measures, *_at_the_table(stored)])
                    edition = play.setup.edition
                    found.setdefault(contents(game, edition), Tested(edition, [])).playtests.append(playtest)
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


def simulated(setup: Setup, bots: Sequence[Bot], games: int, seed: int) -> list[list[Measure]]:
    return [measure(setup, each.state, each.entries) for each in match(setup, bots, games, seed)]
