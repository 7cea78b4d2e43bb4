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
Device = Literal["kiosk", "phone"]


class Controls(Struct, frozen=True):
    """The screen that teaches, and its table.

    A sentence names a control only through a gap such as `{controls.bids:@eco.control.bid}`, which has a
    wording for each value. So it never names one that is not there.
    """

    table: TableOptions
    device: Device = "kiosk"
    headless: bool = False  # the table has no kiosk
    phones: bool = False  # some seat has one

    @property
    def die(self) -> Device | Literal["elsewhere", "app"]:
        """Where a real roll is entered: on this device, at a kiosk elsewhere, or nowhere."""
        if self.device == "kiosk" or self.table.phone_entry:
            return self.device
        return "app" if self.headless else "elsewhere"

    @property
    def cards(self) -> Device | Literal["elsewhere", "app"]:
        return "app" if self.table.cards == "app" else self.die

    @property
    def bids(self) -> Literal["open", "secret", "phone"]:
        """One bid on a phone seals them all."""
        return "phone" if self.device == "phone" else "secret" if self.phones else self.table.bids


class Point(Struct, frozen=True):
    text: Message
    picture: str | None = None  # a small one
    ours: Ours | None = None


def wrong_card(controls: Controls) -> list[Point]:
    """How to put a real card right, if there are any."""
    if controls.cards == "app":
        return []
    return [Point(Message(f"guide.wrong_card.{controls.cards}"), ours="app")]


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

    id: str
    seconds: float = READING_SECONDS
    about_keys: bool = False  # it describes the prompt's keys and not the board, and must not cover them
    subject: str | None = None  # the part of a phone's page that it describes, by its `data-subject`


# Words a lesson for one position, for as long as it matters and is true. On a phone, the scene has a seat.
Teach = Callable[[Scene, Controls], Lesson | None]


@dataclass(frozen=True, eq=False)
class Guide:
    steps: Callable[[Setup, Controls], Iterable[Step]]
    decks: Callable[[Setup, Any], Iterable[Deck]]  # given what everyone may see
    layout: Callable[[Setup, Controls], Layout]
    lessons: Mapping[str, Teach]  # by id, in the order of telling
    opening: tuple[str, ...]  # the few that may come before a player's first decision
