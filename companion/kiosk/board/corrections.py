"""What the games' correction screens share: a tab for each group, and three ways to give a value."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from companion.core import Action, GameT, Refusal
from companion.kiosk.board.pads import Digits, Pager
from companion.kiosk.pages.amending.beginnings import amend_start
from companion.kiosk.pages.amending.wrong import WrongPage
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Look, Painter, Press, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.table.telling import story

STEP = Look(theme.PANEL, theme.GOLD)


class Steps(NamedTuple):
    """The keys on either side of a number. One with nothing to press would leave its range."""

    size: int
    down: Press | None
    up: Press | None


class Item(NamedTuple):
    name: str
    label: str | Sequence[Span]
    sub: str
    press: Press | None
    look: Look = PLAIN
    steps: Steps | None = None


class Tab(NamedTuple):
    name: str
    label: str | Sequence[Span]
    items: Callable[[], list[Item]]


class Corrections(Screen[GameT]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._tab = 0
        self._opened_at = self.play.head
        self._pager = Pager()

    def tabs(self) -> list[Tab]:
        raise NotImplementedError

    def seat_tabs(self, items: Callable[[int], list[Item]]) -> list[Tab]:
        seats = range(len(self.play.setup.players))
        return [Tab(f"seat.{seat}", self.seat(seat), partial(items, seat)) for seat in seats]

    def draw(self, p: Painter, area: Rect) -> None:
        done, body = page_with_amend(self, p, area, self.w("fix.title"), self.amend_instead, spare=120)
        p.key(done, "finish", self.w("fix.done"), self.host.show_board, look=PRIMARY, size=20)
        body, foot = body.rows(None, 64 if p.portrait else 24)
        self._draw_news(p, foot.inset(6, 0))
        tabs = self.tabs()
        across = 4 if p.portrait else ceil(len(tabs) / (2 if len(tabs) > 6 else 1))
        bar, items = body.rows(stack(ceil(len(tabs) / across)), None, gap=8)
        for index, (cell, tab) in enumerate(zip(bar.grid(len(tabs), across), tabs, strict=True)):
            look = CHOSEN if index == self._tab else Look(theme.PANEL)
            p.key(cell, f"tab.{tab.name}", tab.label, partial(self._turn_to, index), look=look, size=16)
        draw_items(p, items, self._pager, tabs[self._tab].items())

    def amend_instead(self) -> None:
        """Back to the list of entries, or on to it from a card that was already used."""
        while self in self.host.pages:
            self.host.back()
        if not isinstance(self.host.pages.top, WrongPage):
            self.host.open(WrongPage(self.host, partial(type(self), self.host)))

    def _draw_news(self, p: Painter, rect: Rect) -> None:
        """What the last correction did, and what followed from it, such as a bankruptcy."""
        head, w = self.play.head, self.w
        told = story.beats(self.play, head) if head.corrects and head is not self._opened_at else ()
        if not told:
            p.paragraph(rect, w("fix.hint"), 16, theme.MUTED, "centre")
            return
        news = [Span(w("list.stop").join(w.say(beat.title) for beat in told), gives_way=True)]
        p.text(rect, news, 18, theme.GOLD, "centre")

    def _turn_to(self, tab: int) -> None:
        self._tab, self._pager = tab, Pager()

    def correct(self, action: Action) -> Press:
        return partial(self.answer, action, then=self._come_back)

    def _come_back(self) -> None:
        """From the pages that asked for the value."""
        while self in self.host.pages[:-1]:
            self.host.back()

    def number(
        self,
        name: str,
        what: str,
        now: int | None,
        action: Callable[[int], Action],
        seat: int | None = None,
        show: Callable[[int], str] = str,
        step: int = 1,
    ) -> Item:
        """`now` is None while it is hidden. It then has no steps, since their range would give it away."""
        title = what[:1].upper() + what[1:] if seat is None else self.w("fix.whose", seat=seat, what=what)
        shown = "?" if now is None else show(now)

        def ask() -> None:
            self.host.open(NumberPage(self.host, title, shown, action, self.correct))

        return Item(name, shown, what, ask, steps=None if now is None else self.steps(now, action, step))

    def steps(self, now: int, action: Callable[[int], Action], size: int = 1) -> Steps:
        down, up = (action(now + change) for change in (-size, size))
        return Steps(size, *(self.correct(each) if self.may_step(each) else None for each in (down, up)))

    def may_step(self, action: Action) -> bool:
        try:
            self.play.preview(action)
        except Refusal:
            return False
        return True

    def pick(self, title: str, items: Callable[[], list[Item]], amend: Press | None = None) -> Press:
        """`amend` is offered for what was probably entered wrongly, since a correction has no effects."""
        return lambda: self.host.open(PickPage(self.host, title, items(), amend))

    def pick_seat(self, name: str, title: str, now: int, action: Callable[[int], Action]) -> Item:
        seats = range(len(self.play.setup.players))
        items = [
            Item(f"to.{seat}", self.seat(seat), "", self.correct(action(seat)), chosen(seat == now))
            for seat in seats
        ]
        return Item(name, self.seat(now), title, self.pick(title, lambda: items, partial(amend_start, self)))


class PickPage(Screen):
    def __init__(self, host: Host, title: str, items: list[Item], amend: Press | None) -> None:
        super().__init__(host)
        self._title, self._items, self._amend, self._pager = title, items, amend, Pager()

    def draw(self, p: Painter, area: Rect) -> None:
        _, body = page_with_amend(self, p, area, self._title, self._amend)
        draw_items(p, body, self._pager, self._items)


class NumberPage(Screen):
    def __init__(
        self,
        host: Host,
        title: str,
        now: str,
        action: Callable[[int], Action],
        correct: Callable[[Action], Press],
    ) -> None:
        super().__init__(host)
        self._title, self._now, self._action, self._correct = title, now, action, correct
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
                press = self._correct(action)
            except Refusal as refusal:
                lines = [self.w.say(refusal.message)]
            p.paragraph(outcome, "\n".join(lines), 20, theme.TEXT if press else theme.GOLD, "centre")
        p.key(confirm, "confirm", self.w("fix.confirm"), press, look=PRIMARY, size=20)


def page_with_amend(
    screen: Screen, p: Painter, area: Rect, title: str, amend: Press | None, spare: float = 0
) -> tuple[Rect, Rect]:
    """As `Screen.page`, with a key that leads to the better way when the mistake is known."""
    if not amend:
        return screen.page(p, area, title, spare)
    if p.portrait:
        room, body = screen.page(p, area, title, spare)
        key, body = body.rows(TOUCH, None, gap=8)
    else:
        room, body = screen.page(p, area, title, spare + 244)
        key, room = room.cols(240, None)
    label, sub = screen.w("amend.key.instead"), screen.w("amend.key.instead_sub")
    p.key(key, "amend", label, amend, sub, Look(theme.SUGGESTION, sub=theme.TEXT), 17)
    return room, body


def chosen(current: bool, look: Look = PLAIN) -> Look:
    return look._replace(border=theme.GOLD) if current else look


def draw_items(p: Painter, rect: Rect, pager: Pager, items: Sequence[Item]) -> None:
    # Keys are as wide as their number allows, so that their captions fit.
    across = (2 if p.portrait else 4) + (len(items) > 12) + (len(items) > (33 if p.portrait else 30))
    if any(item.steps for item in items):
        across = 2 if p.portrait else 3
    for cell, item in pager.cells(p, rect, items, across, tallest=84):
        if item.steps:
            cell = _draw_steps(p, cell, item.name, item.steps)
        p.key(cell, item.name, item.label, item.press, item.sub, item.look, 20)


def _draw_steps(p: Painter, rect: Rect, name: str, steps: Steps) -> Rect:
    """Returns the room between them."""
    width = TOUCH if steps.size < 10 else 58
    down, middle, up = rect.inset(3, 0).cols(width, None, width, gap=1)
    p.key(down, f"{name}.down", f"−{steps.size}", steps.down, look=STEP, size=20, repeats=True)
    p.key(up, f"{name}.up", f"+{steps.size}", steps.up, look=STEP, size=20, repeats=True)
    return middle
