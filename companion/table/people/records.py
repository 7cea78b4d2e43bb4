"""What each person has won, worked out from the stored games whenever it is wanted."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.core.memo import memo
from companion.table.people.person import People, Person
from companion.table.snapshot import Snapshot
from companion.table.stored.summary import GameSummary


@dataclass
class Rivalry:
    """How often a person finished ahead of one rival, level with them and behind them."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass
class PersonalRecord:
    person: Person
    played: Counter[str] = field(default_factory=Counter)  # by game
    won: Counter[str] = field(default_factory=Counter)
    best: dict[str, int] = field(default_factory=dict)  # scores, in games that were played to their end
    rivals: defaultdict[Person, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))
    points: int = 0  # one for each player beaten, and one more for a win

    @property
    def games(self) -> int:
        return self.played.total()

    @property
    def wins(self) -> int:
        return self.won.total()


def points(game: GameSummary, seat: int) -> int:
    """Beating a computer earns none."""
    places = (place for place, name in zip(game.places, game.finishers, strict=True) if name is not None)
    return sum(place > game.places[seat] for place in places) + (seat in game.winners)


def records_of(games: Iterable[GameSummary], people: People) -> list[PersonalRecord]:
    """Everyone's, in the order of their names."""
    records = {person: PersonalRecord(person) for person in people}
    for game in (game for game in games if game.counts):
        seated = game.seated(people)
        for seat, person in seated.items():
            _add(records[person], game, seat, seated)
    return list(records.values())


@memo(lambda snapshot: (snapshot.stored, snapshot.people), size=1)
def records(snapshot: Snapshot) -> list[PersonalRecord]:
    """Over every stored game: the most wins first, and those who have finished none last."""
    found = records_of(snapshot.stored, snapshot.people)
    return sorted(found, key=lambda each: (-each.wins, not each.games, each.games))


def _add(record: PersonalRecord, game: GameSummary, seat: int, seated: dict[int, Person]) -> None:
    score, place = game.scores[seat], game.places[seat]
    record.played[game.game] += 1
    record.won[game.game] += seat in game.winners
    record.points += points(game, seat)
    if not game.ended_early:
        record.best[game.game] = max(score, record.best.get(game.game, score))
    for other, rival in seated.items():
        if other != seat:
            rivalry = record.rivals[rival]
            rivalry.ahead += place < game.places[other]
            rivalry.level += place == game.places[other]
            rivalry.behind += place > game.places[other]
