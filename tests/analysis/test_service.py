import multiprocessing

import pytest

from companion.analysis import service
from companion.analysis.results import Analysis
from companion.analysis.service import Analyses
from companion.background.supervisor import listening
from companion.core import End, Message
from companion.storage.record import Record
from companion.table.commands import Undo
from tests.analysis.helpers import analyse, load, played, small_budget
from tests.helpers import answer, wait_for

SETUP, ACTIONS = played("eco")
ROUND = 10  # actions


class Watched(Analyses):
    """Does its jobs on its own thread, and notes them."""

    def __init__(self, table):
        super().__init__(table, lambda: self.now)
        self.now, self.jobs, self.broken, self.looks = 0.0, [], False, 0

    def _starmap(self, function, calls):
        for args in calls:
            if self.broken:
                raise ChildProcessError
            yield function(*args)
            self.jobs.append(function.__name__)

    def _due_ahead(self):
        try:
            return super()._due_ahead()
        finally:
            self.looks += 1

    def catch_up(self):
        for _ in range(2):
            looks = self.looks
            self._table.notify()
            wait_for(lambda looks=looks: self.looks > looks or self._table.notify())


@pytest.fixture
def analyses(table):
    load(table, Record(SETUP, ACTIONS[:2]))
    with small_budget(), Watched(table) as analyses:
        analyses.catch_up()
        yield analyses


def play_to(table, count):
    for action in ACTIONS[table.snapshot.play.head.count : count]:
        answer(table, action)


def result(analyses, table):
    wait_for(lambda: not isinstance(analyses.of(table.snapshot.play), float), 60)
    return analyses.of(table.snapshot.play)


def test_a_game_that_is_over_in_a_moment_costs_nothing_until_it_is_asked_for(table, analyses):
    play_to(table, ROUND + 2)
    answer(table, End())
    analyses.catch_up()
    assert analyses.jobs == []
    assert result(analyses, table) == analyse(table.snapshot.play.record)


def test_it_works_between_rounds_shows_nothing_and_follows_an_undo(table, analyses):
    analyses.now = service.SETTLED_SECONDS
    play_to(table, 2 * ROUND)
    analyses.catch_up()
    assert analyses.jobs.count("study") == 2
    assert analyses.of(table.snapshot.play) == Message("analysis.none")
    answer(table, End())
    wait_for(lambda: analyses.jobs.count("study") == 3, 60)  # with nobody asking
    first = result(analyses, table)
    for _ in range(2):
        table.do(Undo(table.snapshot.play.revision))
    assert analyses.of(table.snapshot.play) == Message("analysis.none")
    answer(table, End())
    assert first != result(analyses, table) == analyse(table.snapshot.play.record)


def test_a_failure_is_said_once_and_asking_later_tries_again(table, analyses):
    analyses.broken, faults = True, []
    answer(table, End())
    with listening(faults.append), pytest.MonkeyPatch.context() as patch:
        patch.setattr("logging.Logger.error", lambda *_, **__: None)
        assert result(analyses, table) == Message("analysis.failed")
    analyses.broken, analyses.now = False, service.RETRY_SECONDS + 1
    assert isinstance(result(analyses, table), Analysis)
    assert faults == ["analysis"]


@pytest.mark.slow
def test_real_workers_show_progress_and_end_when_there_is_nothing_to_do(table, monkeypatch):
    monkeypatch.setattr(service, "REST_SECONDS", 0.1)
    play, seen = load(table, Record(SETUP, [*ACTIONS[:6], End()])), []
    with Analyses(table) as analyses:
        wait_for(lambda: seen.append(analyses.of(play)) or not isinstance(seen[-1], float), 900)
        wait_for(lambda: not multiprocessing.active_children())
    assert isinstance(seen.pop(), Analysis)
    assert seen == sorted(seen) and len(set(seen)) > 5
