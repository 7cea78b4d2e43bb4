"""A game's date, time played, scores and reviews, as they are stored."""

import random
import shutil
from datetime import datetime
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.core import End, Refusal
from companion.storage import record
from companion.table import clock
from companion.table.clock import Clock
from companion.table.commands import Claim, LeaveReview, Rematch, Reopen, Start, Undo
from companion.table.stored import archive, resume
from companion.table.stored.summary import Review
from tests.helpers import EXAMPLES, ROOT, answer, open_table, play_on, random_action, start

EVENING = datetime.fromisoformat("2026-05-03T19:30:00+09:00")
NOW, DAY = int(EVENING.timestamp()), 24 * 3600


@pytest.fixture
def clocks(monkeypatch):
    now = SimpleNamespace(wall=NOW, uptime=500.0)
    monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: now.wall, monotonic=lambda: now.uptime))
    return now


def move(table, clocks, after):
    clocks.wall, clocks.uptime = clocks.wall + after, clocks.uptime + after
    play = table.snapshot.play
    return answer(table, random_action(play.game, play.head.state, random.Random(0)))


def pi(root, **files):
    paths = {"synced": "run/systemd/timesync/synchronized", "rtc": "sys/class/rtc/rtc0/since_epoch"}
    texts = {"proc/device-tree/model": "Raspberry Pi 5\0"} | {paths[key]: files[key] for key in files}
    for path, text in texts.items():
        (root / path).parent.mkdir(parents=True)
        (root / path).write_text(text)
    return Clock(root)


def test_time_played_adds_up_across_restarts_and_leaves_out_breaks_and_jumps(tmp_path, clocks):
    with open_table(tmp_path) as table:
        start(table, "eco")
        for _ in range(4):
            move(table, clocks, 20.5)
        table.do(Undo())
        clocks.wall -= 400 * DAY
        move(table, clocks, 8)
        assert move(table, clocks, 9 * 3600).timing.seconds == 90
    clocks.uptime = 30.0
    with open_table(tmp_path) as table:
        move(table, clocks, 45)
        play_on(table, random.Random(1))
    (stored,), _ = archive.list_games(tmp_path)
    assert (stored.date, stored.seconds) == (EVENING, 135)


def test_a_game_is_dated_by_its_first_move_and_time_in_another_game_is_not_its_own(table, clocks):
    start(table, "eco")
    move(table, clocks, 7 * DAY)
    start(table, "eco")
    move(table, clocks, 300)
    table.do(Reopen(1))
    timing = move(table, clocks, 10).timing
    assert (timing.date.timestamp(), timing.seconds) == (NOW + 7 * DAY, 10)


@pytest.mark.parametrize(
    ("files", "wall", "trusted"),
    [
        ({}, NOW, False),
        ({"rtc": "75\n"}, NOW, False),
        ({"rtc": f"{NOW + 1}\n"}, NOW, True),
        ({"synced": ""}, NOW, True),
        ({"rtc": "75\n"}, 75, False),
        ({"synced": ""}, 2**32, False),
    ],
)
def test_a_pis_date_counts_only_if_something_has_set_it(tmp_path, clocks, files, wall, trusted):
    clocks.wall = wall
    assert pi(tmp_path, **files).date() == (EVENING if trusted else None)


def test_an_offline_pi_has_no_date_until_a_phone_gives_one(table, tmp_path, clocks):
    table.clock, clocks.wall = pi(tmp_path / "pi"), NOW - 30 * DAY
    start(table, "eco")
    table.clock.hear(0, 0)
    assert move(table, clocks, 100).timing.date is None
    table.clock.hear(NOW + 100, 9 * 60)
    move(table, clocks, 5)
    assert table.snapshot.stored[0].date.isoformat() == "2026-05-03T19:30:00+09:00"


def test_format_1s_untimed_games_get_scores_but_never_a_date_or_a_time(tmp_path, clocks):
    shutil.copy(ROOT / "tests/released/a938522/format-1.sqlite", tmp_path / "journal.sqlite")
    assert archive.list_games(tmp_path)[0][1].scores == (38, 23, 14)
    with open_table(tmp_path) as table:
        move(table, clocks, 100)
        facts = [(each.date, each.seconds, each.scores, each.places) for each in table.snapshot.stored]
    assert facts == [(None, None, (), ()), (None, None, (38, 23, 14), (1, 2, 3))]


def test_old_games_past_the_limit_for_one_start_get_their_scores_at_the_next(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/released/a938522/format-1.sqlite", tmp_path / "journal.sqlite")
    for most, scores in ((0, ()), (1, (38, 23, 14)), (0, (38, 23, 14))):
        monkeypatch.setattr(resume, "MOST_REPLAYED", most)
        with open_table(tmp_path) as table:
            assert table.snapshot.stored[1].scores == scores


def test_a_game_from_a_record_was_not_played_today(table):
    setup, data = record.read(EXAMPLES / "eco-whole-game-3-players.json")
    actions = [action for action, _ in record.replay(setup, data) if action]
    (stored,) = table.do(Start(setup, actions=actions)).stored
    assert (stored.date, stored.seconds, len(stored.scores)) == (None, None, 3)


def test_a_review_follows_its_player_when_the_start_player_is_amended(table):
    start(table, "eco", 3)
    play = answer(table, End())
    table.do(LeaveReview(1, 4, "", seat=1))
    turned = replace(play, setup=replace(play.setup, players=("Ben", "Chie", "Aki")))
    assert table.snapshot.stored[0].updated(turned).reviews == {0: Review(4, "")}


def test_a_review_can_be_changed_and_left_during_the_rematch_and_survives_a_restart(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco", 3)
        table.do(Claim(1, "ben"))
        with pytest.raises(Refusal, match="closed"):
            table.do(LeaveReview(1, 5, "", phone="ben"))
        play_on(table, random.Random(1))
        table.do(LeaveReview(1, 2, "", phone="ben"))
        table.do(Undo())
        play_on(table, random.Random(1))
        assert table.snapshot.stored[0].reviews == {1: Review(2, "")}
        rematch = table.do(Rematch()).play
        assert table.do(LeaveReview(1, 4, " Loans\nare  strong ", phone="ben")).play is rematch
        for rating, note, phone, why in (
            (6, "", "ben", "rating"),
            (1, "あ" * 281, "ben", "too_long"),
            (1, "", "watcher", "closed"),
        ):
            with pytest.raises(Refusal, match=why):
                table.do(LeaveReview(1, rating, note, phone=phone))
        play_on(table, random.Random(1))
        with pytest.raises(Refusal, match="closed"):
            table.do(LeaveReview(1, 5, "", phone="ben"))
    with open_table(tmp_path) as table:
        assert table.snapshot.stored[1].reviews == {1: Review(4, "Loans are strong")}
