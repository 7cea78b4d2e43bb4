"""The frame that every game shares: the header, and one prompt at the bottom."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.analysis.service import is_analysable
from companion.core import Entry, Figure, GameT, Refusal
from companion.core.beats import Beat
from companion.core.guide import Lesson
from companion.kiosk.board.moment import draw_beat
from companion.kiosk.board.timer import draw_timer
from companion.kiosk.pages.analysis.page import AnalysisPage
from companion.kiosk.pages.camera.mat import mat_hint
from companion.kiosk.pages.coach import draw_coach_key, has_something
from companion.kiosk.pages.guide.help import HelpPage
from companion.kiosk.pages.guide.lesson import draw_lesson
from companion.kiosk.pages.people.tonight import draw_tonight_key
from companion.kiosk.pages.start import StartPage
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import PRIMARY, Painter, Press, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Screen
from companion.storage import editions
from companion.table.commands import Chance, Rematch
from companion.table.telling import story

PROMPT_FRAME = TOUCH + 14  # a prompt's height without its keys
ROOM_FOR_COACH = 380  # beside a narrower question, its key is only on the help page


class Asking(NamedTuple):
    """An amendment asks, on the board as it was then, what really happened."""

    seat: int | None  # whose decision it is


class Board(Screen[GameT]):
    """The page that holds a board draws the header's keys, in the room that `header` leaves for them."""

    asking: Asking | None = None
    asked: int | None = None  # the seat that the prompt names, as last drawn
    key_room = prompt_rect = Rect(0, 0, 0, 0)  # as last drawn

    def draw_position(self, p: Painter, rect: Rect) -> None:
        """The game as it stands, with no prompt, for looking back at it."""
        scores = self.play.game.standing(self.play.head.state)
        for seat, row in enumerate(rect.grid(len(scores), 1)):
            p.box(row, theme.PANEL)
            name, score = row.inset(12, 0).grid(2)
            p.text(name, self.seat(seat), 22)
            p.text(score, self.w.show(scores[seat], ","), 24, align="right", bold=True)

    def corrections(self) -> Screen:
        raise Refusal("fix.none")

    def often_twice(self, key: str) -> bool:
        """A second press of most keys would make the next player's move."""
        return key in ("moment", "lesson.next", "more")

    def moment(self, p: Painter, rect: Rect) -> bool:
        """Draw the moment that is on, if any, in this part of the board. A tap on it moves on."""
        if self.host.timeline.lesson_below:
            return False
        if isinstance(beat := self.host.timeline.moment, Lesson):
            draw_lesson(self, p, rect, beat)
        elif beat:
            self.draw_beat(p, rect, beat)
            p.touch(rect, "moment", self.host.timeline.skip)
        return beat is not None

    def lesson(self, p: Painter, rect: Rect) -> bool:
        """Draw a lesson about the board, if one is on, in the prompt's place."""
        if lesson := self.host.timeline.lesson_below:
            self.prompt_rect = rect
            draw_lesson(self, p, rect, lesson)
        return lesson is not None

    def draw_beat(self, p: Painter, rect: Rect, beat: Beat) -> None:
        """From the beat alone, since the Log may show it again long afterwards."""
        draw_beat(self, p, rect, beat, part_of(self.play.game.name).accent)

    def header(
        self, p: Painter, area: Rect, title: Sequence[Span], of: int | None = None
    ) -> tuple[Rect, Rect]:
        """Returns the game's own part of the header, and all below it."""
        if p.portrait:
            bar, own, rest = area.rows(TOUCH, TOUCH, None)
            heading, self.key_room = bar.cols(None, 300)
        else:
            bar, rest = area.rows(TOUCH, None)
            heading, own, self.key_room = bar.cols(140 if p.large else 112, None, 294)
        top, bottom = heading.inset(1, 2).rows(26, None, gap=0)
        alone = (p.large or p.ruby) and not self.asking  # the game's name gives way
        if alone:
            top = bottom = heading.inset(1, 2)
        if self.host.device.voice.is_on and self.host is self.host.live:
            icon, bottom = bottom.cols(16, None, gap=4)
            p.icon(icon, "speaker", theme.GOLD)
            p.touch(heading, "again", self.host.device.voice.again)
        p.text(bottom if alone else top, [*title, Span(f"/{of}" if of else "", theme.MUTED, scale=0.7)], 22)
        if self.asking:
            p.text(bottom, self.w("amend.mode"), 16, theme.GOLD, bold=True)
        elif not alone:
            p.text(bottom, [Span(self._name(), gives_way=True)], 14, theme.MUTED)
        return draw_tonight_key(p, draw_timer(p, own, self.host), self.host), rest

    def _name(self) -> str:
        """The board shows which game it is, but two drafts of one game look alike."""
        game, edition = self.play.setup.game, self.play.edition.name
        return self.w.show(edition) if editions.is_own(game, edition) else self.w(f"{game}.title")

    def ask(
        self,
        p: Painter,
        rect: Rect,
        seat: int | None,
        question: str | Sequence[Span],
        detail: str | Sequence[Span] = "",
        spare: float = 0,
    ) -> tuple[Rect, Rect]:
        """Draw the prompt's panel. Returns `spare` room beside the question, and the room for keys."""
        self.prompt_rect, self.asked = rect, seat
        p.box(rect, theme.PANEL, 10)
        head, keys = rect.inset(6, 5).rows(TOUCH, None)
        words, room, help = head.cols(None, spare, TOUCH)
        if self.has_coach and words.w >= ROOM_FOR_COACH:
            words, coach = words.cols(None, TOUCH)
            if spare:  # the two small keys stay together
                room, coach = room._replace(x=coach.x), coach._replace(x=room.x + room.w - TOUCH)
            draw_coach_key(p, coach, self.host)
        question = [Span(question)] if isinstance(question, str) else question
        if isinstance(detail, str):
            # What happened can be long, and the log has all of it.
            detail = [Span(detail, gives_way=True)] if detail else []
        self.draw_question(p, words.inset(3, 0), seat, question, detail)
        p.key(help, "help", "?", lambda: self.host.open(HelpPage(self.host)), size=20)
        return room, keys

    def draw_question(
        self, p: Painter, rect: Rect, seat: int | None, question: Sequence[Span], detail: Sequence[Span]
    ) -> None:
        who = [*self.seat(seat), Span("  ")] if seat is not None else []
        if (p.large or p.ruby) and not any(span.colour for span in detail):
            detail = []  # the news gives way, but not a chore or a warning
        if (
            who and sum(p.width(span, LARGE) for span in question if not span.gives_way) > rect.w - 110
        ):  # no room for the name
            who, detail = [], [*who, *detail]
        top, bottom = rect.rows(31 if p.ruby else 27, None, gap=0)
        p.text(top if detail else rect, [*who, *question], 22, least=LARGE)
        p.text(bottom, detail, 16, theme.MUTED)

    def news(self) -> str:
        """The last move in one line."""
        return self.w("list.stop").join([self.w.say(beat.title) for beat in story.latest(self.play)])

    def chores(self) -> list[str]:
        """What must be done with the real cards."""
        return [self.w.say(chore) for chore in story.to_lay_out(self.play)]

    def detail(self) -> str | list[Span]:
        """The chores, what the camera needs on the mat, or else the news."""
        chores = self.chores()
        if self.asking:
            chores = [self.w("amend.ask")]
        elif hint := mat_hint(self.host, routine=not chores):
            chores = [self.w.say(hint)]
        return [Span(" ".join(chores), theme.GOLD, gives_way=True)] if chores else self.news()

    @property
    def has_coach(self) -> bool:
        return self.host is self.host.live and has_something(self.host)

    @property
    def away(self) -> set[int]:
        """The seats that do not play at this screen."""
        if self.asking:
            return set(range(len(self.play.people))) - {self.asking.seat}
        return {*self.host.snapshot.seating.phones, *self.play.computers}

    @property
    def computers_turn(self) -> bool:
        seats = self.play.head.prompt.seats
        return bool(seats) and all(seat in self.play.computers for seat in seats)

    def ask_to_wait(self, p: Painter, rect: Rect, detail: str | Sequence[Span]) -> Rect:
        """While the computer moves, there is nothing to tap. Returns the room where the keys would be."""
        return self.ask(p, rect, self.play.head.prompt.seats[0], self.w("players.thinking"), detail)[1]

    @property
    def chance(self) -> Press | None:
        """The app neither rolls nor deals for an amendment."""
        return None if self.asking else partial(self.host.send, Chance(self.play.prompt_id))

    def room_for_readers(self, p: Painter) -> float:
        """Upright, the question needs the room, and the dice screen says more anyway."""
        return 110 if self.host.services.reader_states and not p.portrait and not self.asking else 0

    def reader_states(self, p: Painter, rect: Rect) -> None:
        if not rect.w:
            return
        states = [self.w.say(state) for state in self.host.services.reader_states]
        p.paragraph(rect.inset(4, 0), "\n".join(states[:3]), 14, theme.MUTED, "right")

    def ask_what_next(self, p: Painter, rect: Rect, winners: Sequence[int], spare: float = 0) -> Rect:
        """Returns `spare` room for the game's own key. A low panel has its keys beside the winner's name."""
        host = self.host
        names, won = self.w.show(winners, "and name"), self.w("results.wins", count=len(winners))
        title = [Span(names, theme.GOLD, True, 1.3, gives_way=True), Span(won, theme.GOLD, True, 1.3)]
        if host.timeline.moment:  # the final count names the winner
            title = [Span(self.w("story.counting"), theme.GOLD, True, gives_way=True)]
        early = self.w("end.early") if self.play.early_end else ""
        why = 92 if is_analysable(self.play) else 0
        if rect.h < PROMPT_FRAME + TOUCH:
            keys, room = self.ask(p, rect, None, title, early, 290 + why + spare)[0].cols(None, spare)
        else:
            room, keys = self.ask(p, rect, None, title, early, spare)
        if why:
            key, keys = keys.cols(why, None)
            p.key(key, "analysis", self.w("analysis.title"), lambda: host.open(AnalysisPage(host)))
        rematch, new = keys.cols(None, keys.w * 0.42)
        p.key(new, "start", self.w("start.new"), lambda: host.open(StartPage(host)))
        p.key(rematch, "rematch", "", partial(host.send, Rematch()), look=PRIMARY)
        label, starter = rematch.inset(4, 3).rows(None, p.smallest + 4 * (not p.large), gap=0)
        p.text(label, self.w("start.rematch"), 18, theme.INK, "centre", bold=True)
        p.text(
            starter,
            [Span(self.w.player(1), gives_way=True), Span(self.w("start.rematch_starts"))],
            14,
            theme.INK,
            "centre",
        )
        return room


def changes(entries: Sequence[Entry]) -> dict[Figure, int]:
    """How far each figure has moved, to mark it on the board."""
    moved: dict[Figure, int] = {}
    for entry in entries:
        if entry.figure:
            moved[entry.figure] = moved.get(entry.figure, 0) + entry.delta
    return moved
