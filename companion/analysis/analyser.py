"""Analyses games in small jobs, which may run on any number of cores. It remembers what it has done."""

import itertools
from collections.abc import Callable, Generator, Iterable, Iterator
from hashlib import sha256
from typing import Any

from msgspec.json import encode
from msgspec.structs import replace

from companion.analysis.model import BATCHES, Model, fit, self_play
from companion.analysis.periods import Findings, periods_of, study, tracked
from companion.analysis.results import Analysis
from companion.analysis.summary import summarise
from companion.autoplay import bots
from companion.core import Refusal, Setup
from companion.storage.record import Record

Starmap = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]]], Iterator[Any]]

LEARNING = 0.35  # its share of the time from cold
MOST_ACTIONS = 10_000  # forty times an ordinary game
JOB_SECONDS = 600.0  # a job waits for as long as the machine is busy
REMEMBERED = 1000  # rounds and turns


class Analyser:
    def __init__(self, starmap: Starmap = itertools.starmap) -> None:
        self._starmap = starmap
        self._models: dict[bytes, Model] = {}
        self._findings: dict[bytes, Findings] = {}

    def analyse(self, record: Record, hidden: bool = False) -> Analysis:
        *_, analysis = self.steps(record, hidden)
        assert isinstance(analysis, Analysis)
        return analysis

    def steps(
        self, record: Record, hidden: bool = False, ahead: bool = False
    ) -> Generator[float | Analysis, None, None]:
        """The share that is done after each job, and then the analysis.

        Working `ahead` leaves out the round or turn that is under way, and so gives no analysis.
        """
        setup = _unnamed(record.setup)
        bots.of(setup.game)  # refuses a game that has none
        if len(record.actions) > MOST_ACTIONS:
            raise Refusal("analysis.too_long", most=MOST_ACTIONS)
        learning = 0 if encode(tracked(setup)) in self._models else LEARNING
        learnt = yield from self._learn(tracked(setup))
        periods = periods_of(record)[: -1 if ahead else None]
        # A key stands for the whole game so far, so an undo or an amendment needs no telling.
        digest, keys = sha256(encode((setup, hidden))), []
        for period in periods:
            digest.update(encode((period.actions, period.last)))
            keys.append(digest.digest())
        if len(self._findings) > REMEMBERED:
            self._findings = {key: self._findings[key] for key in keys if key in self._findings}
        due = {key: period for key, period in zip(keys, periods, strict=True) if key not in self._findings}
        jobs = [(setup, learnt, period, hidden) for period in due.values()]
        for done, (found, key) in enumerate(zip(self._starmap(study, jobs), due, strict=True), 1):
            self._findings[key] = found
            yield learning + (1 - learning) * done / len(due)
        if not ahead:
            yield summarise(record, periods, [self._findings[key] for key in keys])

    def model(self, setup: Setup) -> Model:
        setup = tracked(_unnamed(setup))
        list(self._learn(setup))
        return self._models[encode(setup)]

    def _learn(self, setup: Setup) -> Generator[float, None, Model]:
        key = encode(setup)
        if key not in self._models:
            batches = []
            for batch in self._starmap(self_play, [(setup, number) for number in range(BATCHES)]):
                batches.append(batch)
                yield LEARNING * len(batches) / (BATCHES + 1)
            [self._models[key]] = self._starmap(fit, [(batches,)])
        return self._models[key]


def _unnamed(setup: Setup) -> Setup:
    """Names change nothing, and can be changed at any time."""
    return replace(setup, players=("",) * len(setup.players))
