"""People outlive damage to the journal, and the games that earlier releases stored are matched to them."""

import shutil

import pytest

from companion.storage import backups
from companion.table.commands import Forget, SetReading
from companion.table.people.records import records
from companion.table.stored import backup_timer
from companion.table.stored.archive import read_game
from tests.helpers import ROOT, open_table, start
from tests.storage.helpers import said, sql
from tests.table.test_people import id_of, names, short_game, tally

RELEASED = ROOT / "tests" / "released"


@pytest.fixture
def changed(tmp_path, monkeypatch):
    """Since the backup, Ben has been given a reading, Chie removed and Zoe added."""
    monkeypatch.setattr(backup_timer, "QUIET_SECONDS", 3600)
    with open_table(tmp_path) as table:
        start(table, "eco", 3)
    with open_table(tmp_path) as table:
        table.do(SetReading("Ben", "べん"))
        table.do(Forget(id_of(table, "Chie")))
        table.do(SetReading("Zoe", "ぞーい"))
    backups.listed(tmp_path)[0].unlink()
    return tmp_path


def test_a_recovery_keeps_every_change_to_people_since_the_backup(changed):
    sql(changed, "UPDATE games SET setup = replace(setup, 'Aki', 'Ako')")
    with open_table(changed) as table:
        assert said(table.snapshot) == "storage.carried_over"
        assert (names(table), table.snapshot.reading("Ben")) == (["Aki", "Ben", "Zoe"], "べん")


def test_a_damaged_person_comes_back_from_the_backup(changed):
    sql(changed, "UPDATE people SET person = replace(person, 'Aki', 'Ako')")
    with open_table(changed) as table:
        assert said(table.snapshot) == "storage.edits_lost"
        assert {"Aki", "Zoe"} <= {*names(table)} and "Ako" not in names(table)
        assert table.snapshot.reading("Ben") == "べん"


def test_a_damaged_person_who_is_in_no_backup_gets_their_record_back_from_the_games(tmp_path):
    with open_table(tmp_path) as table:
        short_game(table)
        before = tally(table)
    shutil.rmtree(tmp_path / backups.FOLDER)
    sql(tmp_path, "UPDATE people SET person = replace(person, 'Ben', 'Bem')")
    with open_table(tmp_path) as table:
        assert tally(table) == before


def test_the_last_releases_games_are_matched_once_and_its_phones_are_remembered(tmp_path):
    data = shutil.copytree(RELEASED / "e021aff" / "data", tmp_path / "data")
    with open_table(data) as table:
        found, ids = tally(table), table.snapshot.people.rows.keys()
        assert {name: (wins, games) for name, wins, games in found} == {
            "Aki": (0, 3),
            "べん": (1, 3),
            "Chie": (1, 2),
            "Dai": (0, 2),
            "Zoe": (1, 1),
        }
        assert "Emi" not in names(table)  # a computer
        assert records(table.snapshot)[0].best == {"eco": 28}
    with open_table(data) as table:
        assert (tally(table), table.snapshot.people.rows.keys()) == (found, ids)
        phone = table.snapshot.seating.phones[0]
        start(table, "eco", names=("W", "X", "Y", "Z"))
        assert table.snapshot.people.with_phone(phone).name == "Aki"


@pytest.mark.parametrize("release", ["a938522", "e021aff"])
def test_the_migration_agrees_with_a_replay_and_no_two_folders_share_an_id(tmp_path, release):
    folders = [shutil.copytree(RELEASED / release / "data", tmp_path / name) for name in "ab"]
    with open_table(folders[0]) as one, open_table(folders[1]) as other:
        assert tally(one) == tally(other) != []
        assert not one.snapshot.people.rows.keys() & other.snapshot.people.rows.keys()
        for stored in one.snapshot.stored:
            replayed = stored.updated(read_game(one.folder, stored.id))
            assert (stored.finishers, stored.kind) == (replayed.finishers, replayed.kind)
