"""What a game's `phone` part provides.

Beside it lie `page.js` (see `GamePage` in `static/page.d.ts`) and, if it needs them, other scripts,
`style.css` and `text.toml`. Its view for the big screen is `table/view.js` (see `static/table/view.d.ts`),
with `table/style.css`. Without one it gets a plain view.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic

from msgspec import Struct

from companion.core import Action, Card, Draw, Message, Name
from companion.core.beats import Beat
from companion.core.game import ActionT, EditionT, Game, OptionsT, OwnT, StateT, ViewT
from companion.core.registry import load_part
from companion.play.play import Play
from companion.text import Language, Words


def _nothing(*_: object) -> None:
    return None


def _turn_up(view: object, draw: Draw) -> Message:
    return Message("phone.entry.cards", {"count": draw.count})


def _plain_card(edition: object, deck: str, card: Card) -> tuple[Card, None]:
    return card, None


@dataclass(frozen=True)
class Page(Generic[StateT, ActionT, ViewT, OwnT, EditionT, OptionsT]):
    """What the game adds to a phone's messages, besides its views.

    The fields of each Struct become keys of the message. The page's types are generated from the
    functions' return annotations.
    """

    game: Game[StateT, ActionT, ViewT, OwnT, EditionT, OptionsT]
    public: Callable[[ViewT, EditionT, Language], Struct | None] = _nothing
    private: Callable[
        [Play[Game[StateT, ActionT, ViewT, OwnT, EditionT, OptionsT]], int | None, Words], Struct | None
    ] = _nothing
    charts: Callable[[Play[Game[StateT, ActionT, ViewT, OwnT, EditionT, OptionsT]]], Struct | None] = _nothing
    # For the big screen: its state's `big.game`, and a moment's `extra`. Both are for everyone's eyes.
    big: Callable[[Play[Game[StateT, ActionT, ViewT, OwnT, EditionT, OptionsT]], Words], Struct | None] = (
        _nothing
    )
    moment: Callable[[Beat, EditionT, Words], Struct | None] = _nothing
    # For a phone that enters the real cards: what it is told to do, and a card's name and picture in a deck.
    turn_up: Callable[[ViewT, Draw], Message] = _turn_up
    card: Callable[[EditionT, str, Card], tuple[Message | Name | Card, str | None]] = _plain_card
    # Moves that its own keys take back while the seat is still asked, so that no second key offers to.
    takes_back: tuple[type[Action], ...] = ()
    wording: tuple[str, ...] = ()  # the starts of the game's keys that its scripts use, besides "page."


@cache
def page_of(game: str) -> Page:
    return load_part(game, "phone", Page)
