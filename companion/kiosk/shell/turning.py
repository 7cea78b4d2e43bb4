"""Turns the picture of a screen that lies flat to whoever must decide, when no tap can go astray."""

from collections.abc import Callable
from math import inf

from companion.core.guide import Lesson
from companion.kiosk.board.live import LiveBoard
from companion.kiosk.screen import Host

PAUSE_SECONDS = 1.0  # with no tap, so that one person can make several entries in a row
NO_ENTRY = ("moment", "skip", "lesson", "turn", "enter", "again")  # keys that begin none


class Turning:
    def __init__(self, host: Host, clock: Callable[[], float]) -> None:
        self._host, self._clock = host, clock
        self._fingers: set[int] = set()
        self._used_at = -inf
        self._entry: object = None  # the question that someone has begun to answer
        self._overruled: object = None  # the player from whom it was turned away by hand

    def touched(self, finger: int) -> None:
        self._fingers.add(finger)

    def lifted(self, finger: int) -> None:
        self._fingers.discard(finger)
        self._used_at = self._clock()

    def pressed(self, board: LiveBoard, key: str) -> None:
        """A key of the board, by touch or on the keypad."""
        self._used_at = self._clock()
        if not (self._host.pages or key.startswith(NO_ENTRY)):
            self._entry = (board, board.asked)

    def tick(self, board: LiveBoard) -> bool:
        """True if it has turned."""
        device, panel = self._host.device, self._host.device.panel
        if self._fingers or (side := self._wanted(board)) is None or side == panel.facing:
            return False
        panel.facing = side
        device.taps.turned()
        return True

    def _wanted(self, board: LiveBoard) -> int | None:
        host, panel, play = self._host, self._host.device.panel, self._host.snapshot.play
        if not panel.flat:
            return panel.rotation
        seat = board.decider if play and not host.pages else None
        player = (play.id, play.marks[seat]) if play and seat is not None else None
        if panel.by_hand is not None:
            side, panel.by_hand, self._overruled = panel.by_hand, None, player
            return side
        if not play or seat is None or player == self._overruled:
            return None
        self._overruled = None
        if self._entry != (board, board.asked):
            self._entry = None
        timeline = host.timeline
        showing = timeline.tumble or (timeline.moment and not isinstance(timeline.moment, Lesson))
        if self._entry or showing or self._clock() - self._used_at < PAUSE_SECONDS:
            return None
        return play.table_options.side(play.marks[seat])
