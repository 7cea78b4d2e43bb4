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
from companion.table import gate, timer
from companion.table.clock import BREAK_SECONDS, Clock, tick
from companion.table.people import matching
from companion.table.people.person import People, Person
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
        self._ended = False  # by a new move, which Redo is not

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

    @property
    def people(self) -> People:
        return self.now.people

    @people.setter
    def people(self, people: People) -> None:
        if people is not self.now.people:
            self.now = replace(self.now, people=people)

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
        if play.over and not before.over and isinstance(event, (Played, Amended)):
            self._ended = any(
                move.parent and move.played.source not in (APP, RECORD) for move in play.head.back()
            )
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
        stopped = self.now.timer.since if self.now.timer and self.now.timer.paused else None
        if (now := tick()) != last:
            self.now = replace(self.now, moved_at=now)
        if play.over:  # a correction, perhaps days later
            return event
        waited = max(0, (stopped or now) - last)
        timing, seconds = play.timing, 0 if waited > BREAK_SECONDS else waited
        date = None if timing.begun and timing.date else self._clock.date(timing.seconds + seconds)
        return replace(event, seconds=seconds, date=date) if seconds or date else event

    def pause(self, on: bool) -> None:
        """While the timer stands still, so do the time played and each player's thinking."""
        was = self.now.timer
        if was and was.paused != on:
            moved_at = self.now.moved_at if on else tick() - max(0, was.since - self.now.moved_at)
            self.now = replace(self.now, timer=was.switched(), moved_at=moved_at)

    def remember_phones(self) -> None:
        """When a game ends or leaves the table. By then, nobody sits in the wrong seat."""
        self.people = matching.with_phones(self.people, self.now.phone_names)

    def store(self, summary: GameSummary) -> None:
        stored = self.now.stored
        summary, self.people = matching.matched(summary, self.people)
        old = next((each for each in stored if each.id == summary.id), None)
        if summary != old:
            self.journal.set_summary(summary.id, summary)
            stored = tuple(summary if each is old else each for each in stored) if old else (summary, *stored)
            self.now = replace(self.now, stored=stored)
            if old:
                self.people = matching.without_slips(self.people, old, summary, stored)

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
        if self.now.play and (running := timer.following(self.now.timer, self.play)) is not self.now.timer:
            self.pause(False)
            self.now = replace(self.now, timer=running)
        if self.people is not self._before.people:
            self._write_people(self._before.people.rows, self.people.rows)
        if self.now.seating != self._before.seating:
            self.journal.set_seating(self.now.seating)
        return self.now

    def _set_phone_entry(self) -> None:
        """As the command line asks, when a game comes onto the table and before the app can deal in it."""
        play, before, wanted = self.now.play, self._before.play, self.now.phone_entry
        if wanted is None or not play or play.over or play.bad_event or (before and before.id == play.id):
            return
        old = play.table_options
        if (
            not old.practice
            and (new := replace(old, phone_entry=wanted, cards="real" if wanted else old.cards)) != old
        ):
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
            self.store(self._stamped(old.updated(play) if old else GameSummary.of(play, int(time.time()))))
            if self._ended:
                self.remember_phones()

    def _stamped(self, summary: GameSummary) -> GameSummary:
        if not summary.began and self.play.timing and self.play.timing.begun and not self.play.over:
            summary = replace(summary, began=self._clock.now())
        return replace(summary, ended=self._clock.now()) if self._ended else summary

    def _write_people(self, old: dict[str, Person], new: dict[str, Person]) -> None:
        for id in old.keys() - new.keys():
            self.journal.delete_person(id)
        for id, person in new.items():
            if person != old.get(id):
                self.journal.set_person(id, person)


def _as_listed(timing: Timing | None) -> object:
    return timing and (timing.begun, timing.date, timing.seconds // 60)
