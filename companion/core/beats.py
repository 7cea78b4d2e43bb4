"""Beats: a move as people would tell it. The kiosk, phones, log, `replay` and sounds all tell them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal

from msgspec import Struct

from companion.core.dice import D12, Die
from companion.core.game import EditionT, Game, OptionsT, OwnT, Setup, ViewT
from companion.core.ledger import Entry, Fact, GameOver
from companion.core.messages import Message

Phrase = Message | Fact | Entry
Cue = Literal["die", "card", "money", "reveal", "warning", "crash", "win"]

STEP_SECONDS = 0.7  # from one step of a build-up to the next
COUNT_SECONDS = 0.9  # for each player in the final count


class Abridged(Message, frozen=True, kw_only=True):
    """A detail that has a shorter form, for a screen that shows its figures anyway."""

    brief: Message


class Effect(Struct, frozen=True):
    """What a beat did to one player."""

    seat: int
    text: Message  # without the player's name
    gain: int  # more than 0 if it is good for them, less if it is bad


class Beat(Struct, frozen=True, kw_only=True):
    """A game's subclasses add what its own moments need."""

    title: Phrase
    details: tuple[Phrase, ...] = ()
    effects: tuple[Effect, ...] = ()
    seat: int | None = None  # who did it
    pictures: tuple[str, ...] = ()  # as the game's art names them
    cue: Cue | None = None
    steps: int = 0  # by which its moment and its sound build up to the point
    routine: bool = False  # only the whole log has room for it
    seconds: float = 0  # for which it takes the board, as a moment
    opens: int | None = None  # the round or turn that begins with it
    names: tuple[str, ...] = ()  # of the players then, if they are not those in the seats now

    @property
    def brief(self) -> tuple[Phrase, ...]:
        """The details, where there is little room."""
        return tuple(each.brief if isinstance(each, Abridged) else each for each in self.details)

    @property
    def build_up(self) -> float:
        """Seconds until its moment comes to the point."""
        return STEP_SECONDS * self.steps


class Aside(Beat, frozen=True, kw_only=True):
    """Something done to the game from outside its rules, such as an undo."""

    seats: tuple[int, ...] = ()  # the players whom it was done to


class PassEnded(Aside, frozen=True, kw_only=True):
    """The auto-pass of its seats has ended."""


class Throw(Beat, frozen=True, kw_only=True):
    """A roll of the die."""

    shows: int


class Total(Struct, frozen=True):
    seat: int
    place: int
    value: int
    text: Message  # the value
    made_of: Message


class Finale(Beat, frozen=True, kw_only=True):
    totals: tuple[Total, ...]  # the first place first

    @property
    def build_up(self) -> float:
        return COUNT_SECONDS * self.steps


class Scene(Generic[ViewT, OwnT, EditionT, OptionsT]):
    """One move, as far as one viewer may know it. A story is given nothing else, so it can tell no secret."""

    def __init__(
        self,
        game: Game[Any, Any, ViewT, OwnT],
        setup: Setup[EditionT, OptionsT],
        states: tuple[Any, Any],
        entries: Iterable[Entry],
        hidden: bool = False,
        seat: int | None = None,
        die: Die = D12,
    ) -> None:
        self.setup, self.hidden, self.seat, self.die = setup, hidden, seat, die
        self.entries = [entry for entry in entries if not hidden or entry.owner in (None, seat)]
        self._game, self._states = game, states

    @cached_property
    def before(self) -> ViewT:
        """At the start of a game, it is the same as `after`."""
        return self._game.view(self._states[0], self.hidden)

    @cached_property
    def after(self) -> ViewT:
        return self._game.view(self._states[1], self.hidden)

    @cached_property
    def own_before(self) -> OwnT | None:
        return None if self.seat is None else self._game.own(self._states[0], self.seat, False)

    def groups(
        self, leads: Callable[[Entry, Entry], bool] = lambda entry, last: False
    ) -> Iterator[list[Entry]]:
        """Each fact with the changes that follow it. A change that `leads` starts a group of its own."""
        group: list[Entry] = []
        for entry in self.entries:
            if group and (not entry.figure or leads(entry, group[-1])):
                yield group
                group = []
            group.append(entry)
        if group:
            yield group


def plain_beat(group: list[Entry]) -> Beat:
    """In the ledger's own words."""
    head, *rest = group
    return Beat(
        title=head, details=tuple(rest), opens=head.opens, cue="win" if head.fact == GameOver() else None
    )


def finale(totals: Iterable[Total], details: Iterable[Phrase] = ()) -> Finale:
    ranked = tuple(sorted(totals, key=lambda total: total.place))
    winners = [total.seat for total in ranked if total.place == 1]
    return Finale(
        title=Message("game.winners", {"seats": winners, "count": len(winners)}),
        details=tuple(details),
        effects=tuple(Effect(total.seat, total.text, 0) for total in ranked),
        totals=ranked,
        cue="win",
        steps=len(ranked),
        seconds=4 + COUNT_SECONDS * len(ranked),
    )


@dataclass(frozen=True)
class Story:
    """A game's `story` part. A game with none is told in its ledger's words."""

    tell: Callable[[Scene], Iterable[Beat]] = lambda scene: map(plain_beat, scene.groups())
