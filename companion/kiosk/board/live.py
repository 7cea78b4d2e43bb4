"""The board of the game on the table, with the header's keys.

While the last move is still being shown, it holds back the prompt that would give the outcome away.
"""

from functools import cached_property, partial

from msgspec.structs import replace

from companion.core import Correction
from companion.kiosk.board.die import draw_thrown_die
from companion.kiosk.board.frame import Board
from companion.kiosk.board.recent import beside_board, draw_recent
from companion.kiosk.board.timeline import Tumble
from companion.kiosk.board.turn_key import draw_turn_key, turn_by_hand
from companion.kiosk.pages.amending.wrong import WrongPage
from companion.kiosk.pages.join import JoinPage
from companion.kiosk.pages.log import LogPage
from companion.kiosk.pages.menu.page import MenuPage
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Screen
from companion.kiosk.shell.keypad import Pad
from companion.table.commands import Redo, Undo

STEADY_KEYS = ("wrong", "log", "join", "turn", "menu")  # the same whatever has happened


class LiveBoard(Screen):
    """One is made for each prompt, so half-made choices end with their prompt."""

    asked: int | None = None  # the seat that the prompt names, as last drawn

    @cached_property
    def _board(self) -> Board:
        """Made when it is first drawn, so that a fault in making it is one more fault in drawing."""
        return part_of(self.play.game.name).board(self.host)

    def often_twice(self, key: str) -> bool:
        return self._board.often_twice(key)

    @cached_property
    def _seals(self) -> bool:
        """Whether everyone answers this prompt unseen by the others, here or on paper."""
        game, head = self.play.game, self.play.head
        return (
            game.seals_answers
            and bool(head.prompt.seats)
            and any(action.sealed for action in game.choices(head.state))
        )

    @property
    def _secret(self) -> bool:
        return self._seals and bool(
            self.play.table_options.bids == "secret" or self.host.snapshot.seating.phones
        )

    @property
    def pad(self) -> Pad:
        return self._board.pad._replace(secret=self._secret)

    @property
    def decider(self) -> int | None:
        """Whose move is to be entered at this screen. Answers shown on paper are anyone's to enter."""
        play, prompt = self.play, self.play.head.prompt
        seat = play.game.turn(play.head.state) if prompt.draw else self.asked
        if seat is None or seat in play.computers or (self._seals and not self._secret):
            return None
        only_here = (prompt.draw or prompt.kind == "roll") and not play.table_options.phone_entry
        return seat if only_here or seat not in self.host.snapshot.seating.phones else None

    def _turn(self) -> None:
        if self._secret or self.play.hidden:  # or what only one player may see would face the next
            del self._board
        turn_by_hand(self.host)

    def draw(self, p: Painter, area: Rect) -> None:
        timeline = self.host.timeline
        if p.roomy and not self.play.over:  # the results need the room, and tell the ending themselves
            area, side = beside_board(p, area)
            draw_recent(self, p, side)
        if tumble := timeline.tumble:
            board = self._draw_tumble(p, area, tumble)
        else:
            board = self._board
            board.draw(p, area)
            self.asked = board.asked
        if timeline.holds_prompt:
            p.targets.clear()
            p.touch(area.rows(TOUCH, None)[1], "skip" if timeline.suspense else "moment", timeline.finish)
            if not tumble:
                self._cover(p, board.prompt_rect._replace(x=area.x, w=area.w))
        self._header_keys(p, *board.key_room.cols(None, 76 if p.large else 64, TOUCH, TOUCH, TOUCH, gap=2))

    def _draw_tumble(self, p: Painter, area: Rect, tumble: Tumble) -> Board:
        """The die, over the board as it was before the roll. Returns that board."""
        host, play = self.host, self.play
        before = host.showing(replace(play, head=tumble.before), seating=host.snapshot.seating)
        board = part_of(play.game.name).board(before)
        with p.still(unless=False):
            board.draw(p, area)
        top = area.y + TOUCH
        tray = area._replace(y=top, h=board.prompt_rect.y - top).middle(210, 170)
        p.box(tray, theme.NIGHT, 10, theme.LINE)
        die, hint = tray.inset(6).rows(None, 20, gap=0)
        p.text(hint, self.w("kiosk.skip"), 16, theme.MUTED, "centre")
        draw_thrown_die(p, die.middle(130, 130), play.die.mark(tumble.face), play.die.marks)
        return board

    def _cover(self, p: Painter, rect: Rect) -> None:
        p.box(rect.inset(-1), theme.NIGHT, 0)
        p.box(rect, theme.PANEL, 10)
        p.text(rect, self.w("kiosk.skip"), 20, theme.MUTED, "centre")

    def _header_keys(self, p: Painter, undo: Rect, redo: Rect, log: Rect, join: Rect, menu: Rect) -> None:
        host, w = self.host, self.w
        press_undo = partial(host.send, Undo(self.play.revision)) if host.snapshot.undo else None
        p.key(undo, "undo", w("key.undo"), press_undo, "" if p.large else self._undo_name(), size=16)
        if self.play.redo:  # only just after an undo, and the menu has the other key too
            p.key(redo, "redo", w("key.redo"), partial(host.send, Redo()), size=14)
        else:
            wrong = WrongPage(host, self._board.corrections)
            p.key(redo, "wrong", "", partial(host.open, wrong))
            p.paragraph(redo, w("wrong.key"), 14, align="centre", bold=True, leading=1.15)  # edge to edge
        p.key(log, "log", w("key.log"), lambda: host.open(LogPage(host)), size=15)
        if host.device.panel.flat:  # the menu then has the code
            draw_turn_key(p, join, self._turn)
        else:
            p.key(join, "join", "QR", lambda: host.open(JoinPage(host)), size=15)
        p.key(menu, "menu", "≡", lambda: host.open(MenuPage(host, self._board.corrections)), size=22)

    def _undo_name(self) -> str:
        undo = self.host.snapshot.undo
        if undo and undo.event.amendment:
            return self.w("amend.key.undo")
        if not undo or not self.play.sees(undo.move.headlines[0]):
            return ""
        if undo.event.reveal:
            return self.w("key.undo_reveal")
        action = undo.move.actions[0]
        corrects = isinstance(action, Correction)
        return self.w("key.undo_correction" if corrects else f"{self.play.game.name}.action.{action.kind}")
