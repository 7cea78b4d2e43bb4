"""An edition that a browser has sent. It never opens by itself, so it cannot interrupt a game."""

from collections.abc import Callable, Generator
from functools import partial

from companion.core import Message
from companion.core.registry import title
from companion.kiosk.pages.stored import pages
from companion.kiosk.pages.stored.job import Job
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, PRIMARY, Look, Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.playtest.inbox import Sent

SIZE = 18
LINE = 25
INDENT = 20


def draw_received_key(p: Painter, rect: Rect, host: Host) -> bool:
    """The way to the one that has waited longest. False if none waits."""
    waiting = host.services.inbox.waiting
    if waiting:
        label = host.words("received.key", count=len(waiting))
        p.key(rect, "received", label, lambda: host.open(ReceivedPage(host, waiting[0])), look=PRIMARY)
    return bool(waiting)


class ReceivedPage(Screen):
    def __init__(self, host: Host, sent: Sent) -> None:
        super().__init__(host)
        self._sent = sent
        self._pages = pages.Pages()
        self._job: Job[None] | None = None

    @property
    def finished(self) -> bool:
        return self._sent not in self.host.services.inbox.waiting

    def refresh(self) -> bool:
        if fault := self._job and self._job.fault:
            self.host.say(fault, warning=True)
            self._job = None
        return bool(fault)

    def closed(self) -> None:
        if self._sent.status != "waiting":
            self.host.say(self._sent.answer)
        elif self.finished:
            self.host.say(Message("sent.refuse.superseded"))

    def draw(self, p: Painter, area: Rect) -> None:
        w, sent, checked = self.w, self._sent, self._sent.checked
        turning, body = self.page(p, area, w("received.title"), spare=pages.WIDTH)
        name, source, changes, keys = body.rows(60 if p.portrait else 36, 22, None, 64, gap=6)
        p.paragraph(name.inset(6, 0), w.show(checked.name), 28, theme.GOLD, bold=True)
        about = [Span(f"{w.show(title(checked.game))} · "), Span(sent.file, gives_way=True)]
        p.text(source.inset(6, 0), about, SIZE, theme.MUTED)
        if sent.clashes:
            changes, warning = changes.rows(None, 44 if p.portrait else LINE, gap=6)
            p.paragraph(warning.inset(6, 0), w("received.clash"), SIZE, theme.ORANGE)
        p.box(changes, theme.PANEL)
        self._changes(p, changes.inset(12, 6), turning)
        self._keys(p, keys)

    def _changes(self, p: Painter, rect: Rect, turning: Rect) -> None:
        w, checked = self.w, self._sent.checked
        summary, rest = rect.rows(LINE + 4, None, gap=0)
        p.text(summary, w.say(checked.summary), SIZE, bold=True)
        lines = [
            (line, index == 0)
            for change in checked.changes
            for index, line in enumerate(p.lines(Span(w.say(change)), SIZE, rest.w - INDENT))
        ]
        rows = rest.grid(int(rest.h // LINE), 1, gap=0)
        for row, (line, first) in zip(rows, self._pages.part(p, turning, lines, len(rows)), strict=False):
            bullet, text = row.cols(INDENT, None, gap=0)
            if first:
                p.disc(*bullet._replace(w=8).centre, 3, theme.MUTED)
            p.text(text, line, SIZE)

    def _keys(self, p: Painter, rect: Rect) -> None:
        w, sent, inbox = self.w, self._sent, self.host.services.inbox
        refuse, *cells = rect.grid(3 if sent.clashes else 2, gap=8)

        def key(cell: Rect, name: str, label: str, answer: Callable[[], None], look: Look) -> None:
            p.key(cell, name, label, None if self._job else partial(self._give, answer), look=look, size=20)

        key(refuse, "refuse_edition", w("received.refuse"), partial(inbox.refuse, sent), PLAIN)
        if sent.clashes:
            replace = partial(inbox.accept, sent, replace=True)
            key(cells[0], "replace_edition", w("received.replace"), replace, Look(theme.ALARM))
        label = w("received.keep_both" if sent.clashes else "received.accept")
        key(cells[-1], "accept_edition", label, partial(inbox.accept, sent), PRIMARY)

    def _give(self, answer: Callable[[], None]) -> None:
        """On another thread, since the kiosk never waits for the disk."""

        def steps() -> Generator[None, None, None]:
            answer()
            yield

        self._job = Job(steps())
