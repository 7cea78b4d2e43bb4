"""What the list of games and set-up know of a game, without replaying it."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from companion.autoplay.bots import Strength
from companion.core import Name, TableOptions, places_of
from companion.play.play import Play
from companion.storage.editions import true_name
from companion.storage.names import name_key
from companion.table.clock import Instant
from companion.table.people.person import People, Person
from companion.table.seats.seating import same_players

RATINGS = range(1, 6)
Kind = Literal["counted", "practice", "unfinished"]


class Review(Struct, frozen=True):
    rating: int | None
    note: str


class GameSummary(Struct, frozen=True):
    id: int
    started: int  # seconds since 1970, by the machine's clock, right or wrong: screens show `date`
    game: str
    edition: Name
    players: tuple[str, ...]
    computers: dict[int, Strength]
    options: dict[str, bool]
    winners: tuple[int, ...]  # none until it is over
    table_options: TableOptions = field(name="style")
    ended_early: bool = False
    earlier: tuple[tuple[int, str], ...] = ()  # each seat that changed hands, and who had it before
    date: datetime | None = None
    seconds: int | None = None  # played; None if it was not timed
    scores: tuple[int, ...] = ()  # none until it is over, since they could give away hidden holdings
    places: tuple[int, ...] = ()
    finishers: tuple[str | None, ...] = ()  # as in `Play`, with namesakes told apart; none in format 1
    abandoned: bool = False  # it was ended in its first round or turn
    outdated: bool = False  # it may not match the game's events, as after a recovery

    # These do not follow from the events, and are stored only here.
    reviews: dict[int, Review] = {}  # by seat
    people: dict[str, str] = {}  # the id of the person behind each finisher's name
    began: Instant | None = None
    ended: Instant | None = None  # the last time that a move ended it

    @classmethod
    def of(cls, play: Play, started: int) -> "GameSummary":
        setup, winners = play.setup, play.game.winners(play.head.state)
        options, end = asdict(setup.options), play.early_end
        scores = tuple(play.game.standing(play.head.state)) if winners else ()
        return cls(
            play.id,
            started,
            setup.game,
            true_name(setup.game, setup.edition),
            setup.players,
            play.computers,
            options,
            winners,
            play.table_options,
            ended_early=end is not None,
            earlier=tuple((play.people.index(who), name) for who, name in play.earlier if who in play.people),
            date=play.timing.date if play.timing else None,
            seconds=play.timing.seconds if play.timing else None,
            scores=scores,
            places=_places(play, scores, winners) if winners else (),
            finishers=told_apart(play.finishers, play.marks),
            abandoned=bool(end and end.parent and end.parent.prompt.period <= 1),
        )

    def updated(self, play: Play) -> "GameSummary":
        """Reviews stay with their players if an amendment has turned the seats round."""
        names = play.setup.players
        moved = sorted(names) == sorted(self.players)
        old_seats = same_players(self.players, names) if moved else range(len(names))
        reviews = {
            seat: self.reviews[old]
            for seat, old in enumerate(old_seats)
            if old is not None and old in self.reviews
        }
        new = self.of(play, self.started)
        people = {name: id for name, id in self.people.items() if name in new.finishers}
        return replace(new, reviews=reviews, people=people, began=self.began, ended=self.ended)

    @property
    def kind(self) -> Kind:
        """One person alone with computers is practising, however the game was set up."""
        if self.table_options.practice or sum(name is not None for name in self.finishers) < 2:
            return "practice"
        return "counted" if self.places and not self.abandoned else "unfinished"

    @property
    def counts(self) -> bool:
        """Whether it is in people's records."""
        return self.kind == "counted"

    @property
    def end(self) -> Instant | None:
        """When it ended, if it has. Format 1 tells only when it began, and how long it was played."""
        if not self.winners:
            return None
        return self.ended or (
            Instant(self.date + timedelta(seconds=self.seconds or 0)) if self.date else None
        )

    def credited(self, seat: int) -> str:
        """The name that goes with the seat's result, though the seat may have changed hands since the end."""
        name = self.finishers[seat] if self.finishers else None
        return name if name and (seat, name) in self.earlier else self.players[seat]

    def seated(self, people: People) -> dict[int, Person]:
        """The seats whose results are someone's. Nobody has two."""
        found = {people.get(self.people.get(name or "")): seat for seat, name in enumerate(self.finishers)}
        return {seat: person for person, seat in found.items() if person}

    @property
    def is_demonstration(self) -> bool:
        return len(self.computers) == len(self.players)

    @property
    def rating(self) -> float | None:
        """The mean of its players' ratings."""
        ratings = [review.rating for review in self.reviews.values() if review.rating]
        return sum(ratings) / len(ratings) if ratings else None

    @property
    def seats(self) -> list[str]:
        """Everyone who has had each seat, as in "Aki → Emi"."""
        return [
            " → ".join([*(name for each, name in self.earlier if each == seat), last])
            for seat, last in enumerate(self.players)
        ]


def told_apart(names: Sequence[str | None], marks: Sequence[int]) -> tuple[str | None, ...]:
    """A record's players may share a name. They are numbered by their marks, which a rematch keeps."""
    found, seen = list(names), Counter[str]()
    for seat in sorted(range(len(names)), key=marks.__getitem__):
        if (name := names[seat]) is not None:
            seen[key := name_key(name)] += 1
            found[seat] = name if seen[key] == 1 else f"{name} ({seen[key]})"
    return tuple(found)


def _places(play: Play, scores: tuple[int, ...], winners: tuple[int, ...]) -> tuple[int, ...]:
    if play.game.places:
        return play.game.places(play.head.state)
    return places_of([(seat in winners, score) for seat, score in enumerate(scores)])
