import os
import random
import shutil
import time

from companion.core import Roll
from companion.storage import backups
from companion.storage.database import FILE
from companion.table.commands import Claim, Delete, Undo
from companion.table.stored import backup_timer
from companion.table.stored.archive import list_games, read_game
from tests.helpers import answer, open_table, play_on, start, wait_for


def test_a_backup_is_made_in_a_pause_while_the_table_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(backup_timer, "QUIET_SECONDS", 0.01)
    with open_table(tmp_path / "data") as table:
        play = start(table, "kabu")
        shutil.copy(wait_for(lambda: backups.listed(table.folder))[0], tmp_path / FILE)
    assert read_game(tmp_path).head.state == play.head.state


def test_a_deletion_is_backed_up_at_the_next_pause(tmp_path, monkeypatch):
    monkeypatch.setattr(backup_timer, "QUIET_SECONDS", 0.01)
    with open_table(tmp_path / "data") as table:
        old = start(table, "kabu")
        new = start(table, "eco")
        wait_for(lambda: backups.listed(table.folder))
        table.do(Delete(old.id))
        shutil.copy(wait_for(lambda: backups.listed(table.folder)[:-1])[0], tmp_path / FILE)
    assert [game.id for game in list_games(tmp_path)[0]] == [new.id]


def test_backups_wait_for_a_pause_but_not_for_ever():
    assert not backup_timer.is_due(60, quiet=True, urgent=False)
    assert backup_timer.is_due(60, quiet=True, urgent=True)
    assert backup_timer.is_due(300, quiet=True, urgent=False)
    assert not backup_timer.is_due(300, quiet=False, urgent=True)
    assert backup_timer.is_due(900, quiet=False, urgent=False)


def test_the_latest_three_are_kept(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
    for _ in range(11):
        backups.back_up(tmp_path)
    assert [path.stem for path in backups.listed(tmp_path)] == ["12", "11", "10"]


def test_a_backup_leaves_the_last_of_the_disk_to_play(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(backups, "SPARE_BYTES", 2**62)
    with open_table(tmp_path) as table:
        start(table, "kabu")
    assert (backups.listed(tmp_path), "nearly full" in caplog.text) == ([], True)


def test_a_clock_that_jumps_changes_nothing(tmp_path, monkeypatch):
    def evening(folder):
        with open_table(folder) as table:
            start(table, "eco")
            play_on(table, random.Random(1), lambda play: play.revision > 30)
        with open_table(folder) as table:
            start(table, "kabu")
            table.do(Claim(0, "phone"))
            answer(table, Roll(12))
            table.do(Undo())
        for backup in backups.listed(folder):
            os.utime(backup, (0, 1e9 / int(backup.stem)))  # the later, the older it looks
        (folder / FILE).write_bytes(b"damaged")
        with open_table(folder) as table:
            now, play = table.snapshot, table.snapshot.play
            games = [stored.game for stored in now.stored]
            return games, now.seating.phones, play.prompt_id, play.head.state, play.redo.head.state

    steady, rng = evening(tmp_path / "steady"), random.Random(1)
    monkeypatch.setattr(time, "time", lambda: rng.uniform(0, 2**33))
    assert evening(tmp_path / "jumping") == steady
    assert steady[0] == ["kabu", "eco"]
