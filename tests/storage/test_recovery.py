"""Damaged files, bad events and newer data."""

import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count

import pytest

from companion.core import Refusal, Roll
from companion.games.kabu.rules.actions import Done, Trade
from companion.storage import backups, recovery
from companion.storage.database import FILE
from companion.storage.journal import open_journal
from companion.storage.migration import migrate
from companion.storage.recovery import LOG
from companion.storage.recovery_markers import REACHED, SUSPECT
from companion.table.commands import AutoPass, Claim, Reopen
from companion.table.stored import backup_timer
from companion.table.stored.archive import read_game
from companion.table.stored.roll_counts import count_rolls
from tests.helpers import answer, open_table, play_on, random_action, start
from tests.storage.helpers import PAGE, overwrite, said, sql, store


@pytest.fixture
def played(tmp_path):
    """A backup holds the roll, and only the journal holds the trade after it."""
    with open_table(tmp_path) as table:
        start(table, "kabu")
        table.do(Claim(1, "phone"))
        backed_up = answer(table, Roll(12))
    with open_table(tmp_path) as table:
        latest = answer(table, Trade(0, "rail", 1))
    backups.listed(tmp_path)[0].unlink()
    return backed_up.head.state, latest.head.state


DAMAGE = {
    "overwritten": lambda path: path.write_bytes(b"not a database" * 100),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 2 * PAGE + 5]),
    "no version": lambda path: overwrite(path, 60, bytes(4)),
    "bad header": lambda path: overwrite(path, 18, b"\x09"),
    "table lost": lambda path: sql(path.parent, "DROP TABLE cuts"),
    "column renamed": lambda path: sql(path.parent, "ALTER TABLE events RENAME time TO tame"),
    "game lost": lambda path: sql(path.parent, "DELETE FROM games"),
    "bad set-up": lambda path: sql(path.parent, "UPDATE games SET setup = replace(setup, 'kabu', 'kabo')"),
    "bad summary": lambda path: sql(path.parent, "UPDATE games SET summary = NULL"),
    "bad seating": lambda path: sql(path.parent, "UPDATE seating SET seating = x'ff'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_journal_is_set_aside_and_the_backup_restored(tmp_path, played, damage):
    DAMAGE[damage](tmp_path / FILE)
    damaged = (tmp_path / FILE).read_bytes()
    with open_table(tmp_path) as table:
        states = {
            "storage.restored": played[0],
            "storage.carried_over": played[1],
            "storage.edits_lost": played[1],
        }
        assert table.snapshot.play.head.state == states[said(table.snapshot)]
        assert table.snapshot.seating.phones == {1: "phone"}
        after = answer(table, Done(0))
    assert (tmp_path / "damaged" / "1" / FILE).read_bytes() == damaged
    with open_table(tmp_path) as table:
        assert (table.snapshot.notice, table.snapshot.play.head.state) == (None, after.head.state)


def test_the_loss_of_any_page_is_fixed(tmp_path, played, tmp_path_factory):
    for page in range((tmp_path / FILE).stat().st_size // PAGE):
        folder = shutil.copytree(tmp_path, tmp_path_factory.mktemp("page") / "data")
        overwrite(folder / FILE, page * PAGE, random.Random(page).randbytes(PAGE))
        with open_table(folder) as table:
            assert table.snapshot.play.head.state in (played if table.snapshot.notice else played[1:])


def test_the_log_of_a_damaged_journal_is_kept_too(tmp_path, tmp_path_factory):
    with open_table(tmp_path) as table:
        start(table, "kabu")
        folder = shutil.copytree(
            tmp_path, tmp_path_factory.mktemp("cut") / "data"
        )  # as a power cut leaves it
    log = (folder / LOG).read_bytes()
    (folder / FILE).write_bytes(b"")
    with open_table(folder) as table:
        assert (said(table.snapshot), table.snapshot.play) == ("storage.no_backup", None)
    assert (folder / "damaged" / "1" / LOG).read_bytes() == log


def cut_off(folder, backed_up):
    """A folder as a power cut leaves it, with 30 events in its log. Also the state after each."""
    with open_table(folder / "live") as table:
        rng, play = random.Random(1), start(table, "kabu")
        states = {play.revision: play.head.state}
        while play.revision < 30:
            play = answer(table, random_action(play.game, play.head.state, rng))
            states[play.revision] = play.head.state
            if play.revision == backed_up:
                backups.back_up(table.folder)
        return shutil.copytree(table.folder, folder / "cut"), states


@pytest.fixture
def no_timed_backups(monkeypatch):
    monkeypatch.setattr(backup_timer, "QUIET_SECONDS", 3600)


@pytest.mark.usefixtures("no_timed_backups")
@pytest.mark.parametrize(
    ("backed_up", "expected"),
    [(None, {"storage.no_backup", "storage.moves_lost"}), (15, {"storage.restored", "storage.moves_lost"})],
)
def test_damage_anywhere_in_the_log_is_told_and_loses_nothing_backed_up(tmp_path, backed_up, expected):
    cut, states = cut_off(tmp_path, backed_up)
    log, notices = (cut / LOG).read_bytes(), set()
    for offset in (*range(0, len(log), len(log) // 6), len(log) - 1):
        flipped = log[:offset] + bytes([log[offset] ^ 1]) + log[offset + 1 :]
        for name, damaged in (("flipped", flipped), ("short", log[:offset])):
            folder = shutil.copytree(cut, tmp_path / f"{name}{offset}")
            (folder / LOG).write_bytes(damaged)
            with open_table(folder) as table:
                notices.add(said(table.snapshot))
                if (play := table.snapshot.play) or backed_up:
                    assert (backed_up or 0) <= play.revision < 30
                    assert play.head.state == states[play.revision]
            assert (folder / "damaged" / "1" / LOG).read_bytes() == damaged
    assert notices == expected


@pytest.mark.usefixtures("no_timed_backups")
@pytest.mark.parametrize("note", [None, b"", b"\xff\0", b"  7"])
def test_a_lost_garbled_or_lagging_note_raises_no_alarm(tmp_path, note):
    cut, states = cut_off(tmp_path, 15)
    (cut / REACHED).unlink()
    if note is not None:
        (cut / REACHED).write_bytes(note)
    with open_table(cut) as table:
        assert (table.snapshot.notice, table.snapshot.play.head.state) == (None, states[30])


def test_a_backup_put_in_place_by_hand_stays(tmp_path, played):
    shutil.copy(backups.listed(tmp_path)[0], tmp_path / FILE)
    for _ in range(2):
        with open_table(tmp_path) as table:
            assert (table.snapshot.notice, table.snapshot.play.head.state) == (None, played[0])


class Killed(BaseException):
    pass


@pytest.mark.usefixtures("no_timed_backups")
@pytest.mark.parametrize("backed_up", [None, 15])
def test_a_kill_at_any_step_of_a_restore_loses_neither_moves_nor_the_notice(tmp_path, backed_up, monkeypatch):
    cut, states = cut_off(tmp_path, backed_up)
    with closing(sqlite3.connect(cut / FILE)) as db:
        db.execute("ALTER TABLE events RENAME time TO tame")
        damaged = shutil.copytree(cut, tmp_path / "damaged")

    def kill_after(syncs):
        calls = count()

        def fsync(_):
            if next(calls) == syncs:
                raise Killed

        return fsync

    for step in count():
        folder, finished = shutil.copytree(damaged, tmp_path / str(step)), False
        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(os, "fsync", kill_after(step))
            with open_journal(folder):
                finished = True
        with open_table(folder) as table:
            now = table.snapshot
        assert (said(now), now.play.head.state) == ("storage.carried_over", states[30])
        for name in (FILE, LOG):
            assert (folder / now.notice.values["aside"] / name).read_bytes() == (damaged / name).read_bytes()
        if finished:
            break
    assert step > 8


@pytest.mark.parametrize("restored", [False, True])
def test_a_kill_while_the_journal_is_given_its_log_is_rolled_back(tmp_path, played, restored):
    (live := tmp_path / "live").mkdir()
    if restored:
        shutil.copy(backups.listed(tmp_path)[0], live / FILE)
    with closing(sqlite3.connect(live / FILE)) as db:
        # A transaction that outgrows its cache writes to the file before it commits.
        db.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE spill AS SELECT zeroblob(100000)")
        folder = shutil.copytree(live, tmp_path / "cut")
    with open_table(folder) as table:
        notice, play = table.snapshot.notice, table.snapshot.play
        assert (notice, play and play.head.state) == (None, played[0] if restored else None)


@pytest.mark.usefixtures("no_timed_backups")
def test_a_disk_too_full_for_the_later_moves_puts_the_restore_off(tmp_path, monkeypatch):
    def migrate_and_fill_the_disk(db, path):
        migrate(db, path)
        db.execute("PRAGMA max_page_count = 1")

    cut, states = cut_off(tmp_path, None)
    sql(cut, "ALTER TABLE events RENAME time TO tame")
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "migrate", migrate_and_fill_the_disk)
        with pytest.raises(Refusal, match="full"), open_table(cut):
            pass
    with open_table(cut) as table:
        assert (said(table.snapshot), table.snapshot.play.head.state) == ("storage.carried_over", states[30])


def test_a_damaged_backup_is_passed_over_and_nothing_set_aside_is_overwritten(tmp_path, played):
    for junk in (b"first", b""):
        (tmp_path / FILE).write_bytes(junk)
        (tmp_path / "backups" / "99.sqlite").write_bytes(junk)
        with open_table(tmp_path) as table:
            assert table.snapshot.play.head.state == played[0]
    for name in (FILE, "99.sqlite"):
        assert [(tmp_path / "damaged" / n / name).read_bytes() for n in "12"] == [b"first", b""]


def test_damage_that_only_a_backup_finds_costs_no_move(tmp_path, played, monkeypatch):
    monkeypatch.setattr(recovery, "CHECKED_BYTES", 0)
    [(root,)] = sql(tmp_path, "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_commands_1'")
    overwrite(tmp_path / FILE, (root - 1) * PAGE, b"\xff" * PAGE)
    sound = backups.listed(tmp_path)
    with open_table(tmp_path) as table:
        assert table.snapshot.notice is None
        latest = answer(table, Done(0))
    assert backups.listed(tmp_path) == sound
    with open_table(tmp_path) as table:
        assert said(table.snapshot) == "storage.carried_over"
        assert table.snapshot.play.head.state == latest.head.state
    assert not (tmp_path / SUSPECT).exists()


@pytest.mark.parametrize(
    "event",
    [
        '{"type":"played","actions":[{"type":"roll","face":13}],"source":"kiosk"}',
        '{"type":"played","actions":[],"source":"kiosk"}',
        '{"type":"played","actions":[7],"source":"kiosk"}',
        '{"type":"undone","moves":99}',
        '{"type":"redone"}',
        '{"type":"renamed","seat":9,"name":"Nobody"}',
        b"\xff\x00",
    ],
)
def test_a_game_with_a_bad_action_opens_at_the_last_good_one(tmp_path, event):
    with open_table(tmp_path) as table:
        plays = [start(table, "kabu")] + [answer(table, each) for each in (Roll(12), Done(0), Done(1))]
    store(tmp_path, "UPDATE events SET event = ? WHERE seq = (SELECT max(seq) - 1 FROM events)", event)
    rows = sql(tmp_path, "SELECT * FROM events")
    assert read_game(tmp_path).head.state == plays[1].head.state
    with open_table(tmp_path) as table:
        assert (said(table.snapshot), table.snapshot.notice.values) == ("storage.cut_back", {"count": 1})
        assert table.snapshot.play.head.state == plays[1].head.state
        assert table.snapshot.play.prompt_id not in {play.prompt_id for play in plays}
        after = answer(table, Trade(0, "rail", 1))
    with open_table(tmp_path) as table:
        play = table.snapshot.play
        assert (table.snapshot.notice, play.head.state) == (None, after.head.state)
        assert (play.prompt_id, count_rolls(table).total()) == (after.prompt_id, 1)
    assert sql(tmp_path, "SELECT * FROM events")[: len(rows)] == rows


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_standing_pass_that_would_not_replay_is_refused(table, seat):
    with pytest.raises(Refusal, match=r"refuse\.seat"):
        table.do(AutoPass(start(table, "kabu").prompt_id, seat, True))


def test_a_past_game_is_cut_back_when_it_is_reopened(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "eco")
        first = play_on(table, random.Random(1))
        start(table, "kabu")
        answer(table, Roll(12))
    store(tmp_path, "UPDATE events SET event = '{' WHERE seq = 30")
    with open_table(tmp_path) as table:
        assert (table.snapshot.notice, count_rolls(table).total()) == (None, 1)
        snapshot = table.do(Reopen(first.id))
        assert (said(snapshot), snapshot.stored[1].winners) == ("storage.cut_back", ())
        assert snapshot.play.record.actions == first.record.actions[: snapshot.notice.values["count"]]


def test_newer_data_is_refused_untouched_even_with_its_log(tmp_path, played, tmp_path_factory):
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute("PRAGMA user_version = 3")
        folder = shutil.copytree(tmp_path, tmp_path_factory.mktemp("newer") / "data")

    def contents():
        return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and "-shm" not in p.name}

    before = contents()
    with pytest.raises(Refusal, match="newer"), open_table(folder):
        pass
    assert contents() == before
