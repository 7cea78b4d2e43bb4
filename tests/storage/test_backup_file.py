"""`companion backup` and `companion restore`."""

import io
import json
import random
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner

from companion import settings
from companion.cli import main
from companion.storage import backup_file, editions
from companion.table.commands import Chance, LeaveReview, SetReading
from companion.table.stored import archive
from tests.helpers import ROOT, open_table, play_on, start


def run(*args, status=0, **more):
    result = CliRunner().invoke(main, [*map(str, args), "--lang", "en"], **more)
    assert result.exit_code == status, result.output
    return result.output


def games(folder):
    listed = json.loads(run("games", "--json", "--data", folder))
    for game in listed:
        if not game["over"]:
            del game["seconds"], game["edition"]  # which opening a game brings up to date in the list
    return [{**game, "id": archive.read_game(folder, game["id"]).record} for game in listed]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def roll(table):
    return table.do(Chance(table.snapshot.play.prompt_id)).play.record.actions


@pytest.fixture
def old(tmp_path):
    """Its app is running."""
    with open_table(tmp_path / "old") as table:
        start(table, "eco")
        play_on(table, random.Random(0))
        table.do(LeaveReview(1, 5, "楽しい", seat=0))
        table.do(SetReading("Ben", "べん"))
        start(table, "kabu")
        for name, text in {
            "settings.toml": 'lang = "en"\n[sound]\nvolume = 20\n',
            "editions/草案12.toml": editions.source("eco"),
            "editions/removed/old.toml": "# removed",
            "beside.toml": "# beside the settings",
            "camera/d12.json": "{}",
        }.items():
            (table.folder / name).parent.mkdir(exist_ok=True)
            (table.folder / name).write_text(text)
        yield table


@pytest.fixture
def saved(old, tmp_path):
    run("backup", "--data", old.folder, "-o", tmp_path / "table.zip")
    return tmp_path / "table.zip"


def test_a_fresh_folder_gets_everything_back_and_nothing_twice(old, saved, tmp_path):
    new = tmp_path / "new"
    assert "2 games, and 5 files" in run("restore", "--data", new, saved)
    assert "0 games, and 0 files" in run("restore", "--data", new, "-", input=saved.read_bytes())
    assert games(new) == games(old.folder)
    for name in ("settings.toml", "editions/草案12.toml", "editions/removed/old.toml", "camera/d12.json"):
        assert (new / name).read_bytes() == (old.folder / name).read_bytes()
    with open_table(new) as table:
        assert table.snapshot.people.rows == old.snapshot.people.rows
        assert table.snapshot.seating.key != old.snapshot.seating.key
        assert roll(table) == roll(old)  # the seed came too


def test_a_folder_keeps_its_own_game_people_and_files(old, saved, table):
    start(table, "eco", 3)
    ben, folder, record = table.snapshot.people.named("Ben"), table.folder, table.snapshot.play.record
    (folder / "editions").mkdir()
    (folder / "editions/草案12.toml").write_text("# ours")
    (folder / "settings.toml").write_text("[sound]\nvolume = 80 # loud\n")
    assert str(folder) in run("restore", "--data", folder, saved, status=1)  # its app is running
    with backup_file.unpacked(saved) as backup:
        for _ in range(2):
            table.restore(backup)
    now = table.snapshot
    assert (now.play.record, archive.read_game(folder).record, len(now.stored)) == (record, record, 3)
    assert (now.people.named("Ben").id, now.reading("Ben")) == (ben.id, "べん")
    assert {game.people["Ben"] for game in now.stored} == {ben.id}
    assert (folder / "editions/草案12.toml").read_text() == "# ours"
    assert len(list(folder.glob("editions/*.toml"))) == 3
    kept = settings.load(folder / "settings.toml")
    assert (kept.lang, kept.sound.volume) == ("en", 80)


def test_a_later_backup_continues_a_game_unless_it_went_another_way(old, saved, tmp_path):
    behind, apart, later = tmp_path / "behind", tmp_path / "apart", tmp_path / "later.zip"
    for folder in (behind, apart):
        run("restore", "--data", folder, saved)
    with open_table(apart) as table:
        play_on(table, random.Random(1))
    play_on(old, random.Random(2))
    run("backup", "--data", old.folder, "-o", later)
    for file in (later, saved, later):
        run("restore", "--data", behind, file)
        run("restore", "--data", apart, file)
    assert games(behind) == games(old.folder)
    assert [game["over"] for game in games(apart)] == [True] * 3


@pytest.mark.parametrize("release", ["a938522", "e021aff"])
def test_a_released_folder_is_backed_up_whole(release, tmp_path):
    source = next((ROOT / "tests/released" / release).rglob("journal.sqlite")).parent
    shutil.copytree(source, tmp_path / "old")
    run("backup", "--data", tmp_path / "old", "-o", tmp_path / "old.zip")
    run("restore", "--data", tmp_path / "new", tmp_path / "old.zip")
    assert games(tmp_path / "new") == games(tmp_path / "old") != []


def changed(data, **members):
    with ZipFile(io.BytesIO(data)) as source, ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in ({name: source.read(name) for name in source.namelist()} | members).items():
            archive.writestr(name, content)
    return out.getvalue()


def test_a_bad_file_changes_nothing(saved, tmp_path, monkeypatch):
    data, folder = saved.read_bytes(), tmp_path / "new"
    with open_table(folder) as table:
        start(table, "eco")
    journal = ZipFile(saved).read("journal.sqlite")
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA user_version = 99")
        newer = db.serialize()
    monkeypatch.setattr(backup_file, "MEGABYTES", 2)
    cases = [
        (data[: len(data) // 2], "damaged"),
        (data[:500] + bytes([data[500] ^ 4]) + data[501:], "damaged"),
        (changed(data, **{"journal.sqlite": journal.replace(b'"amount":', b'"amount":1', 1)}), "damaged"),
        (changed(data, **{"journal.sqlite": journal.replace(b'"played"', b'"plaxed"')}), "damaged"),
        (changed(data, **{"journal.sqlite": newer}), "newer version"),
        (changed(data, **{"backup.json": '{"format": 2}'}), "newer version"),
        (changed(data, **{"editions/big.toml": bytes(3 * 2**20)}), "up to 2 MB"),
        *(
            (changed(data, **{name: ""}), "outside")
            for name in ("../x", "/tmp/x", "editions/../../x", "C:\\x")
        ),
        (b"PK\5\6" + bytes(18), "not a Table Companion backup"),
    ]
    before = contents(folder)
    for bad, cause in cases:
        saved.write_bytes(bad)
        assert cause in run("restore", "--data", folder, saved, status=1)
    assert contents(folder) == before


def test_a_mistyped_folder_is_no_empty_backup(tmp_path):
    assert "no data folder" in run("backup", "--data", tmp_path / "typo", "-o", tmp_path / "a.zip", status=1)
    assert not (tmp_path / "a.zip").exists()
