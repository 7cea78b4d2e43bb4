"""What a game waits for, and the actions that answer it."""

from msgspec import Struct

from companion.core.dice import FACES
from companion.core.messages import Message, Refusal

Card = int | str


class Action(Struct, frozen=True, gc=False, tag_field="type", omit_defaults=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def sealed(self) -> bool:
        """Whether the others must not see it until everyone has answered."""
        return False

    @property
    def witnessed(self) -> bool:
        """Whether it tells of something that the whole table saw, which a phone cannot vouch for."""
        return False


class Decision(Action, frozen=True):
    """A player's own choice, unlike what a die or a card showed."""

    seat: int


class Correction(Action, frozen=True):
    """Brings the app into line with the physical table, at any moment."""


class End(Action, frozen=True, tag="end"):
    """Ends the game at any moment, to be scored as it stands."""


class Roll(Action, frozen=True, tag="roll"):
    face: int


class Draw(Struct, frozen=True):
    """`count` cards are due from those `left` of a deck's `cards`, after its nth shuffle."""

    deck: str
    shuffle: int
    cards: tuple[Card, ...]
    left: tuple[Card, ...]
    count: int


class Prompt(Struct, frozen=True, gc=False):
    """What the game waits for. `stage` stays the same while several answers to it come in."""

    kind: str
    stage: tuple[int | str, ...]
    seats: tuple[int, ...] = ()
    draw: Draw | None = None
    sealed: tuple[int, ...] = ()  # the seats whose answers lie sealed until all are in

    @property
    def period(self) -> int:
        """The round or the turn, from 1."""
        return int(self.stage[0])


def check_seat(seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise Refusal("refuse.seat", number=seat, last=seats - 1)


def check_face(face: int) -> None:
    if face not in FACES:
        raise Refusal("refuse.face", face=face)


def check_range(value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal("refuse.range", value=value, least=least, most=most)


def check_due(game: str, action: Action, due: Prompt | str, answers: str) -> None:
    """Refuse an action unless the prompt, or its kind, is the one that it `answers`."""
    kind = due if isinstance(due, str) else due.kind
    if kind == "over":
        raise Refusal("refuse.over")
    if kind != answers:
        raise Refusal(
            "refuse.not_due",
            action=Message(f"{game}.action.{action.kind}"),
            due=Message(f"{game}.due.{kind}"),
        )
