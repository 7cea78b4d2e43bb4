"""Weighs one decision against its alternatives, by what the player could know.

Every plan is tried in the same *worlds*: guesses at the rivals' answers, their holdings and the cards to
come. So the difference between two plans has far less noise than either's own value.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from msgspec.json import encode

from companion.analysis.model import Model
from companion.analysis.part import Plan, Situation, analyst_of
from companion.analysis.playouts import Estimate, is_horizon, line_up, to_horizon
from companion.autoplay.bots import Bot, decide, observe
from companion.autoplay.simulator import moves
from companion.core import Action, Decision, Refusal
from companion.core.registry import GAMES

ADVISERS: tuple[Bot, ...] = ("hard", "easy")
OPINIONS = 4  # of the hard bot, which may mix its choices
MOST_ALTERNATIVES = 24
HEATS = (12, 12, 24)  # worlds; after each heat, at most a third of the alternatives go on
FINALS = (32, 32, 64, 128)  # new worlds, until it is clear: the winner of the heats was partly lucky
LEAST_COST = 0.04  # besides the doubt about the model
BLIND_DOUBT = 0.03  # more, when people's sealed answers have to be guessed
LEAST_GAIN = 0.01
SURE = 2.5  # standard errors
PLAUSIBLE = 1.5


def is_blind(action: Action) -> bool:
    """Whether it was chosen without knowing the others' answers, even if it was entered after them."""
    return isinstance(action, Decision) and (action.sealed or action.witnessed)


class Comparison(NamedTuple):
    plan: Plan
    difference: float  # in the chance of winning


class Verdict(NamedTuple):
    better: Comparison | None
    worse: Comparison | None  # a middling alternative, if the plan played beat it and nothing beat that
    horizons: list[Any]  # where the plan played led, in each world


