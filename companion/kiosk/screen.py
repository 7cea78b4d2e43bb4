"""What every screen has, and what it may ask of the kiosk."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, NamedTuple, Protocol, cast

from msgspec import structs

from companion.art.gallery import gallery
from companion.core import Action, GameT, Message, Refusal
from companion.core.cast import face_of
from companion.kiosk.board.timeline import Timeline
from companion.kiosk.board.turn_key import draw_turn_key, turn_by_hand
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.render.style import Style
from companion.kiosk.services import Services
from companion.kiosk.shell.keypad import Pad
from companion.kiosk.shell.notices import Notices
from companion.kiosk.shell.panel import Panel
from companion.kiosk.shell.pending import Files, Then
from companion.kiosk.shell.stack import PageStack
from companion.kiosk.shell.taps import TapGuard
from companion.play.play import Play
from companion.sound.speaker import Speaker
from companion.sound.voice.voice import Voice
from companion.table.commands import Answer, Command
from companion.table.seats.seating import Seating
from companion.table.snapshot import Snapshot
from companion.text import Words
from companion.text.readings import Glossary


class Send(Protocol):
    def __call__(self, command: Command, then: Then | None = None) -> None:
        """`then` runs once the command is on disk. A refusal is shown instead."""


class Device(NamedTuple):
    """The kiosk's own hardware and files, which pages set up and boards leave alone."""

    panel: Panel
    speaker: Speaker
    voice: Voice
    taps: TapGuard
    files: Files


def _only_looking(command: Command, then: Then | None = None) -> None:
    raise Refusal("past.only_looking")


@dataclass
class Host:
    """The game that a screen shows, and where its taps go."""

    snapshot: Snapshot
    words: Words
    timeline: Timeline
    send: Send
    pages: PageStack
    notices: Notices
    services: Services
    device: Device
    _live: "Host | None" = None

    @property
    def live(self) -> "Host":
        """The host of the game as it stands."""
        return self._live or self

    def showing(self, play: Play, send: Send = _only_looking, seating: Seating | None = None) -> "Host":
        """A host for a board that shows another position, with nothing moving."""
        return replace(
            self,
            snapshot=structs.replace(self.snapshot, play=play, seating=seating or Seating("")),
            words=Words(self.words.lang, play.setup.players),
            timeline=Timeline(lambda: 0, self.device.speaker, calm=True),
            send=send,
            _live=self.live,
        )

    def open(self, page: "Screen") -> None:
        self.pages.open(page)

    def back(self) -> None:
        self.pages.back()

    def show_board(self) -> None:
        self.pages.close_all()

    def say(self, message: Message, warning: bool = False) -> None:
        self.notices.say(message, warning)

    @property
    def style(self) -> Style:
        """Readings are for the game's own screens, where every name is known and can be left alone."""
        panel, play = self.device.panel, self.snapshot.play
        wanted = panel.furigana and self.words.lang == "ja"
        if not (wanted and play) or any(page.names_strangers for page in self.pages):
            return panel.style
        names = (*play.setup.players, *(name for _, name in play.earlier))
        return panel.style._replace(glossary=Glossary(play.game.name, names))

    def switch_language(self) -> None:
        play = self.snapshot.play
        self.words = Words("en" if self.words.lang == "ja" else "ja", play.setup.players if play else ())
        self.device.files.save_setting("lang", self.words.lang)


class Screen(Generic[GameT]):
    names_strangers = False  # it, or a page that it opens, may name people who are not in the game

    def __init__(self, host: Host) -> None:
        self.host = host

    @property
    def finished(self) -> bool:
        """Whether this page should close by itself."""
        return False

    def draw(self, p: Painter, area: Rect) -> None:
        raise NotImplementedError

    def refresh(self) -> bool:
        """For a page that waits for background work: whether it has something new to draw."""
        return False

    def often_twice(self, key: str) -> bool:
        """Whether people mean to press this key twice within half a second, as when they turn pages."""
        return True

    @property
    def pad(self) -> Pad:
        return Pad()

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

    def faceless(self, seat: int) -> bool:
        """Whether a computer plays under a person's name, as it could in an earlier release's games."""
        return seat in self.play.computers and not face_of(self.play.setup.players[seat])

    def tint(self, gain: int) -> theme.Colour:
        """The colour in which this game shows a gain or a loss."""
        from companion.kiosk.part import part_of  # which imports this module

        part = part_of(self.play.game.name)
        return part.gain if gain > 0 else part.loss if gain else theme.TEXT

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
        if self.host.device.panel.flat and heading.w > TOUCH + 16 + p.width(
            Span(title, bold=True), p.smallest
        ):
            heading, turn = heading.cols(None, TOUCH)
            draw_turn_key(p, turn, partial(turn_by_hand, self.host))
        p.text(heading.inset(0 if spare else 5, 0), title, 22, bold=True)
        return room, body


def marked(mark: theme.Mark, name: str) -> list[Span]:
    """A player's shape and name, in their colour, with the face of a computer."""
    face = [Span("\u3000 ", mark.colour, icon=icon)] if (icon := face_of(name)) else []
    return [Span(f"{mark.shape} ", mark.colour), *face, Span(name, mark.colour, bold=True, gives_way=True)]
