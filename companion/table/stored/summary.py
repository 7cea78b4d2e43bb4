"""What the list of games and set-up know of a game, without replaying it."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from companion.autoplay.bots import Strength
from companion.core import Name, TableOptions, places_of
from companion.play.play import Play
from companion.storage.editions import true_name
from companion.storage.names import name_key
from companion.table.seats.seating import same_players

RATINGS = range(1, 6)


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
    reviews: dict[int, Review] = {}  # by seat; unlike the rest, they are stored only here
    outdated: bool = False  # a recovery could not tell that it matches the game's events

    @classmethod
    def of(cls, play: Play, started: int) -> "GameSummary":
        setup, winners = play.setup, play.game.winners(play.head.state)
        options = asdict(setup.options)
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
            ended_early=play.early_end is not None,
            earlier=tuple((play.people.index(who), name) for who, name in play.earlier if who in play.people),
            date=play.timing.date if play.timing else None,
            seconds=play.timing.seconds if play.timing else None,
            scores=scores,
            places=_places(play, scores, winners) if winners else (),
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
        return replace(self.of(play, self.started), reviews=reviews)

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


def _places(play: Play, scores: tuple[int, ...], winners: tuple[int, ...]) -> tuple[int, ...]:
    if play.game.places:
        return play.game.places(play.head.state)
    return places_of([(seat in winners, score) for seat, score in enumerate(scores)])


def tally(games: Iterable[GameSummary]) -> list[tuple[str, int, int]]:
    """Each player's wins and finished games, the most wins first, under the first spelling met."""
    wins, played = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    names: dict[tuple[str, int], str] = {}
    for game in (game for game in games if game.winners):
        namesakes = Counter[str]()
        # Namesakes are told apart by their marks, which stay theirs in a rematch.
        for seat in sorted(
            range(len(game.players)), key=game.table_options.marks(len(game.players)).__getitem__
        ):
            name = game.players[seat]
            namesakes[key := name_key(name)] += 1
            player = (key, namesakes[key])
            names.setdefault(player, name if namesakes[key] == 1 else f"{name} ({namesakes[key]})")
            played[player] += 1
            wins[player] += seat in game.winners
        for key, name in {name_key(name): name for _, name in game.earlier}.items():
            if key not in namesakes:  # they played, but the result is their successor's
                names.setdefault((key, 1), name)
                played[key, 1] += 1
    return sorted(
        ((names[each], wins[each], count) for each, count in played.items()),
        key=lambda row: (-row[1], row[2]),
    )
