"""Notices float over the screen for a few seconds, one at a time, and take no tap."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.core import Message
from companion.kiosk.render import theme
from companion.kiosk.render.painter import LEADING, Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.services import Services
from companion.table.snapshot import News, Snapshot
from companion.text import Words

SECONDS = 5
SIZE = 18
TOP = 58  # below the header
MOST_LINES = 4  # a longer notice is set smaller


class Toast(NamedTuple):
    message: Message
    warning: bool
    until: float

    def draw(self, p: Painter, words: Words, top: float) -> None:
        text = words.say(self.message)
        size = 24 if p.large else SIZE
        lines = p.lines(Span(text), size, p.area.w - 72)
        width = max(p.width(Span(line), size) for line in lines) + 32
        height = min(len(lines), MOST_LINES) * size * LEADING + 18
        rect = Rect(0, top, p.area.w, height).middle(min(width, p.area.w - 40), height)
        p.box(rect.inset(-2), theme.NIGHT, 12)
        p.box(rect, theme.ORANGE if self.warning else theme.TEXT, 10)
        p.paragraph(rect.inset(12, 3), text, size, theme.INK, "centre")


class Notices:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.toast: Toast | None = None
        self._clock = clock
        self._reader_notice: Message | None = None
        self._told = 0  # the number of the last news shown

    def say(self, message: Message, warning: bool = False) -> None:
        self.toast = Toast(message, warning, self._clock() + SECONDS)

    def dismiss(self) -> None:
        self.toast = None

    def tick(self, snapshot: Snapshot, services: Services) -> None:
        """Say what is new at the Table or from the services, and drop a notice that has had its time."""
        if (notice := services.reader_notice) and notice is not self._reader_notice:
            self._reader_notice = notice
            self.say(notice)
        if (news := snapshot.news) and news[-1].number > self._told:
            self._tell(news)
        if self.toast and self._clock() > self.toast.until:
            self.dismiss()
        if not self.toast and (fault := services.take_fault()):
            self.say(fault, warning=True)

    def _tell(self, news: Sequence[News]) -> None:
        """Two often come together, as when a phone takes a seat and names it."""
        *earlier, last = [each.message for each in news if each.number > self._told]
        if not earlier and len(news) > 1 and self.toast and self.toast.message is news[-2].message:
            earlier = [self.toast.message]
        self._told = news[-1].number
        self.say(Message("list.both", {"first": earlier[-1], "second": last}) if earlier else last)
