"""What a game's `guide` part declares: its rules, its cards, how to lay it out, and its lessons."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from companion.core.beats import Beat, Scene
from companion.core.game import Setup, TableOptions
from companion.core.messages import Message, Name

READING_SECONDS = 12
Ours = Literal["ruling", "name", "design", "app"]  # what is not the designer's


class Point(Struct, frozen=True):
    text: Message
    picture: str | None = None  # a small one
    ours: Ours | None = None


class Step(Struct, frozen=True):
    """One page of the rules."""

    id: str
    title: Message
    points: tuple[Point, ...]
    pictures: tuple[str, ...] = ()
    prompts: tuple[str, ...] = ()  # the kinds at which the help opens here
    options: tuple[str, ...] = ()  # the house rules that change it


class Card(Struct, frozen=True):
    picture: str
    name: Message | Name
    effect: tuple[Message, ...]
    count: int
    left: int | None  # still to come; None if the app does not track the cards


class Deck(Struct, frozen=True):
    id: str
    title: Message
    cards: tuple[Card, ...]  # in the edition's order, which says nothing of the dealer's


class Pile(Struct, frozen=True):
    """Things that lie together on the table."""

    label: Message
    pictures: tuple[str, ...]


class Layout(Struct, frozen=True):
    """The table before the first move."""

    tasks: tuple[Message, ...]
    middle: tuple[tuple[Pile, ...], ...]  # row by row
    seats: tuple[Pile, ...]
    ring: tuple[str, ...] = ()  # a track round the middle, clockwise from its start


class Lesson(Beat, frozen=True, kw_only=True):
    """One rule, said when it first matters. It stays until it is put away: `seconds` is only for reading."""

    seconds: float = READING_SECONDS


Teach = Callable[[Scene, TableOptions], Lesson | None]


@dataclass(frozen=True, eq=False)
class Guide:
    steps: Callable[[Setup], Iterable[Step]]
    decks: Callable[[Setup, Any], Iterable[Deck]]  # given what everyone may see
    layout: Callable[[Setup, TableOptions], Layout]
    # In the order of telling. Each is asked after every move, until it first gives its lesson.
    lessons: Mapping[str, Teach]
