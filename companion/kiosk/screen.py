"""What every screen has, and what it may ask of the kiosk."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, Protocol, cast

from companion.art.gallery import gallery
from companion.core import Action, GameT, Message
from companion.kiosk.board.timeline import Timeline
from companion.kiosk.pages.camera.interfaces import Camera
from companion.kiosk.pages.device.interfaces import Machine
from companion.kiosk.pages.device.panel import Panel
from companion.kiosk.pages.dice.interfaces import Pixels, RollRouter, WiredReaders
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.toast import Toast
from companion.play.play import Play
from companion.playtest.inbox import Inbox
from companion.sound.speaker import Speaker
from companion.storage.editions import EditionChoice
from companion.table.commands import Answer, Command
from companion.table.snapshot import Snapshot
from companion.text import Words


class Services(Protocol):
    """The kiosk's neighbours, as `cli` hands them in."""

    @property
    def join_url(self) -> str | None: ...

    @property
    def reader_states(self) -> tuple[Message, ...]: ...

    @property
    def reader_notice(self) -> Message | None: ...

    @property
    def machine(self) -> Machine: ...

    @property
    def router(self) -> RollRouter: ...

    @property
    def wired(self) -> WiredReaders: ...

    @property
    def pixels(self) -> Pixels: ...

    @property
    def camera(self) -> Camera: ...

    @property
    def inbox(self) -> Inbox: ...

    def start(self) -> None: ...

    def take_fault(self) -> Message | None:
        """The next failure of a background task that has not been shown."""


class Host(Protocol):
    snapshot: Snapshot
    folder: Path  # of the stored games
    words: Words
    services: Services
    panel: Panel
    speaker: Speaker
    timeline: Timeline
    pages: list["Screen"]
    toast: Toast | None

    @property
    def finger(self) -> tuple[float, float]:
        """Where the last tap landed, in the layout's units."""

    def send(self, command: Command, then: Callable[[], object] | None = None) -> None:
        """`then` runs once the command is on disk. A refusal is shown instead."""

    def save_setting(self, key: str, value: object) -> None:
        """One dotted key of the settings file. A refusal is shown."""

    def find_editions(self, game: str, then: Callable[[list[EditionChoice]], object]) -> None: ...

    def open(self, page: "Screen") -> None: ...

    def back(self) -> None: ...

    def show_board(self) -> None: ...

    def say(self, message: Message, warning: bool = False) -> None: ...

    def switch_language(self) -> None: ...


class Screen(Generic[GameT]):
    def __init__(self, host: Host) -> None:
        self.host = host

    @property
    def finished(self) -> bool:
        """Whether this page should close by itself."""
        return False

    def draw(self, p: Painter, area: Rect) -> None:
        raise NotImplementedError

    def draw_position(self, p: Painter, rect: Rect) -> None:
        """The game as it stands, with no prompt, for looking back at it. A board can show more than this."""
        scores = self.play.game.standing(self.play.head.state)
        for seat, row in enumerate(rect.grid(len(scores), 1)):
            p.box(row, theme.PANEL)
            name, score = row.inset(12, 0).grid(2)
            p.text(name, self.seat(seat), 22)
            p.text(score, self.w.show(scores[seat], ","), 24, align="right", bold=True)

    def refresh(self) -> bool:
        """For a page that waits for background work: whether it has something new to draw."""
        return False

    def often_twice(self, key: str) -> bool:
        """Whether people mean to press this key twice within half a second, as when they turn pages."""
        return True

    def opened(self) -> None:
        """For a page that starts something. It is still open while another covers it."""

    def closed(self) -> None:
        """However the page was left."""

    @property
    def w(self) -> Words:
        return self.host.words

    @property
    def play(self) -> Play[GameT]:
        assert self.host.snapshot.play
        return cast("Play[GameT]", self.host.snapshot.play)

    def answer(self, *actions: Action, then: Callable[[], object] | None = None) -> None:
        self.host.send(Answer(self.play.prompt_id, actions), then)

    @property
    def marks(self) -> list[theme.Mark]:
        """By seat. The last, seat -1, is the virtual player's."""
        return [*[theme.MARKS[number] for number in self.play.marks], theme.VIRTUAL]

    def seat(self, seat: int) -> list[Span]:
        return marked(self.marks[seat], self.w.player(seat))

    def picture(self, p: Painter, rect: Rect, id: str, degrees: float = 0) -> Rect | None:
        """One of the pictures of the game on the table. See `Painter.picture`.

        A card takes its wordless form, since its print would be too small to read from a seat.
        """
        art = gallery(self.play.game.name, self.play.setup.edition, self.w.lang)
        return p.picture(rect, art, f"{id}.small" if art.find(f"{id}.small") else id, degrees)

    def page(self, p: Painter, area: Rect, title: str, spare: float = 0) -> tuple[Rect, Rect]:
        """Draw a title bar with a way back. Returns `spare` room at its right end, and the rest."""
        bar, body = area.rows(TOUCH, None, gap=6)
        back, heading, room = bar.cols(64, None, spare, gap=10 if spare else 5)
        p.key(back, "back", "←", self.host.back, size=22)
        p.text(heading.inset(0 if spare else 5, 0), title, 22, bold=True)
        return room, body


def marked(mark: theme.Mark, name: str) -> list[Span]:
    """A player's shape and name, in their colour."""
    return [Span(f"{mark.shape} ", mark.colour), Span(name, mark.colour, bold=True, gives_way=True)]
