"""Asks what really happened on the game's own board, drawn as it was at the time."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from companion.core import Action, Message, Refusal
from companion.core.beats import Beat
from companion.kiosk.board.timeline import Timeline
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Look, Painter, Press
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.play.lineup import Lineup
from companion.play.moves import Move
from companion.play.steps import seat_of
from companion.table.commands import Answer, Command
from companion.table.seats.seating import Seating
from companion.text import Words


class Asking(NamedTuple):
    head: Move
    lineup: Lineup
    seat: int | None  # whose decision it is
    title: Message
    details: tuple[Message, ...]
    answer: Callable[[Action], object]
    key: tuple[str, Press] | None = None  # the name of one more key, and what it does


class Past:
    """The host of a board in the past. What the board sends goes to the amendment, and not to the Table."""

    def __init__(self, host: Host, asking: Asking) -> None:
        play = host.snapshot.play
        assert play
        options = replace(play.table_options, bids="open", guided=False, hidden=play.hidden)
        play = replace(
            play, head=asking.head, table_options=options, redo=None, auto_passing={}, pass_ended={}
        )
        play = play.seated(asking.lineup._replace(computers={}))
        self.snapshot = replace(host.snapshot, play=play, seating=Seating(""))
        self.words = Words(host.words.lang, play.setup.players)
        self.timeline = Timeline(lambda: 0, host.speaker, calm=True)
        self.timeline.show([Beat(title=asking.title, details=asking.details, seconds=inf)])
        self.seat = asking.seat
        self._host, self._asking = host, asking

    def __getattr__(self, name: str) -> Any:
        return getattr(self._host, name)

    def send(self, command: Command, then: Callable[[], object] | None = None) -> None:
        actions = command.actions if isinstance(command, Answer) else ()
        if len(actions) != 1 or seat_of(actions[0]) != self.seat:
            raise Refusal("amend.refuse.other")
        self._asking.answer(actions[0])
        if then:
            then()

    def draw_keys(self, p: Painter, rect: Rect) -> None:
        """In place of the header's."""
        own, cancel = rect.grid(2)
        if self._asking.key:
            name, press = self._asking.key
            p.key(own, name, self.words(f"amend.key.{name}"), press, look=Look(theme.SUGGESTION), size=16)
        p.key(cancel, "back", self.words("key.cancel"), self._host.back, size=16)


class PastPage(Screen):
    def __init__(self, host: Host, asking: Asking) -> None:
        super().__init__(host)
        self._board = part_of(self.play.game.name).board(cast(Host, Past(host, asking)))

    def draw(self, p: Painter, area: Rect) -> None:
        # So that nobody takes it for the game as it stands.
        p.box(p.area, theme.NIGHT, 0, theme.GOLD, 3)
        self._board.draw(p, area)
