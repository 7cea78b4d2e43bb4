"""A hint for a player at the kiosk, and why the computers made their moves."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from companion.autoplay.bots import Reason
from companion.core import Action
from companion.kiosk.board.pads import draw_switch
from companion.kiosk.pages.stored.job import Job
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.table.coach import hints, reasons
from companion.table.coach.reasons import Case
from companion.table.coach.thinker import has_coach
from companion.table.commands import AskHint, SetTableOptions

T = TypeVar("T")


def has_something(host: Host) -> bool:
    play = host.snapshot.play
    return bool(play and has_coach(play.game.name) and (play.computers or hints.allowed(play)))


def draw_coach_key(p: Painter, rect: Rect, host: Host) -> None:
    p.key(rect, "coach", "", lambda: host.open(CoachPage(host)))
    p.icon(rect.middle(28, 28), "bulb", theme.GOLD)


def _once(work: Callable[[], T]) -> Generator[T, None, None]:
    yield work()


class CoachPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._opened_in = self.play  # the list stays still while the computers play on
        self._moves, self._first = reasons.moves(self.play), 0
        self._per_page = 1 if host.device.panel.style.large else 2
        self._hinting = bool(self._seats) or not self.play.computers
        self._hint: tuple[int, str, Job[tuple[Action, Reason]]] | None = None  # with its seat and prompt
        self._reasons: Job[list[tuple[Case, Reason]]] | None = None

    def opened(self) -> None:
        self._show(self._hinting)

    @property
    def finished(self) -> bool:
        """A hint is for one decision, and must not stay in sight after it."""
        if self.play.people != self._opened_in.people or self.play.id != self._opened_in.id:
            return True
        return self._hint is not None and (
            self._hint[0] not in self._seats or self._hint[1] != self.play.prompt_id
        )

    def refresh(self) -> bool:
        return bool(self._hint and self._hint[2].has_news()) | bool(
            self._reasons and self._reasons.has_news()
        )

    @property
    def _seats(self) -> list[int]:
        return [seat for seat in hints.seats(self.play) if seat not in self.host.snapshot.seating.phones]

    def _show(self, hinting: bool) -> None:
        self._hinting, self._hint = hinting, None
        if not hinting:
            self._turn_to(self._first)
        elif self._seats and hints.is_alone(self.play):
            self._ask(self._seats[0])

    def _ask(self, seat: int) -> None:
        prompt = self.play.prompt_id

        def think() -> None:
            self._hint = (seat, prompt, Job(_once(partial(hints.hint, self.play, seat))))

        self.host.send(AskHint(prompt, seat), think)

    def _turn_to(self, first: int) -> None:
        moves = self._moves[first : first + self._per_page]
        self._first, self._reasons = first, Job(_once(partial(reasons.explained, self._opened_in, moves)))

    def draw(self, p: Painter, area: Rect) -> None:
        w = self.w
        tabs, body = self.page(p, area, w("coach.title"), spare=280 if p.portrait else 400)
        for cell, (name, hinting) in zip(tabs.grid(2), (("hint", True), ("why", False)), strict=True):
            look = CHOSEN if hinting == self._hinting else PLAIN
            p.key(cell, name, w(f"coach.{name}"), partial(self._show, hinting), look=look)
        if not self._hinting:
            self._draw_reasons(p, body)
        elif self._hint:
            self._draw_hint(p, body, self._hint[0], self._hint[2])
        else:
            self._draw_offer(p, body)

    def _say(self, p: Painter, rect: Rect, text: str) -> None:
        p.paragraph(rect.inset(24, 0), text, 22, theme.MUTED, "centre")

    def _draw_offer(self, p: Painter, rect: Rect) -> None:
        w, play, seats = self.w, self.play, self._seats
        options = play.table_options
        if not hints.is_alone(play):
            rect, row = rect.rows(None, 56)
            press = partial(self.host.send, SetTableOptions(replace(options, hints=not options.hints)))
            label, sub = draw_switch(p, row, "option.hints", options.hints, press).rows(24, None, gap=0)
            p.text(label, w("coach.option"), 18, bold=True)
            p.text(sub, w("coach.option_sub"), 14, theme.MUTED)
        if not seats:
            why = "not_now" if hints.allowed(play) else "untracked" if options.hints else "off"
            self._say(p, rect, w(f"coach.{why}"))
            return
        caption, keys = rect.rows(80, None)
        secret = hints.is_secret(play)
        text, colour = (w("coach.look_away"), theme.GOLD) if secret else (w("coach.who"), theme.TEXT)
        p.paragraph(caption.inset(12, 0), text, 24, colour, "centre", bold=True)
        keys = keys._replace(h=min(keys.h, stack(len(seats), 72))).inset(0 if p.portrait else 150, 0)
        for cell, seat in zip(keys.grid(len(seats), 1), seats, strict=True):
            p.key(cell, f"hint.{seat}", self.seat(seat), partial(self._ask, seat), size=22)

    def _draw_hint(self, p: Painter, rect: Rect, seat: int, job: Job[tuple[Action, Reason]]) -> None:
        w, host = self.w, self.host
        if not job.latest:
            self._say(p, rect, w.say(job.fault) if job.fault else w("coach.thinking"))
            return
        (action, reason), (card, keys) = job.latest, rect.rows(None, 64, gap=8)
        self._draw_reason(p, card, self.seat(seat), reason, 34, 22)
        close, follow = keys.grid(2, gap=8)
        p.key(close, "close", w("coach.close"), host.show_board, size=20)
        press = partial(self.answer, action, then=host.show_board)
        p.key(follow, "follow", w("coach.follow"), press, look=PRIMARY, size=20)

    def _draw_reasons(self, p: Painter, rect: Rect) -> None:
        w, job, first = self.w, self._reasons, self._first
        if not self._moves:
            self._say(p, rect, w("coach.after_the_end" if self.play.hidden else "coach.no_moves"))
            return
        cards, keys = rect.rows(None, TOUCH)
        if job and job.latest:
            for card, (case, reason) in zip(cards.grid(self._per_page, 1), job.latest, strict=False):
                who = [*self.seat(case.seen.seat), Span(f"  {w.say(case.when)}", theme.MUTED)]
                self._draw_reason(p, card, who, reason, 22, 18)
        else:
            self._say(p, cards, w.say(job.fault) if job and job.fault else w("coach.thinking"))
        for cell, name, to in zip(
            keys.grid(2), ("earlier", "later"), (first + self._per_page, first - self._per_page), strict=True
        ):
            press = partial(self._turn_to, to) if 0 <= to < len(self._moves) else None
            p.key(cell, name, w(f"coach.{name}"), press)

    def _draw_reason(
        self, p: Painter, rect: Rect, who: list[Span], reason: Reason, large: int, size: int
    ) -> None:
        p.box(rect, theme.PANEL, 10)
        name, move, why = rect.inset(14, 6).rows(size + 6, large * 1.3 + p.ruby, None, gap=0)
        p.text(name, who, size)
        p.text(move, self.w.say(reason.move), large, theme.GOLD, bold=True)
        text = "\n".join(self.w.say(line) for line in reason.why)
        if not p.large:  # it stays under its move, however much room there is
            lines = len(p.lines(Span(text), size, why.w))
            why = why._replace(h=min(why.h, 12 + (1.5 * size + p.ruby) * lines))
        p.paragraph(why, text, size, leading=1.25 if p.large else 1.4)
