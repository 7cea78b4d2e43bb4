"""Which editions set-up offers, and which one it starts on."""

import os

import pytest

from companion import files
from companion.storage import editions
from companion.text import Words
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
        ui.tap("new.eco", "more", "editions", "edition.1", "done", "option.guided", "begin")
    return path


def test_the_next_game_keeps_an_edition_that_has_the_shipped_name(mine, table):
    with drive(table, mine.parent) as ui:
        ui.tap("menu", "start", "new.eco")
        assert "mine.toml" in ui.text and not ui.kiosk.notices.toast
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
        assert ui.kiosk.notices.toast.message.key == "edition.last.kept"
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


@pytest.mark.parametrize(
    "name",
    [
        "draft12.toml.txt",
        *(f"editions/draft12{end}" for end in (".toml.txt", ".TOML.TXT", ".txt", "", ".toml.toml", ".toml ")),
    ],
)
def test_an_edition_is_offered_under_the_name_that_an_editor_gave_it(tmp_path, name):
    (tmp_path / "editions" / "old").mkdir(parents=True)
    for each in (name, "settings.toml.txt", "editions/draft11.toml~", "editions/draft11.toml.bak"):
        write_edition(tmp_path / each, 30)
    _, found = editions.in_folder(tmp_path, "eco")
    assert (found.path, found.edition.starting_money) == (tmp_path / name, 30)


@pytest.mark.parametrize(("name", "data"), [("a.toml.rtf", rb"{\rtf1\ansi"), ("a.docx", b"PK\3\4\x14\0\6\0")])
def test_a_word_processors_file_is_listed_with_advice(tmp_path, name, data):
    (tmp_path / "editions").mkdir()
    (tmp_path / "editions" / name).write_bytes(data)
    assert "as plain text" in Words("en").say(editions.in_folder(tmp_path, "eco")[1].fault)


def test_the_list_says_when_there_are_too_many_files(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "MOST_FILES", 1)
    for name in "abc":
        write_edition(tmp_path / f"{name}.toml", 30)
    _, first, rest = editions.in_folder(tmp_path, "eco")
    assert (first.path.name, rest.fault.key) == ("a.toml", "edition.too_many")
