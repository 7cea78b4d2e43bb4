"""Asks what really happened on the game's own board, drawn as it was at the time."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from companion.core import Action, Message, Refusal
from companion.core.beats import Beat
from companion.kiosk.board.frame import Asking
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Look, Painter, Press
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.kiosk.shell.keypad import Pad
from companion.kiosk.shell.pending import Then
from companion.play.lineup import Lineup
from companion.play.moves import Move
from companion.play.steps import seat_of
from companion.table.commands import Answer, Command


class Question(NamedTuple):
    head: Move
    lineup: Lineup
    seat: int | None  # whose decision it is
    title: Message
    details: tuple[Message, ...]
    answer: Callable[[Action], object]
    key: tuple[str, Press] | None = None  # the name of one more key, and what it does


class EarlierBoardPage(Screen):
    def __init__(self, host: Host, question: Question) -> None:
        super().__init__(host)
        self._question = question
        options = replace(self.play.table_options, bids="open", guided=False, hidden=self.play.hidden)
        play = replace(
            self.play, head=question.head, table_options=options, redo=None, auto_passing={}, pass_ended={}
        )
        then = host.showing(play.seated(question.lineup._replace(computers={})), self._send)
        then.timeline.show([Beat(title=question.title, details=question.details, seconds=inf)])
        self._board = part_of(play.game.name).board(then)
        self._board.asking = Asking(question.seat)

    @property
    def pad(self) -> Pad:
        return self._board.pad

    def _send(self, command: Command, then: Then | None = None) -> None:
        """What the board sends goes to the amendment, and not to the Table."""
        actions = command.actions if isinstance(command, Answer) else ()
        if len(actions) != 1 or seat_of(actions[0]) != self._question.seat:
            raise Refusal("amend.refuse.other")
        self._question.answer(actions[0])
        if then:
            then()

    def draw(self, p: Painter, area: Rect) -> None:
        # So that nobody takes it for the game as it stands.
        p.box(p.area, theme.NIGHT, 0, theme.GOLD, 3)
        self._board.draw(p, area)
        own, cancel = self._board.key_room.grid(2)
        if self._question.key:
            name, press = self._question.key
            p.key(own, name, self.w(f"amend.key.{name}"), press, look=Look(theme.SUGGESTION), size=16)
        p.key(cancel, "back", self.w("key.cancel"), self.host.back, size=16)
