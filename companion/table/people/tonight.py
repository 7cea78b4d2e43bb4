"""The evening's games, and a running score across them."""

from typing import NamedTuple

from companion.core import places_of
from companion.table.clock import Instant
from companion.table.people.person import Person
from companion.table.people.records import PersonalRecord, records_of
from companion.table.snapshot import Snapshot
from companion.table.stored.summary import GameSummary

GAP_SECONDS = 6 * 3600  # with no game for this long, an evening is over; midnight means nothing


class Standing(NamedTuple):
    place: int
    mark: int  # as in their latest game
    record: PersonalRecord  # of this evening alone


class Tonight(NamedTuple):
    games: list[GameSummary]  # those that count, the earliest first
    standings: list[Standing]  # by points, and then by wins

    @property
    def champions(self) -> list[Person]:
        return [each.record.person for each in self.standings if each.place == 1 and each.record.points]


def tonight(snapshot: Snapshot) -> Tonight:
    games, people = _evening(snapshot), snapshot.people
    marks = {
        person: game.table_options.marks(len(game.players))[seat]
        for game in games
        for seat, person in game.seated(people).items()
    }
    records = [each for each in records_of(games, people) if each.games]
    places = places_of([(each.points, each.wins) for each in records])
    standings = [
        Standing(place, marks[each.person], each) for place, each in zip(places, records, strict=True)
    ]
    return Tonight(games, sorted(standings, key=lambda each: each.place))


def _evening(snapshot: Snapshot) -> list[GameSummary]:
    """Goes back from now, game by game, until there is a long gap or one that no clock can measure.

    A game that was played on across a restart bridges such a gap, so a power cut loses no evening.
    """
    now, play = snapshot.clock.now(), snapshot.play
    reached = [now]
    if play and play.under_way:
        reached += _bridged(next(each.began for each in snapshot.stored if each.id == play.id), now)
    left = {game.id: (game, end) for game in snapshot.stored if (end := game.end)}
    found: list[GameSummary] = []
    while reached:
        instant = reached.pop()
        for game, end in [each for each in left.values() if _are_near(each[1], instant)]:
            del left[game.id]
            found.append(game)
            reached += [end, *_bridged(game.began, end)]
    return sorted((game for game in found if game.counts), key=lambda game: game.id)


def _are_near(one: Instant, other: Instant) -> bool:
    seconds = one.since(other)
    return seconds is not None and abs(seconds) < GAP_SECONDS


def _bridged(began: Instant | None, later: Instant) -> list[Instant]:
    """A game's beginning, unless the game is known to have been left for another day."""
    return [began] if began and (later.since(began) is None or _are_near(later, began)) else []
