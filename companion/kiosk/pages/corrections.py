"""What the games' correction screens share: a tab for each group, and two ways to give a value."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from companion.core import Action, GameT, Refusal
from companion.kiosk import theme
from companion.kiosk.pads import Digits, Pager
from companion.kiosk.paint import CHOSEN, PLAIN, PRIMARY, Look, Painter, Press, Span
from companion.kiosk.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen


class Item(NamedTuple):
    name: str
    label: str | Sequence[Span]
    sub: str
    press: Press | None
    look: Look = PLAIN


class Tab(NamedTuple):
    name: str
    label: str | Sequence[Span]
    items: Callable[[], list[Item]]


class Corrections(Screen[GameT]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._tab = 0
        self._pager = Pager()

    def tabs(self) -> list[Tab]:
        raise NotImplementedError

    def seat_tabs(self, items: Callable[[int], list[Item]]) -> list[Tab]:
        seats = range(len(self.play.setup.players))
        return [Tab(f"seat.{seat}", self.seat(seat), partial(items, seat)) for seat in seats]

    def draw(self, p: Painter, area: Rect) -> None:
        hint, body = self.page(p, area, self.w("fix.title"), spare=area.w - 260)
        p.paragraph(hint.inset(4, 0), self.w("fix.hint"), 15, theme.MUTED, "right")
        tabs = self.tabs()
        across = 4 if p.portrait else ceil(len(tabs) / (2 if len(tabs) > 6 else 1))
        bar, items = body.rows(stack(ceil(len(tabs) / across)), None, gap=10)
        for index, (cell, tab) in enumerate(zip(bar.grid(len(tabs), across), tabs, strict=True)):
            look = CHOSEN if index == self._tab else Look(theme.PANEL)
            p.key(cell, f"tab.{tab.name}", tab.label, partial(self._turn_to, index), look=look, size=16)
        draw_items(p, items, self._pager, tabs[self._tab].items())

    def _turn_to(self, tab: int) -> None:
        self._tab, self._pager = tab, Pager()

    def correct(self, action: Action) -> Press:
        return lambda: self.answer(action, then=self.host.show_board)

    def number(
        self, name: str, what: str, now: str, action: Callable[[int], Action], seat: int | None = None
    ) -> Item:
        title = what[:1].upper() + what[1:] if seat is None else self.w("fix.whose", seat=seat, what=what)
        return Item(name, now, what, lambda: self.host.open(NumberPage(self.host, title, now, action)))

    def pick(self, title: str, items: Callable[[], list[Item]]) -> Press:
        return lambda: self.host.open(PickPage(self.host, title, items()))

    def pick_seat(self, name: str, title: str, now: int, action: Callable[[int], Action]) -> Item:
        seats = range(len(self.play.setup.players))
        items = [
            Item(f"to.{seat}", self.seat(seat), "", self.correct(action(seat)), chosen(seat == now))
            for seat in seats
        ]
        return Item(name, self.seat(now), title, self.pick(title, lambda: items))


class PickPage(Screen):
    def __init__(self, host: Host, title: str, items: list[Item]) -> None:
        super().__init__(host)
        self._title, self._items, self._pager = title, items, Pager()

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self._title)
        draw_items(p, body, self._pager, self._items)


class NumberPage(Screen):
    def __init__(self, host: Host, title: str, now: str, action: Callable[[int], Action]) -> None:
        super().__init__(host)
        self._title, self._now, self._action = title, now, action
        self._digits = Digits(longest=8)

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self._title)
        side, pad = body.grid(2, 1 if p.portrait else 2, gap=10)
        shown, confirm = side.rows(None, 1.5 * TOUCH)
        p.box(shown, theme.PANEL)
        now, new, outcome = shown.inset(14).rows(30, 80, None)
        value = self._digits.value
        p.text(now, self.w("fix.now", value=self._now), 20, theme.MUTED, "centre")
        p.text(new, "_" if value is None else f"{value:,}", 54, theme.GOLD, "centre", bold=True)
        self._digits.draw(p, pad, 3)
        press = None
        if value is not None:
            action = self._action(value)
            try:
                lines = [
                    self.w.say(entry) for entry in self.play.preview(action)[1:] if self.play.sees(entry)
                ]
                press = partial(self.answer, action, then=self.host.show_board)
            except Refusal as refusal:
                lines = [self.w.say(refusal.message)]
            p.paragraph(outcome, "\n".join(lines), 20, theme.TEXT if press else theme.BAD, "centre")
        p.key(confirm, "confirm", self.w("fix.confirm"), press, look=PRIMARY, size=20)


def chosen(current: bool, look: Look = PLAIN) -> Look:
    return look._replace(border=theme.GOLD) if current else look


def draw_items(p: Painter, rect: Rect, pager: Pager, items: Sequence[Item]) -> None:
    # Keys are as wide as their number allows, so that their captions fit.
    across = (2 if p.portrait else 4) + (len(items) > 12) + (len(items) > (33 if p.portrait else 30))
    for cell, item in pager.cells(p, rect, items, across, tallest=84):
        p.key(cell, item.name, item.label, item.press, item.sub, item.look, 20)
