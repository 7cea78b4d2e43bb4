"""A player's rating of a finished game, and their note on it."""

from msgspec.structs import replace

from companion.core import Refusal, check_seat
from companion.table.commands import LeaveReview
from companion.table.seats.seating import same_players
from companion.table.snapshot import Snapshot
from companion.table.stored.summary import RATINGS, GameSummary, Review

LONGEST_NOTE = 280


def reviewer(snapshot: Snapshot, token: str, game: GameSummary) -> int | None:
    """The seat that this phone had in the game, while it may still review it.

    The latest result stays open during the next game, since a rematch often starts while someone is typing.
    """
    play, seat = snapshot.play, snapshot.seating.seat_of(token)
    if not play or seat is None or not game.winners:
        return None
    if game.id == play.id:
        return seat
    if game.id != next(each.id for each in snapshot.stored if each.winners):
        return None
    return same_players(game.players, play.setup.players)[seat]


def reviewed(snapshot: Snapshot, command: LeaveReview) -> GameSummary:
    """With this in place of the player's earlier review. It is no event: its game may be off the table."""
    game = next((each for each in snapshot.stored if each.id == command.game and each.winners), None)
    seat = reviewer(snapshot, command.phone, game) if game and command.phone else command.seat
    if not game or seat is None:
        raise Refusal("review.closed")
    check_seat(seat, len(game.players))
    rating, note = command.rating, " ".join(command.note.split())
    if rating is not None and rating not in RATINGS:
        raise Refusal("review.rating", least=RATINGS[0], most=RATINGS[-1])
    if len(note) > LONGEST_NOTE:
        raise Refusal("review.too_long", most=LONGEST_NOTE)
    reviews = {other: review for other, review in game.reviews.items() if other != seat}
    if rating or note:
        reviews[seat] = Review(rating, note)
    return replace(game, reviews=reviews)
