"""What a phone asks the kiosk to allow: a seat, a big screen or a proposal. Play goes on beneath it."""

from functools import partial
from typing import NamedTuple

from companion.core import Message
from companion.kiosk.pages.stored.pages import packed
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host
from companion.kiosk.shell.notices import TOP
from companion.table.commands import Admit, AdmitScreen, Command, Vote
from companion.table.proposals.wording import question
from companion.table.seats import screens
from companion.table.snapshot import Snapshot

SIZE, LINE = 16, 20
MOST_LINES, MOST_UPRIGHT = 4, 8  # of details on a page, so that the prompt stays clear
MARGIN = 8


class Request(NamedTuple):
    text: Message
    allow: Command
    refuse: Command
    details: tuple[Message, ...] = ()
    waiting: tuple[int, ...] = ()  # the seats whose Allow would do as well as the kiosk's


def waiting_requests(snapshot: Snapshot) -> list[Request]:
    requests = [
        Request(snapshot.request(seat), Admit(seat, token, allow=True), Admit(seat, token, allow=False))
        for seat, token in snapshot.seating.asking.items()
    ]
    if proposal := snapshot.proposal:
        (text, details), vote = question(snapshot), partial(Vote, proposal.id)
        requests.append(Request(text, vote(allow=True), vote(allow=False), tuple(details), proposal.waiting))
    for number, text in screens.questions(snapshot).items():
        requests.append(Request(text, AdmitScreen(number, allow=True), AdmitScreen(number, allow=False)))
    return requests


class Requests:
    """One is shown at a time. "Later" folds them into a key on the board's header, until a new one comes."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._waiting = waiting_requests(host.snapshot)
        self._put_off: set[Command] = set()  # each one's Allow
        self._page = 0

    @property
    def _shown(self) -> Request | None:
        return next((each for each in self._waiting if each.allow not in self._put_off), None)

    def follow(self, expected: bool) -> None:
        """The change is `expected` when a tap here brought it about."""
        before, self._waiting = self._shown, waiting_requests(self._host.snapshot)
        self._put_off &= {each.allow for each in self._waiting}
        shown = self._shown
        if is_another := shown is not None and (not before or before.allow != shown.allow):
            self._page = 0
        if is_another or (shown != before and not expected):
            self._host.device.taps.surprise()

    def draw(self, p: Painter) -> float:
        """Returns how far down the screen is still clear for a notice."""
        if request := self._shown:
            return self._draw_request(p, request) + MARGIN
        if self._waiting and not self._host.pages:
            rect, label = Rect(6, 6, 112, TOUCH), self._host.words("request.key", count=len(self._waiting))
            p.box(rect, theme.NIGHT, 0)
            p.key(rect, "requests", label, self._put_off.clear, look=PRIMARY, size=16)
        return TOP

    def _draw_request(self, p: Painter, request: Request) -> float:
        """The keys are above the details, so they stay put as the list grows. Returns its lower edge."""
        w, width = self._host.words, min(760, p.area.w - 12)
        blocks = [p.lines(Span(w.say(each)), SIZE, width - 4 * MARGIN - 64) for each in request.details]
        most = MOST_UPRIGHT if p.portrait else MOST_LINES
        pages = [[line for block in page for line in block] for page in packed(blocks, len, most)]
        heights = (2 * TOUCH + 16 if p.portrait else TOUCH + 8, LINE * bool(request.waiting))
        lines = most if len(pages) > 1 else sum(map(len, blocks))
        height = sum(heights) + LINE * lines + 2 * MARGIN
        rect = Rect((p.area.w - width) / 2, TOP, width, height)
        p.box(rect.inset(-3), theme.NIGHT, 13)
        p.box(rect, theme.PANEL, 10, border=theme.GOLD)
        p.touch(rect, "request", lambda: None)  # covers the keys beneath
        head, waiting, details = rect.inset(MARGIN).rows(*heights, None, gap=0)
        self._draw_question(p, head, request)
        if request.waiting:
            self._draw_waiting(p, waiting.inset(6, 0), request.waiting)
        if pages:
            self._draw_details(p, details, pages)
        return rect.y + rect.h

    def _draw_question(self, p: Painter, rect: Rect, request: Request) -> None:
        host, w = self._host, self._host.words
        text, keys = rect.rows(None, TOUCH) if p.portrait else rect.cols(None, 264)
        p.paragraph(text.inset(6, 0), w.say(request.text), 18, bold=True, leading=1.2)
        later, refuse, allow = keys.middle(keys.w, TOUCH).grid(3, gap=6)
        put_off = partial(self._put_off.update, [each.allow for each in self._waiting])
        p.key(later, "later", w("request.later"), put_off, size=16)
        p.key(refuse, "refuse", w("request.refuse"), partial(host.send, request.refuse), size=16)
        p.key(allow, "allow", w("request.allow"), partial(host.send, request.allow), look=PRIMARY)

    def _draw_waiting(self, p: Painter, rect: Rect, seats: tuple[int, ...]) -> None:
        play, w = self._host.snapshot.play, self._host.words
        assert play
        spans = [Span(w("request.waiting"))]
        for seat in seats:
            mark = theme.MARKS[play.marks[seat]]
            spans += [Span(f" {mark.shape}", mark.colour), Span(w.player(seat), mark.colour, gives_way=True)]
        p.text(rect, spans, SIZE, theme.MUTED)

    def _draw_details(self, p: Painter, rect: Rect, pages: list[list[str]]) -> None:
        text, key = rect.cols(None, 64)
        page = self._page % len(pages)
        if len(pages) > 1:
            turn = partial(setattr, self, "_page", page + 1)
            p.key(key._replace(h=56), "request.more", "→", turn, f"{page + 1} / {len(pages)}", repeats=True)
        for row, line in enumerate(pages[page]):
            p.text(text._replace(y=text.y + row * LINE, h=LINE).inset(6, 0), line, SIZE)
