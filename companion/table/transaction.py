"""What one command has changed so far. Nothing is written until `finish`."""

import time

from msgspec.structs import replace

from companion.autoplay import dealer
from companion.core import Action, Card, Draw, Message, Refusal, Roll
from companion.play.events import APP, RECORD, Amended, Event, Opened, Played, Redone, TableOptionsSet, Undone
from companion.play.fold import after
from companion.play.play import Play
from companion.play.timing import Timing
from companion.storage.journal import Journal
from companion.table import gate
from companion.table.clock import BREAK_SECONDS, Clock, tick
from companion.table.seats.seating import Seating
from companion.table.snapshot import News, Snapshot
from companion.table.stored.summary import GameSummary

KEPT_NEWS = 6


class Transaction:
    def __init__(self, journal: Journal, snapshot: Snapshot, clock: Clock) -> None:
        self.journal = journal
        self._clock = clock
        self.now = snapshot
        self._before = snapshot
        self._events: list[Event] = []

    @property
    def play(self) -> Play:
        if not self.now.play:
            raise Refusal("table.no_game")
        return self.now.play

    @property
    def seating(self) -> Seating:
        return self.now.seating

    @seating.setter
    def seating(self, seating: Seating) -> None:
        self.now = replace(self.now, seating=seating)

    def add(self, event: Event, publish: bool = False) -> None:
        before, event = self.play, self._timed(event)
        play = after(before, event)
        if isinstance(event, (Undone, Redone, Amended)):
            gate.check(before, event, play.head, publish)
        self.now = replace(self.now, play=play)
        if isinstance(event, (Played, Amended)):
            play.head.record_size.check()  # so that every game can be exported and loaded again
        if play.people != before.people:
            self.seating = self.seating.reseated(before.people, play.people)
        self._events.append(event)
        if isinstance(event, Played) and event.source != RECORD and isinstance(event.actions[0], Roll):
            self.now = replace(self.now, rolled_at=time.monotonic())

    def _timed(self, event: Event) -> Event:
        """Adds the time since the last move, and the date when that is due."""
        play, last = self.play, self.now.moved_at
        if isinstance(event, Opened):
            self.now = replace(self.now, moved_at=tick())
            return event if play.revision else replace(event, timed=True, date=self._clock.date())
        if not (isinstance(event, Played) and play.timing) or event.source in (APP, RECORD):
            return event
        if (now := tick()) != last:
            self.now = replace(self.now, moved_at=now)
        if play.over:  # a correction, perhaps days later
            return event
        timing, seconds = play.timing, 0 if now - last > BREAK_SECONDS else now - last
        date = None if timing.begun and timing.date else self._clock.date(timing.seconds + seconds)
        return replace(event, seconds=seconds, date=date) if seconds or date else event

    def store(self, summary: GameSummary) -> None:
        stored = self.now.stored
        old = next((each for each in stored if each.id == summary.id), None)
        if summary != old:
            self.journal.set_summary(summary.id, summary)
            stored = tuple(summary if each is old else each for each in stored) if old else (summary, *stored)
            self.now = replace(self.now, stored=stored)

    def announce(self, message: Message) -> None:
        """On every screen."""
        news = self.now.news
        latest = News(news[-1].number + 1 if news else 1, self.play.id, message)
        self.now = replace(self.now, news=(*news, latest)[-KEPT_NEWS:])

    def chance(self) -> Action:
        """The app's own answer to the roll or the draw that is due."""
        head, shown = self.play.head, self.play.shown
        if head.prompt.draw:
            drawn: Action = self.play.game.draw(head.prompt.draw.deck, self.deal(head.prompt.draw))
            return drawn
        if head.prompt.kind == "roll":
            if head.app_rolls < len(shown.faces):  # it was taken back, so it comes again
                return Roll(shown.faces[head.app_rolls])
            return Roll(dealer.roll(self.journal.seed(self.play.id), shown.next_roll(head)))
        raise Refusal("table.no_chance")

    def deal(self, draw: Draw) -> tuple[Card, ...]:
        if len(draw.left) == draw.count:  # as the preview of an amendment has them, without the seed
            return draw.left
        return dealer.deal(self.journal.seed(self.play.id), draw)

    def finish(self) -> Snapshot:
        """Play what needs no person, and write everything."""
        self._set_phone_entry()
        while self.now.play and (action := self._automatic()):
            self.add(Played((action,), APP, by_app=True, automatic=True))
        if self._events:
            self._write_events()
        if self.now.seating != self._before.seating:
            self.journal.set_seating(self.now.seating)
        return self.now

    def _set_phone_entry(self) -> None:
        """As the command line asks, when a game comes onto the table and before the app can deal in it."""
        play, before, wanted = self.now.play, self._before.play, self.now.phone_entry
        if wanted is None or not play or play.over or play.bad_event or (before and before.id == play.id):
            return
        old = play.table_options
        if (new := replace(old, phone_entry=wanted, cards="real" if wanted else old.cards)) != old:
            self.add(TableOptionsSet(new))

    def _automatic(self) -> Action | None:
        if self.now.is_automatic(self.play.head.prompt):
            return self.chance()
        return next(filter(None, map(self.play.pass_for, self.play.auto_passing)), None)

    def _write_events(self) -> None:
        play, before = self.play, self._before.play
        if play.bad_event:  # only now that play goes on: until then, a fixed release can read it all
            self.journal.cut(play.id, play.bad_event)
            self._events.insert(0, Opened())
            self.now = replace(self.now, play=replace(play, bad_event=None))
        self.journal.add_events(play.id, self._events)
        # Moves in the midst of a game, which are nearly all commands, change its summary once a minute.
        if (
            play.over
            or not before
            or before.over
            or not all(isinstance(e, Played) for e in self._events)
            or _as_listed(play.timing) != _as_listed(before.timing)
        ):
            old = next((each for each in self.now.stored if each.id == play.id), None)
            self.store(old.updated(play) if old else GameSummary.of(play, int(time.time())))


def _as_listed(timing: Timing | None) -> object:
    return timing and (timing.date, timing.seconds // 60)