class Trial:
    def __init__(self, situation: Situation, model: Model, seed: str) -> None:
        self.situation, self.model = situation, model
        self.game, self.analyst = GAMES[situation.setup.game], analyst_of(situation.setup.game)
        self.stage = self.game.prompt(situation.state).stage
        self.seeds = (f"{seed} {number}" for number in count())
        self.horizons: list[Any] = []

    def verdict(self) -> Verdict:
        plans = self._alternatives()
        edges: list[list[float]] = [[] for _ in plans]
        running, middling, least = list(range(len(plans))), None, LEAST_COST
        for worlds in HEATS:
            for index, found in zip(running, self._edges([plans[n] for n in running], worlds), strict=True):
                edges[index] += found
            estimates = {index: Estimate.of(edges[index]) for index in running}
            running.sort(key=lambda index: -estimates[index].mean)
            if middling is None and running:
                middling, least = running[len(running) // 2], self._least_cost()
            hopeful = [index for index in running if estimates[index].at_most(PLAUSIBLE) > least]
            if not (running := hopeful[: -(-len(running) // 3)]):
                break
        suspect = running and self._falls_short(least / 2)
        if suspect and (better := self._confirmed(plans[running[0]], 1, least, FINALS)):
            return Verdict(better, None, self.horizons)
        best = max((Estimate.of(each).mean for each in edges), default=0)
        if middling is not None and Estimate.of(edges[middling]).mean < -max(LEAST_GAIN, best):
            return Verdict(None, self._confirmed(plans[middling], -1, LEAST_GAIN, FINALS[:1]), self.horizons)
        return Verdict(None, None, self.horizons)

    def _least_cost(self) -> float:
        """Below this, a difference may be the model's own error, however many worlds show it."""
        setup, seat, chances = self.situation.setup, self.situation.seat, self.model.chances
        doubt = fmean(chances(setup, each, seat)[seat] - chances(setup, each)[seat] for each in self.horizons)
        return LEAST_COST + doubt + BLIND_DOUBT * is_blind(self.situation.played[0])

    def _falls_short(self, least: float) -> bool:
        """Whether the hard bot's own choices do better too.

        The best of many plans may only have found a flaw in the model, or in the guesses at the rivals.
        Neither can matter to an open decision whose playouts reach the end.
        """
        if not is_blind(self.situation.played[0]) and all(map(self.game.winners, self.horizons)):
            return True
        advice = [self._advice("hard", (), seed) for seed in range(OPINIONS)]
        others = {encode(plan): plan for plan in advice if plan != self.situation.played}
        found = self._edges([*others.values()], FINALS[0]) if others else []
        edges = dict(zip(others, map(fmean, found), strict=True))
        return fmean(edges.get(encode(plan), 0) for plan in advice) > least

    def _confirmed(self, plan: Plan, sign: int, least: float, finals: Sequence[int]) -> Comparison | None:
        """If the plan is better, or with -1 worse, by more than the noise."""
        edges: list[float] = []
        for worlds in finals:
            edges += [sign * edge for edge in self._edges([plan], worlds)[0]]
            estimate = Estimate.of(edges)
            if estimate.at_least(SURE) > least or estimate.at_most(1) < least:
                break
        sure = estimate.mean > least and estimate.at_least(SURE) > least / 2
        return Comparison(plan, estimate.mean) if sure else None

    def _edges(self, plans: Sequence[Plan], worlds: int) -> list[list[float]]:
        """What each plan adds to the chance of winning, in each of so many new worlds."""
        rows = [self._try(plans, seed) for seed in islice(self.seeds, worlds)]
        return [list(column) for column in zip(*rows, strict=True)]

    def _try(self, plans: Sequence[Plan], seed: str) -> list[float]:
        setup, seat, hidden = self.situation.setup, self.situation.seat, self.situation.hidden
        rng, start = Random(f"{seed} world"), self.situation.state
        bots = line_up(setup, rng)
        if hidden and self.analyst.imagine:
            start = self.analyst.imagine(start, seat, rng)
        # The rivals' answers to the same prompt do not rest on this seat's, so they are asked only once.
        replies = tuple(self._replies(self._after(start, self.situation.played), bots, f"{seed} replies"))

        def horizon(plan: Plan) -> Any:
            state = self._after(start, plan + replies)
            return state if is_horizon(setup, state) else to_horizon(setup, state, bots, seed, hidden)

        self.horizons.append(horizon(self.situation.played))
        played = self.model.chances(setup, self.horizons[-1])[seat]
        return [self.model.chances(setup, horizon(plan))[seat] - played for plan in plans]

    def _replies(self, state: Any, bots: Sequence[Bot], seed: str) -> Iterator[Action]:
        ahead = moves(self.situation.setup, state, bots, seed, self.situation.hidden)
        while self.game.prompt(state).stage == self.stage:
            action, outcome = next(ahead)
            state = outcome.state
            yield action

    def _after(self, state: Any, plan: Plan) -> Any:
        for action in plan:
            state = self.game.follow(state, action).state
        return state

    def _alternatives(self) -> list[Plan]:
        offered = list(self.analyst.alternatives(self.situation))
        offered = offered[:: len(offered) // MOST_ALTERNATIVES + 1]
        plans = {}
        for plan in (*(self._advice(bot, ()) for bot in ADVISERS), *offered):
            with suppress(Refusal):
                plan = self._advice("hard", plan)
                plans[encode(plan)] = plan
        plans.pop(encode(self.situation.played), None)
        return list(plans.values())

    def _advice(self, bot: Bot, plan: Plan, seed: int = 0) -> Plan:
        """The plan, and then what the bot would do until the seat's go is over."""
        situation, rng = self.situation, Random(seed)
        state = situation.after(plan)
        while (prompt := self.game.prompt(state)).stage == self.stage and situation.seat in prompt.seats:
            plan += (decide(bot, observe(situation.setup, state, situation.seat, situation.hidden), rng),)
            state = self.game.follow(state, plan[-1]).state
        return plan
