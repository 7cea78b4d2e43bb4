"""Eco Crazy's own beats, and what several of them say alike."""

from collections.abc import Iterator

from msgspec import Struct

from companion.core import Entry, Message
from companion.core.beats import STEP_SECONDS, Beat, Effect, Scene
from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.state import Options
from companion.games.eco.rules.view import EcoView, Own

EcoScene = Scene[EcoView, Own, Edition, Options]


class Placing(Struct, frozen=True):
    seat: int
    rank: int
    amount: int
    prize: Message  # what the rank brings
    tie: Message | None  # why it ranks above or below an equal bid
    shame: int


class Reveal(Beat, frozen=True, kw_only=True):
    placings: tuple[Placing, ...]  # the first place first
    ties: tuple[Message, ...]
    shames: tuple[Message, ...]

    def shown_at(self, placing: Placing) -> float:
        """Seconds into the moment. The last place comes first, or all at once if nothing builds up."""
        return STEP_SECONDS * max(0, self.steps + 1 - placing.rank)


class Deed(Beat, frozen=True, kw_only=True):
    """What a player did with their rank."""

    what: Message  # follows their name


class Income(Beat, frozen=True, kw_only=True):
    pass


class FinalRound(Beat, frozen=True, kw_only=True):
    pass


def worth(entry: Entry) -> int:
    """More bad reputation is a loss."""
    return -entry.delta if entry.figure and entry.figure.name == "bad" else entry.delta


def effects_of(entries: list[Entry]) -> tuple[Effect, ...]:
    effects = []
    for entry in entries:
        if entry.figure and entry.figure.seat is not None and entry.figure.name != "stack":
            name = entry.figure.name
            values = {"delta": entry.delta, "before": entry.before, "after": entry.after}
            effects.append(Effect(entry.figure.seat, Message(f"eco.story.gain.{name}", values), worth(entry)))
    return tuple(effects)


def pardon(amounts: dict[int, int]) -> Message:
    """Given what each seat was pardoned. One who had less than the others lost only that."""
    values = {"seats": list(amounts), "count": len(amounts), "amount": max(amounts.values())}
    return Message(
        "eco.story.pardon" if len(set(amounts.values())) == 1 else "eco.story.pardon_up_to", values
    )


def tie_break(view: EcoView) -> Iterator[Message]:
    """Why players with equal scores have the places that they have."""
    for score in sorted({player.score for player in view.players}, reverse=True):
        tied = sorted(
            (player.place, seat) for seat, player in enumerate(view.players) if player.score == score
        )
        if len(tied) > 1:
            ahead = [seat for place, seat in tied if place == tied[0][0]]
            values = {"seats": [seat for _, seat in tied], "ahead": ahead, "score": score}
            yield Message("eco.story.shared" if len(ahead) == len(tied) else "eco.story.tie_break", values)
