"""Plays a game again after an edit, keeping each later move where it still fits.

It is a pure function of the game, the edit and the answers given, so the kiosk previews exactly what the
Table then commits. Only the Table brings a `dealer`: a preview knows no card that has not been shown.
"""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from companion.autoplay import bots
from companion.core import Action, Card, Draw, Entry, Message, Refusal
from companion.core.amending import amending_of
from companion.play import steps
from companion.play.amendment import lineup_after, moved
from companion.play.events import APP, Amended, Deal, Played, Players
from companion.play.moves import Move
from companion.table import gate
from companion.table.amending.script import Cue, taken_back_by, write_script
from companion.table.commands import Amend
from companion.table.snapshot import Snapshot


class Question(NamedTuple):
    """What the amended game needs at `head`, where no old move will do."""

    head: Move
    seat: int | None  # None for a roll or a card
    old: Entry | None  # the move that no longer fits
    why: Message | None


class Change(NamedTuple):
    """A move that differs in the amended game."""

    old: Entry | None
    new: Entry | None
    why: Message | None
    places: tuple[int | None, int | None]  # of its action in the old record and the new
    question: int | None = None  # that it answers


class _Stopped(Exception):
    pass


class Rework:
    def __init__(
        self, snapshot: Snapshot, command: Amend, dealer: Callable[[Draw], tuple[Card, ...]] | None = None
    ) -> None:
        """Raises a Refusal if the edit is not allowed."""
        play, edit = snapshot.play, command.edit
        assert play
        self._play, self._game, self._command, self._dealer = play, play.game, command, dealer
        self._is_automatic = snapshot.is_automatic
        self._players = edit if isinstance(edit, Players) else None
        self.lineup = lineup_after(play.game, play.lineup, self._players, play.revision)
        self._setup = replace(play.setup, players=self.lineup.names)
        self._seats = play.lineup.seats_in(self.lineup)
        script = write_script(play, edit, self._seats, command.source)
        self._base = self.head = script.base or Move.start(play.game, self._setup)
        self._cues = script.cues
        self._deals = deque(cue for cue in self._cues if _is_deal(cue))
        self.changes: list[Change] = []
        self.questions: list[Question] = []
        self.answers: list[Action | None] = []  # given or proposed; one fewer while a question is open
        self.dealt: list[Deal] = []  # by the dealer
        self.needs_card = False  # that only the dealer knows
        self.unforeseen = False  # those cards raised a question for a person, which no preview has shown
        self.shifts_cards = False  # some that the app dealt now come up in other turns
        self._leave_out(script.struck)
        with suppress(_Stopped):
            while self._go_on():
                pass
            self._leave_out([cue for cue in self._cues if not _is_deal(cue)])
            for cue in self._deals:
                self._note(cue, None, Message("amend.why.back_in_deck"))
        gate.check(play, self.event, self.head, publish=True)
        self.publishes = gate.publishes(play, self.head)  # it ends a game whose holdings are hidden
        self.unforeseen |= bool(self.dealt) and self.publishes and not command.publish

    @property
    def question(self) -> Question | None:
        return self.questions[-1] if len(self.questions) > len(self.answers) else None

    @property
    def event(self) -> Amended:
        old = takewhile(lambda move: move.parent and move is not self._base, self._play.head.back())
        new = takewhile(lambda move: move is not self._base, self.head.back())
        played, places = [move.played for move in new], [change.places for change in self.changes]
        return Amended(len(list(old)), tuple(reversed(played)), tuple(places), self._players)

    def _go_on(self) -> bool:
        """Answer one prompt. False once the old moves have run out."""
        prompt, cue = self.head.prompt, self._next_cue()
        if cue and not _is_deal(cue):
            self._cues.remove(cue)
            self._replay(cue)
        elif prompt.draw and (cue or self._is_automatic(prompt)):
            if cue:
                self._cues.remove(cue)
            self._deal(prompt.draw)
        elif prompt.kind != "over" and any(self._is_to_come(cue) for cue in self._cues):
            self._fill_gap()
        else:
            return False
        return True

    def _next_cue(self) -> Cue | None:
        """The first of this round or turn that answers the prompt: players may come in another order now."""
        prompt, decided = self.head.prompt, False
        if self._cues and self._cues[0].period < prompt.period:
            passed = takewhile(lambda cue: cue.period < prompt.period, self._cues)
            self._drop([cue for cue in passed if not steps.is_unprompted(cue.action)])
        for cue in self._cues:
            asked, seat = cue.step.before.prompt, cue.seat
            if cue.period > prompt.period and prompt.kind != "over":
                break
            if steps.is_unprompted(cue.action):
                if asked.kind == prompt.kind == "over" or (not decided and cue.period <= prompt.period):
                    return cue
            # A seat that was not awaited had changed its mind.
            elif asked.kind == prompt.kind and (seat in prompt.seats or cue.step.seat not in asked.seats):
                return cue
            decided = decided or seat is not None
        return None

    def _is_to_come(self, cue: Cue) -> bool:
        return cue.seat is not None or cue.period > self.head.prompt.period

    def _replay(self, cue: Cue) -> None:
        if cue.secret and self._figures(self.head, cue.seat) != self._figures(cue.step.before, cue.step.seat):
            # Whether it would still fit is part of the secret.
            self._note(cue, None, Message("amend.why.sealed"))
            return
        try:
            head = self.head.then(self._game, cue.played)
        except Refusal as refusal:
            if cue.given:
                raise
            if cue.secret or steps.is_unprompted(cue.action):
                self._note(cue, None, Message("amend.why.sealed") if cue.secret else refusal.message)
            elif cue.action.sealed and (nearest := self._nearest(cue)):
                # The others' answers are known by now, so a free choice would be a second try.
                self._play_new(replace(cue.played, actions=(nearest,)), cue)
                self._note(cue, self.head, refusal.message)
            else:
                self._ask(cue.seat, cue, refusal.message)
        else:
            self.head = head
            if cue.given:
                self._note(None if cue.added else cue, head)

    def _figures(self, move: Move, seat: int | None) -> dict[object, int]:
        figures = self._game.figures(move.state).items()
        return {(figure.name, figure.of): value for figure, value in figures if figure.seat == seat}

    def _play_new(self, played: Played, cue: Cue | None = None) -> None:
        """It counts as made when the move that it replaces or follows was."""
        made = cue.played.made if cue else self.head.made
        self.head = self.head.then(self._game, replace(played, made=made))

    def _deal(self, draw: Draw) -> None:
        """The app's cards come up in the order in which it dealt them, whichever turn now draws them."""
        deck, period = (draw.deck, draw.shuffle), self.head.prompt.period
        cue = next((cue for cue in self._deals if _deck(cue) == deck), None)
        if cue:
            self._deals.remove(cue)
            if self._try(cue.played, cue):
                self.shifts_cards |= cue.period != period
                return
            was = cue.step.before.prompt.draw
            if was and len(was.left) > was.count:  # the last cards of a deck were no choice of the app's
                raise Refusal("gate.dealt", what=cue.step.after.headlines[0])
        shown = (each.cards for each in self._play.dealt if (each.deck, each.shuffle) == deck)
        if not any(self._try(self._by_app(draw, cards)) for cards in shown):
            self._play_new(self._by_app(draw, self._new_cards(draw)))
        self._note(cue, self.head)

    def _new_cards(self, draw: Draw) -> tuple[Card, ...]:
        if len(draw.left) == draw.count:
            return draw.left
        if not self._dealer:
            self.needs_card = True
            raise _Stopped
        self.dealt.append(Deal(draw.deck, draw.shuffle, self._dealer(draw)))
        return self.dealt[-1].cards

    def _by_app(self, draw: Draw, cards: tuple[Card, ...]) -> Played:
        return Played((self._game.draw(draw.deck, cards),), APP, by_app=True, automatic=True)

    def _try(self, played: Played, cue: Cue | None = None) -> bool:
        with suppress(Refusal):
            self._play_new(played, cue)
            return True
        return False

    def _fill_gap(self) -> None:
        """The game now asks for something that it did not ask for the first time."""
        prompt = self.head.prompt
        seat = prompt.seats[0] if prompt.seats and prompt.kind != "roll" else None
        own = (
            cue for cue in self._cues if (cue.seat, cue.period) == (seat, prompt.period) and seat is not None
        )
        instead = next((cue for cue in own if not steps.is_pass(self._game, cue.step)), None)
        passing = steps.pass_for(self._game, self.head, seat)
        if instead:
            self._cues.remove(instead)
            self._ask(seat, instead, Message("amend.why.not_due", {"due": self._due()}))
        elif passing and self._cues[-1].period > prompt.period:  # nobody has missed it since
            self._play_new(Played((passing,), APP, by_app=True, automatic=True))
        else:
            self._ask(seat, None, None)

    def _due(self) -> Message:
        return Message(f"{self._game.name}.due.{self.head.prompt.kind}")

    def _ask(self, seat: int | None, cue: Cue | None, why: Message | None) -> None:
        number, given = len(self.questions), self._command.answers
        self.questions.append(Question(self.head, seat, self._headline(cue), why))
        self.unforeseen |= bool(self.dealt) and seat not in self.lineup.computers
        answer = given[number] if number < len(given) else self._proposal(seat, cue)
        self.answers.append(answer)
        if cue and answer == steps.pass_for(self._game, self.head, seat):
            answer = None  # the seat's other moves may still fit
        if answer:
            steps.check_answer(answer, seat)
            source = self._command.source
            self._play_new(Played((answer,), source, device=source), cue)
        if answer or cue:
            self._note(cue, self.head if answer else None, why, number)
        if cue and not answer:
            self._drop(taken_back_by(self._play, cue, self._cues))

    def _proposal(self, seat: int | None, cue: Cue | None) -> Action | None:
        """An answer for the preview to offer. Where holdings are hidden it cannot, so a person is asked."""
        computer, state = seat in self.lineup.computers, self.head.state
        if seat is None or (self._play.hidden and not computer):
            raise _Stopped
        if cue and (nearest := self._nearest(cue)):
            return nearest
        if cue and steps.pass_for(self._game, self.head, seat):
            return None
        if not computer:
            raise _Stopped
        return bots.decide("easy", bots.observe(self._setup, state, seat, self._play.hidden), Random(0))

    def _nearest(self, cue: Cue) -> Action | None:
        was = cue.step.before
        if was.prompt.kind != self.head.prompt.kind:
            return None
        return amending_of(self._game.name).nearest(was.state, self.head.state, cue.action)

    def _drop(self, cues: list[Cue]) -> None:
        for cue in cues:
            self._cues.remove(cue)
        self._leave_out(cue for cue in cues if not _is_deal(cue))

    def _leave_out(self, cues: Iterable[Cue]) -> None:
        for cue in cues:
            if not steps.is_pass(self._game, cue.step):  # which did nothing
                self._note(cue, None, Message("amend.why.no_place"))

    def _note(
        self, cue: Cue | None, new: Move | None, why: Message | None = None, question: int | None = None
    ) -> None:
        places = (cue.step.at if cue else None, new.count - 1 if new else None)
        self.changes.append(
            Change(self._headline(cue), new.headlines[0] if new else None, why, places, question)
        )

    def _headline(self, cue: Cue | None) -> Entry | None:
        return moved(cue.step.after.headlines[0], self._seats) if cue else None


def _is_deal(cue: Cue) -> bool:
    return cue.played.by_app and cue.step.before.prompt.draw is not None


def _deck(cue: Cue) -> tuple[str, int] | None:
    draw = cue.step.before.prompt.draw
    return (draw.deck, draw.shuffle) if draw else None
