"""What this release left in its data folder, besides the games' results, and how it is migrated.

`data/` was killed during an auction. That game, the deletion of game 6 and one rating are only in the -wal
file. Seat 0 sealed 9 and then 3 on its phone. Seat 1 has a phone, but sealed 5 at the kiosk. Seat 2 sealed 7
at the kiosk, seat 3 has not bid, and seat 4 is a computer that sealed 2.
"""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion import settings
from companion.cli import main
from companion.core import Refusal
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, Trade
from companion.storage import backups, editions
from companion.storage.database import FILE, stored_format
from companion.storage.journal import open_journal
from companion.table.commands import Redo, Reopen, Undo
from companion.table.stored.archive import read_game
from tests.helpers import answer, open_table
from tests.process import running
from tests.released.test_files import part_of
from tests.storage.helpers import said, sql

HERE = Path(__file__).parent
SHIFT_JIS = ("settings.toml", "draft12.toml", "editions/kabu.toml")
KILLED_AT_STEP = """
import os, pathlib, sys
from companion.storage import journal

def migrate(db, path, real=journal.migrate):
    db.execute("PRAGMA cache_size = 1")  # so that the unfinished work reaches the disk
    db.set_trace_callback(lambda statement: sys.argv[2] in statement and os.kill(os.getpid(), 9))
    real(db, path)

journal.migrate = migrate
journal.open_journal(pathlib.Path(sys.argv[1])).__enter__()
"""


@pytest.fixture
def data(copy_of):
    return copy_of(HERE / "data")


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False).stdout


def assert_whole(data):
    """Its list of games, with their times and ratings, and every record are as the release gave them."""
    listed = json.loads(run("games", "--data", data, "--json"))
    for found, then in zip(listed, json.loads((HERE / "exports/games.json").read_bytes()), strict=True):
        del then["started"], then["date"]  # in the machine's time zone
        assert part_of(found, then) == then
    records = [json.loads(run("export", "--data", data, "--game", game["id"])) for game in listed]
    for path in (HERE / "records").iterdir():
        then = json.loads(path.read_bytes())
        assert then in [part_of(found, then) for found in records if found["game"] == then["game"]]


def test_commands_that_only_read_leave_the_folder_for_the_older_version(data):
    def contents():
        return {
            path: path.read_bytes() for path in data.rglob("*") if path.is_file() and "-shm" not in path.name
        }

    before = contents()
    assert_whole(data)
    assert contents() == before


def test_it_is_whole_after_the_migration(data):
    for _ in range(2):
        with open_table(data) as table:
            assert table.snapshot.notice is None
        assert_whole(data)
    assert stored_format(data / FILE) == 2


@pytest.mark.parametrize("step", ["DROP command", "UPDATE cuts", "COMMIT"])
def test_a_kill_during_the_migration_loses_nothing(data, step):
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_STEP, data, step], timeout=60)
    assert (killed.returncode, stored_format(data / FILE)) == (-signal.SIGKILL, 1)
    with open_table(data) as table:
        assert table.snapshot.notice is None
    assert_whole(data)


def test_the_auction_goes_on_with_its_phones_and_sealed_bids(data):
    with open_table(data) as table:
        phones, play = table.snapshot.seating.phones, table.snapshot.play
        assert phones == {0: "token-of-phone-number-0", 1: "token-of-phone-number-1"}
        assert (play.head.prompt.seats, play.computers) == ((3,), {4: "easy"})
        assert answer(table, Bid(3, 4)).head.state.ranks == (2, 1, 3, 0, 4)


def test_a_phones_order_from_before_the_upgrade_is_not_obeyed_again(data):
    with open_journal(data) as journal, journal.writing():
        assert [journal.add_command(f"token-of-phone-number-0 order-{n}") for n in (6, 7)] == [False, True]


def test_amendments_a_takeover_and_an_undone_trade_are_kept(data):
    with open_table(data) as table:
        play = table.do(Reopen(5)).play
        assert list(play.record.actions[1:4]) == [Trade(0, "foods", 4), Done(0), Trade(1, "power", 3)]
        assert (play.table_options.hidden, play.computers, list(play.auto_passing)) == (
            True,
            {3: "hard"},
            [2],
        )
        assert {game.id: game.seats for game in table.snapshot.stored if game.earlier} == {
            1: ["Aki", "べん", "Chie → Zoe", "Dai"],
            5: ["Aki", "べん → Mio", "Chie", "Dai"],
        }
        assert table.do(Redo()).play.head.actions == (Trade(1, "bio", 1),)
        assert table.do(Undo()).play.record == play.record


@pytest.mark.parametrize("migrated", [False, True])
def test_its_backup_repairs_a_changed_bit_and_keeps_later_ratings_and_deletions(data, migrated):
    if migrated:
        with open_journal(data):
            pass
    sql(data, "UPDATE events SET event = replace(event, 'Zoe', 'Zoa')")
    with open_table(data) as table:
        assert said(table.snapshot) == "storage.carried_over"
    assert_whole(data)


def test_its_backups_are_never_pushed_out_and_can_be_put_in_place(data):
    with open_journal(data):
        pass
    for _ in range(4):
        backups.back_up(data)
    assert [path.stem for path in backups.listed(data)] == ["6", "5", "4", "2", "1"]
    for path in data.glob(f"{FILE}*"):
        path.unlink()
    shutil.copy(data / "backups/2.sqlite", data / FILE)
    with open_table(data) as table:
        assert (table.snapshot.notice, [game.id for game in table.snapshot.stored]) == (None, [6, 5, 4, 2, 1])
    assert read_game(data, 1).over


@pytest.mark.parametrize("spoiled", [False, True])
def test_its_files_in_shift_jis_are_converted_once_and_the_originals_kept(data, spoiled):
    if spoiled:
        (data / f"{FILE}-wal").unlink()
        (data / FILE).write_bytes(b"spoiled")
    with open_journal(data):
        pass
    for name in SHIFT_JIS:
        original = (HERE / "data" / name).read_bytes()
        assert (data / name).read_bytes() == original.decode("cp932").encode()
        assert (data / f"{name}.shift-jis-1.bak").read_bytes() == original
    offered = [
        each.edition.name.ja for game in ("eco", "kabu") for each in editions.in_folder(data, game)[1:]
    ]
    assert offered == ["草案12", "草案11（改）", "髙橋家の表ソ①"]
    shutil.copy(HERE / "data/settings.toml", data)
    with open_journal(data), pytest.raises(Refusal, match=r"file\.encoding"):
        settings.load(data / "settings.toml")


def test_the_first_start_reads_the_converted_settings(data):
    with running(data, "--headless") as app:
        assert "UTF-8" not in app.said
    assert settings.load(data / "settings.toml").screen.brightness == 70


def test_the_installers_command_converts_the_boot_partitions_settings(copy_of):
    path = copy_of(HERE / "boot") / "table-companion.toml"
    subprocess.run([sys.executable, "-m", "companion.storage.shift_jis", path, f"{path}.txt"], check=True)
    assert settings.load(path).screen.rotation == 90


def test_damage_that_would_stop_the_migration_is_repaired_first(data):
    sql(data, "PRAGMA wal_checkpoint")
    (data / FILE).write_bytes((data / FILE).read_bytes().replace(b"TABLE events", b"TABLE evenTs"))
    with open_table(data) as table:
        assert said(table.snapshot) == "storage.carried_over"
    assert_whole(data)
