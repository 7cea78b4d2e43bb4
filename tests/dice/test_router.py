import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.core import Die, Message, Refusal, Roll, TableOptions
from companion.core.registry import GAMES
from companion.dice import router
from companion.table.commands import Answer, Redo, SetTableOptions, Undo
from companion.table.stored.roll_counts import count_rolls
from tests.dice.helpers import rolls
from tests.helpers import answer, chance, random_action, start, wait_for


def test_two_sources_that_see_one_throw_make_one_roll(dice, table):
    seen = table.snapshot
    with ThreadPoolExecutor(2) as pool:
        taken = list(pool.map(lambda source: dice.roll(source, 6, seen), ["pixels 1", "gpio"]))
    assert sorted(taken, key=bool) == [None, 6]
    assert rolls(table) == [6]


def test_a_reader_that_sees_a_throw_already_tapped_adds_nothing(dice, table, monkeypatch):
    monkeypatch.setattr(router, "QUIET_SECONDS", 600)
    answer(table, Roll(6))
    assert dice.roll("pixels 1", 6, table.snapshot) is None
    assert rolls(table) == [6]


def test_0_is_a_face_only_of_kabus_own_die(dice, table):
    assert dice.roll("serial a", 0, table.snapshot) is None
    table.do(SetTableOptions(TableOptions(cards="app", die="0-6")))
    assert dice.roll("serial a", 0, table.snapshot) == 12
    dice.report("serial a", Message("dice.reader_ready"))
    assert dice.sources[0].last == 0
    start(table, "eco", 3, cards="app", die="0-6")
    assert table.snapshot.roll_due
    assert dice.roll("serial a", 0, table.snapshot) is None


def test_only_a_working_source_that_fails_gets_a_notice(dice):
    ready, lost, advice = map(Message, ["dice.reader_ready", "dice.serial.lost", "dice.serial.flood_advice"])
    dice.report("serial a", lost, advice)
    dice.report("serial a", ready)
    assert dice.notice is None
    dice.report("serial a", lost, advice)
    notice = dice.notice
    dice.report("serial a", lost, advice)
    assert dice.notice is notice is not None


def test_each_source_has_its_own_histogram_across_games(dice, table):
    dice.roll("gpio", 6, table.snapshot)
    table.do(Answer(table.snapshot.play.prompt_id, (Roll(6),), source="phone"))
    answer(table, Roll(3))
    start(table, "kabu")
    dice.roll("gpio", 6, table.snapshot)
    dice.roll("gpio", None, table.snapshot)
    start(table, "kabu")
    dice.roll("gpio", 9, table.snapshot)
    table.do(Undo())
    start(table, "kabu", die="0-6")
    answer(table, Roll(12))
    dice.try_out(True)
    wait_for(lambda: dice.histogram("app", trial=False).rolls == 1)

    def seen(source):
        return {bar.label: bar.seen for bar in dice.histogram(source, trial=False).bars if bar.seen}

    assert seen("tap") == {0: 1}
    table.do(SetTableOptions(TableOptions(cards="app")))
    assert (seen("tap"), seen("gpio")) == ({3: 1, 6: 1}, {6: 2})


@pytest.mark.parametrize(
    ("game", "table_options"), [("eco", {"bids": "secret", "cards": "app"}), ("kabu", {})]
)
def test_the_count_follows_undo_and_redo_as_the_table_does(table, game, table_options):
    rng, play = random.Random(1), start(table, game, 3, **table_options)
    for _ in range(200):
        with suppress(Refusal):
            if (luck := rng.random()) < 0.3:
                table.do(Undo() if luck < 0.2 else Redo())
            elif luck < 0.5:
                chance(table)
            elif not play.over:
                answer(table, random_action(play.game, play.head.state, rng))
        play = table.snapshot.play
    counted = Counter(roll.face for roll in count_rolls(table).elements())
    assert counted == Counter(rolls(table)) != Counter()


def test_any_game_can_bring_a_die(table, monkeypatch):
    thirds = Die("thirds", (0, 1, 2) * 4, "die")
    monkeypatch.setitem(GAMES._loaded, "eco", replace(GAMES["eco"], dice=(thirds,)))
    start(table, "eco", 3, cards="app", die="thirds")
    dice = router.RollRouter(table)
    monkeypatch.setattr(router, "QUIET_SECONDS", 0)
    assert dice.roll("gpio", 0, table.snapshot) == 1
    dice.try_out(True)
    wait_for(lambda: dice.histogram("gpio", trial=False).rolls)
    assert dice.histogram("gpio", trial=False).bars == ((0, 1, 1 / 3), (1, 0, 1 / 3), (2, 0, 1 / 3))
