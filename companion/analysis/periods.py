"""Analyses one round or turn. It needs nothing that came later, so it can be done while the game goes on."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from math import hypot
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.analysis.judging import Trial, Verdict, is_blind
from companion.analysis.model import Model
from companion.analysis.part import Situation, analyst_of
from companion.analysis.playouts import Estimate, is_horizon, line_up, means, to_horizon
from companion.analysis.results import GoodMove, Mistake, Shares
from companion.core import Action, Correction, Decision, End, Message, Refusal, Setup
from companion.core.beats import Beat, Finale, Phrase, Scene
from companion.core.registry import GAMES
from companion.storage.record import Record
from companion.table.telling.story import story_of

PLAYOUTS = (12, 12, 24, 48, 48)  # more are played only while a chance is unsure
LONGEST_GO = 100  # actions; a longer one would take too long to play in every world
CLOSE_ENOUGH = 0.025  # standard error
CLOSER = 0.012  # before a roll or a card, since luck adds up many of these

Sample = tuple[Shares, Sequence[int]]  # the chances and the standings at a horizon


class Period(NamedTuple):
    at: int
    state: Any  # before it
    actions: Sequence[Action]
    last: bool  # in the record


class Outlook(NamedTuple):
    win: Shares
    lead: Shares  # in the game's own score, over the rivals' mean, at the horizon
    error: float  # of a chance


class Luck(NamedTuple):
    """What came, less the mean of all that could have come."""

    seat: int
    win: float
    lead: float
    error: float


class Event(NamedTuple):
    """What led from one position to another, if it is worth naming."""

    start: int
    end: int
    when: Message
    title: Phrase
    seat: int | None  # whose doing it was
    error: float  # of the change in a chance


class Findings(NamedTuple):
    chances: list[Shares]  # before each action, and after a record's last
    remarks: list[Mistake | GoodMove]
    luck: list[Luck]
    events: list[Event]


def periods_of(record: Record) -> list[Period]:
    game = GAMES[record.setup.game]
    first = state = game.start(record.setup).state
    periods, start = [], 0
    for end, action in enumerate(record.actions, 1):
        state = game.apply(state, action).state
        if game.prompt(state).period != game.prompt(first).period:
            periods.append(Period(start, first, record.actions[start:end], last=False))
            first, start = state, end
    return [*periods, Period(start, first, record.actions[start:], last=True)]


def tracked(setup: Setup) -> Setup:
    """Bots need to see the cards."""
    return replace(setup, options=GAMES[setup.game].tracking_cards(setup.options))


def study(setup: Setup, model: Model, period: Period, hidden: bool) -> Findings:
    return Study(setup, model, period, hidden).findings()


def _is_chance(action: Action) -> bool:
    return not isinstance(action, Decision | Correction | End)


def _outlook_of(samples: Sequence[Sample]) -> Outlook:
    wins, scores = [win for win, _ in samples], means(standing for _, standing in samples)
    lead = tuple(score - (sum(scores) - score) / (len(scores) - 1) for score in scores)
    errors = [Estimate.of(each).error for each in zip(*wins, strict=True)] if wins[1:] else [0.0]
    return Outlook(means(wins), lead, max(errors))


class Study:
    """Positions are counted from the period's start here."""

    def __init__(self, setup: Setup, model: Model, period: Period, hidden: bool) -> None:
        self.game, self.analyst = GAMES[setup.game], analyst_of(setup.game)
        self.setup, self.model, self.hidden = tracked(setup), model, hidden
        self.period, self.actions = period, period.actions
        self.number = self.game.prompt(period.state).period
        self.when = self.analyst.when(self.number)
        self.states, self.scenes = [period.state], list[Scene]()
        for action in self.actions:
            state, entries = self.game.apply(self.states[-1], action)
            self.scenes.append(Scene(self.game, setup, (self.states[-1], state), entries))
            self.states.append(state)
        self.prompts = [self.game.prompt(state) for state in self.states]
        self.known = list(self._known())
        self._settled = [at for at in range(len(self.states)) if not self._is_within_go(at)]
        self._outlooks: dict[int, Outlook] = {}

    def findings(self) -> Findings:
        chances = [self.outlook(at).win for at in range(len(self.actions) + self.period.last)]
        found = Findings(chances, [], list(self._luck_of_cards()), list(self._events()))
        for places, end in self._goes():
            self._judge(places, end, found)
        return found

    def outlook(self, at: int) -> Outlook:
        at = self._settled[bisect_right(self._settled, at) - 1]
        if at not in self._outlooks:
            enough = CLOSER if self._awaits_luck(at) else CLOSE_ENOUGH
            samples: list[Sample] = []
            for more in PLAYOUTS:
                seeds = [f"{self.number} {len(samples) + each}" for each in range(more)]
                samples += [self._sample(self._playout(self.known[at], seed)) for seed in seeds]
                self._outlooks[at] = _outlook_of(samples)
                if self._outlooks[at].error < enough:
                    break
        return self._outlooks[at]

    def _playout(self, state: Any, seed: str) -> Any:
        return to_horizon(self.setup, state, line_up(self.setup, Random(f"{seed} bots")), seed)

    def _sample(self, horizon: Any) -> Sample:
        return self.model.chances(self.setup, horizon), self.game.standing(horizon)

    def _awaits_luck(self, at: int) -> bool:
        """Whether this is the first of some rolls and cards in a row."""
        due = [bool(prompt.draw) or prompt.kind == "roll" for prompt in self.prompts[max(0, at - 1) : at + 1]]
        return due in ([True], [False, True])

    def _known(self) -> Iterator[Any]:
        """Each position as the table knew it: with its cards, and without answers that were not yet shown."""
        state = self.states[0]
        for at, action in enumerate(self.actions):
            yield self.analyst.uncover(state, self.actions[at:])
            if (state is self.states[at] and not is_blind(action)) or self._ends_stage(at):
                state = self.states[at + 1]
            elif not is_blind(action):
                state = self.game.apply(state, action).state
        yield self.analyst.uncover(state, ())

    def _ends_stage(self, at: int) -> bool:
        return self.prompts[at + 1].stage != self.prompts[at].stage

    def _is_within_go(self, at: int) -> bool:
        """A chance moves only once a seat's go, or everyone's blind answer, is complete."""
        if not at or self._ends_stage(at - 1):
            return False
        action = self.actions[at - 1]
        if isinstance(action, Correction):  # several in a row put one thing right
            return at < len(self.actions) and isinstance(self.actions[at], Correction)
        return is_blind(action) or (isinstance(action, Decision) and action.seat in self.prompts[at].seats)

    def _goes(self) -> Iterator[tuple[list[int], int]]:
        """Where each seat's actions in one stage are, and where the stage ends."""
        for _, run in groupby(range(len(self.actions)), key=lambda at: self.prompts[at].stage):
            stage, by_seat = list(run), dict[int, list[int]]()
            for at in stage:
                if isinstance(action := self.actions[at], Decision):
                    if is_blind(action):  # it replaces an earlier one
                        by_seat.pop(action.seat, None)
                    by_seat.setdefault(action.seat, []).append(at)
            finished = self._ends_stage(stage[-1]) and isinstance(self.actions[stage[-1]], Decision)
            for places in by_seat.values():
                if finished or not self._is_within_go(places[-1] + 1):  # a dropped bid stays secret
                    yield places, stage[-1] + 1

    def _situation(self, places: list[int]) -> Situation | None:
        played = tuple(self.actions[at] for at in places)
        assert isinstance(played[0], Decision)
        situation = Situation(self.setup, self.known[places[0]], played[0].seat, played, self.hidden)
        try:
            situation.after(played)
        except Refusal:  # it rested on a correction that was made in the middle of it
            return None
        return situation

    def _judge(self, places: list[int], end: int, found: Findings) -> None:
        situation = self._situation(places)
        if not situation or len(places) > LONGEST_GO or (self.hidden and not self.analyst.imagine):
            return
        seat = situation.seat
        verdict = Trial(situation, self.model, f"{self.number} {seat}").verdict()
        found.remarks.extend(self._remarks(situation, places, verdict))
        if is_blind(situation.played[0]):  # how the rivals' answers fell
            found.luck.append(self._luck(_outlook_of([*map(self._sample, verdict.horizons)]), end)[seat])

    def _remarks(
        self, situation: Situation, places: list[int], verdict: Verdict
    ) -> Iterator[Mistake | GoodMove]:
        seat, played, describe = situation.seat, situation.played, self.analyst.describe
        if verdict.better:
            plan, cost = verdict.better
            first = next(n for n, pair in enumerate(zip(played, plan, strict=False)) if pair[0] != pair[1])
            words = {"played": describe(situation, played), "better": describe(situation, plan)}
            why = self.analyst.explain(situation, plan)
            text = Message("analysis.mistake_why" if why else "analysis.mistake", words | {"why": why})
            at = self.period.at + places[first]
            yield Mistake(at=at, seat=seat, when=self.when, text=text, cost=cost, better=plan[first])
        if verdict.worse:
            plan, gain = verdict.worse
            words = {"played": describe(situation, played), "worse": describe(situation, plan)}
            text = Message("analysis.good_move", words)
            yield GoodMove(at=self.period.at + places[0], seat=seat, when=self.when, text=text, gain=gain)

    def _runs(self) -> Iterator[tuple[int, int]]:
        """From one position at which the chances move to the next. Rolls and cards in a row count as one."""
        start = 0
        for end in range(1, len(self.actions) + 1):
            in_a_row = [*map(_is_chance, self.actions[end - 1 : end + 1])] == [True, True]
            if not in_a_row and not self._is_within_go(end):
                yield start, end
                start = end

    def _luck_of_cards(self) -> Iterator[Luck]:
        for start, end in self._runs():
            if _is_chance(self.actions[start]):
                yield from self._luck(self.outlook(start), end)

    def _luck(self, before: Outlook, end: int) -> list[Luck]:
        state = self.known[end]
        after = _outlook_of([self._sample(state)]) if is_horizon(self.setup, state) else self.outlook(end)
        error = hypot(before.error, after.error)
        return [
            Luck(seat, after.win[seat] - before.win[seat], after.lead[seat] - before.lead[seat], error)
            for seat in range(len(before.win))
        ]

    def _events(self) -> Iterator[Event]:
        goes = {places[-1] + 1: places for places, _ in self._goes()}
        for start, end in self._runs():
            actions, action = self.actions[start:end], self.actions[end - 1]
            if isinstance(action, Decision) and not is_blind(action):
                if not (end in goes and (situation := self._situation(goes[end]))):
                    continue
                deed = self.analyst.describe(situation, situation.played)
                title: Phrase = Message("analysis.deed", {"seat": action.seat, "deed": deed})
                seat: int | None = action.seat
            elif End() not in actions and (beat := self._headline(start, end)):
                title, seat = beat.title, beat.seat if is_blind(action) else None
            else:
                continue
            # The position at the period's end belongs to the next, so only a guess of its error is at hand.
            after = self.outlook(end).error if end < len(self.actions) else CLOSE_ENOUGH
            error = hypot(self.outlook(start).error, after)
            yield Event(self.period.at + start, self.period.at + end, self.when, title, seat, error)

    def _headline(self, start: int, end: int) -> Beat | None:
        """The beat that the story made most of, or else its last."""
        told = [beat for scene in self.scenes[start:end] for beat in story_of(self.game.name).tell(scene)]
        # What opens the next round, or ends the game, is no cause of anything.
        beats = told[:1] + list(
            takewhile(lambda beat: not (beat.opens or isinstance(beat, Finale)), told[1:])
        )
        return max(reversed(beats), key=lambda beat: (bool(beat.effects), beat.seconds), default=None)
