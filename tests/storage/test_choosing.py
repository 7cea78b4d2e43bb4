"""Which editions set-up offers, and which one it starts on."""

import os

import pytest

from companion import files
from companion.storage import editions
from tests.helpers import open_table
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_usable


def write_edition(path, money):
    path.write_text(
        editions.source("eco").replace("starting_money = 10", f"starting_money = {money}"), "utf-8"
    )


@pytest.fixture
def mine(tmp_path):
    """The file of an edition that kept the shipped one's name, and that the last game was played with."""
    write_edition(path := tmp_path / "mine.toml", 30)
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        ui.tap("new.eco", "editions", "edition.1", "option.guided", "begin")
    return path


def test_the_next_game_keeps_an_edition_that_has_the_shipped_name(mine, table):
    with drive(table, mine.parent) as ui:
        ui.tap("menu", "start", "new.eco")
        assert "mine.toml" in ui.text and not ui.kiosk.toast
        ui.tap("begin")
        assert (ui.play.id, ui.play.setup.edition.starting_money) == (2, 30)


@pytest.mark.parametrize("change", ["edited", "broken", "removed"])
def test_an_edition_whose_file_has_changed_stays_as_it_was_played(mine, table, change):
    if change == "edited":
        write_edition(mine, 50)
    elif change == "broken":
        mine.write_text("spoiled")
    else:
        mine.unlink()
    with drive(table, mine.parent) as ui:
        ui.tap("menu", "start", "new.eco")
        assert ui.kiosk.toast.message.key == "edition.last.kept"
        assert "as last played" in ui.text
        ui.tap("begin")
        assert (ui.play.id, ui.play.setup.edition.starting_money) == (2, 30)


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_long_file_name_fits(mine, table, lang, size):
    mine.rename(mine.with_name("わが家のエコクレイジー二〇二六年版.toml"))
    with drive(table, mine.parent, lang, size) as ui:
        ui.tap("menu", "start", "new.eco")
        assert_usable(ui, "setup")


def test_hidden_files_are_not_editions(tmp_path):
    write_edition(tmp_path / "mine.toml", 30)
    for number in range(editions.MOST_FILES):
        (tmp_path / f"._{number}.toml").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    (tmp_path / "~$mine.toml").write_bytes(b"\3Aki")
    assert [found.path for found in editions.in_folder(tmp_path, "eco")] == [None, tmp_path / "mine.toml"]


def test_a_file_is_parsed_again_only_when_it_changes(tmp_path, monkeypatch):
    parsed, read = [], files.read_toml
    monkeypatch.setattr(files, "read_toml", lambda path: parsed.append(path.name) or read(path))
    write_edition(path := tmp_path / "mine.toml", 30)
    (tmp_path / "broken.toml").write_text("spoiled")
    assert editions.in_folder(tmp_path, "eco") == editions.in_folder(tmp_path, "eco")
    before = path.stat()
    write_edition(path, 50)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert editions.in_folder(tmp_path, "eco")[-1].edition.starting_money == 50
    assert parsed == ["broken.toml", "mine.toml", "mine.toml"]
